import type { ItemAddress } from "@kiwi/protocol";
import { itemHref, withQuery } from "../router.js";
import { ago } from "../words.js";
import { Icon } from "./icon.js";

export const Time = ({ time }: { time: string }) => (
  <time dateTime={time} title={new Date(time).toLocaleString()}>
    {ago(time)}
  </time>
);

export const ItemName = ({ item, href }: { item: ItemAddress; href?: string }) => (
  <a class="item-name" href={href ?? itemHref(item)} data-type={item.type} title={item.type}>
    <Icon name={item.type} />
    <bdi>{item.id}</bdi>
  </a>
);

/** Each leads to the items that share it. */
export const Labels = ({ category, tags }: { category?: string; tags: string[] }) => (
  <>
    {category && (
      <a class="label" href={withQuery("/", { category })}>
        {category}/
      </a>
    )}
    {tags.map((tag) => (
      <a key={tag} class="label" href={withQuery("/", { tag })}>
        #{tag}
      </a>
    ))}
  </>
);

import type { ItemLink, ItemView } from "@kiwi/protocol";
import { ItemName, Time } from "../../parts/mentions.js";
import { Paged } from "../../parts/paging.js";
import { itemHref } from "../../router.js";
import { SOURCES, sentenceCase } from "../../words.js";

/** The keys of a header that the page shows in another place. */
const SHOWN_ELSEWHERE = ["title", "description", "category", "tags", "depends", "inputs", "links"];

const BOOKKEEPING = /_hash$|^reader$/;

function textOf(value: unknown): string {
  if (Array.isArray(value)) return value.map(textOf).join(", ");
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

function Links({ title, links }: { title: string; links: ItemLink[] }) {
  if (links.length === 0) return null;
  return (
    <section aria-label={title}>
      <h2 class="caption">{title}</h2>
      <Paged rows={links} size={20}>
        {(rows) => (
          <ul>
            {rows.map((link) => (
              <li key={`${link.type} ${link.id} ${link.relationship}`}>
                {link.missing ? <bdi class="dead">{link.id}</bdi> : <ItemName item={link} />}
                <small>
                  {link.missing
                    ? "missing"
                    : link.relationship !== "references" && link.relationship}
                </small>
              </li>
            ))}
          </ul>
        )}
      </Paged>
    </section>
  );
}

export function Facts({ item }: { item: ItemView }) {
  const more = Object.entries(item.metadata)
    .filter(
      ([key, value]) => !SHOWN_ELSEWHERE.includes(key) && !BOOKKEEPING.test(key) && value !== null,
    )
    .map(([key, value]) => [sentenceCase(key), textOf(value)])
    .filter(([, text]) => text && text !== "default");
  const facts = [["Type", item.type], ["Id", item.id], ["Space", SOURCES[item.source]], ...more];
  return (
    <aside class="facts" aria-label="About this item">
      <dl>
        {facts.map(([name, text]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{text}</dd>
          </div>
        ))}
        {item.source !== "builtin" && (
          <div>
            <dt>Changed</dt>
            <dd>
              <Time time={item.updated_at} />
            </dd>
          </div>
        )}
      </dl>
      {item.inputs.length > 0 && (
        <section aria-label="Inputs">
          <h2 class="caption">Inputs</h2>
          <ul>
            {item.inputs.map(({ name, type, required, description }) => (
              <li key={name}>
                <code>{name}</code>
                <small>{required ? type : `${type}, optional`}</small>
                {description && <p>{description}</p>}
              </li>
            ))}
          </ul>
        </section>
      )}
      <Links title="Links to" links={item.links} />
      <Links title="Linked from" links={item.backlinks} />
      <section aria-label="Files">
        <h2 class="caption">{item.files.length > 0 ? "Files" : "File"}</h2>
        <p class="path" title={item.path}>
          {item.place}
        </p>
        <Paged rows={item.files} size={20}>
          {(rows) => (
            <ul>
              {rows.map((file) => (
                <li key={file}>
                  <a href={itemHref(item, { file })}>{file}</a>
                </li>
              ))}
            </ul>
          )}
        </Paged>
      </section>
    </aside>
  );
}

import type { ItemAddress, ItemLink } from "@kiwi/protocol";
import { decoded, itemHref } from "../router.js";

/** The item that a text belongs to. Its `links` are what the server has made of those in the text. */
export interface LinkContext extends ItemAddress {
  title?: string;
  links: ItemLink[];
  files: string[];
  /** The one of `files` that is shown. */
  file?: string;
}

const EXTERNAL = /^(?:https?:\/\/|mailto:)/i;
const HAS_SCHEME = /^(?:[a-z][\w+.-]*:|\/\/)/i;

const folded = (name: string): string => name.normalize("NFC").toLowerCase();
const slug = (heading: string): string => folded(heading).replace(/[^\p{L}\p{N}]/gu, "");

/** `../Bees/setup.md` is `["setup", "bees"]`, and a skill is its folder. */
const namesFromEnd = (path: string): string[] =>
  folded(path)
    .replace(/\/skill\.md$|\.(?:md|markdown)$/, "")
    .split("/")
    .filter((name) => !/^\.{0,2}$/.test(name))
    .reverse();

/** Of the item's links, the one that shares the longest end with a target as it is written. */
function linkFor(target: string, links: ItemLink[]): ItemLink | undefined {
  for (const written of [target, target.replace(/\.\w+$/, "")].map(namesFromEnd)) {
    const fits = links
      .map((link) => ({ link, names: namesFromEnd(link.id) }))
      .filter(({ names }) => names.every((name, at) => name === (written[at] ?? name)))
      .sort(
        (a, b) =>
          Math.abs(a.names.length - written.length) - Math.abs(b.names.length - written.length),
      );
    if (written[0] && fits[0]) return fits[0].link;
  }
  return undefined;
}

function addressOf(href: string, context: LinkContext): string | undefined {
  if (HAS_SCHEME.test(href)) return undefined;
  const [path = ""] = href.split("#");
  const beside = decoded(new URL(path, `file:///${context.file ?? ""}`).pathname.slice(1));
  const file = context.files.find((name) => [beside, `${beside}.md`].includes(name));
  if (file) return itemHref(context, { file });
  const link = linkFor(decoded(path), context.links);
  return link && !link.missing ? itemHref(link) : undefined;
}

function openElsewhere(link: HTMLAnchorElement): void {
  Object.assign(link, { rel: "noreferrer noopener", target: "_blank", title: link.href });
}

function leadToHeading(link: HTMLAnchorElement, name: string): void {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    const headings = link.closest(".prose")?.querySelectorAll("h1, h2, h3, h4, h5, h6") ?? [];
    [...headings]
      .find(({ textContent }) => slug(textContent ?? "") === slug(name))
      ?.scrollIntoView();
  });
}

/** Afterwards each link leads to a heading, an item, one of its files or the web, or is plain text. */
export function mendLinks(fragment: DocumentFragment, context: LinkContext): void {
  for (const link of fragment.querySelectorAll("a")) {
    const href = link.getAttribute("href") ?? "";
    if (EXTERNAL.test(href)) openElsewhere(link);
    else if (href.startsWith("#")) {
      leadToHeading(link, decoded(href));
      // Not the text's own fragment, which could pose as a token's.
      link.setAttribute("href", "#");
    } else {
      const address = addressOf(href, context);
      if (address) link.setAttribute("href", address);
      else {
        link.removeAttribute("href");
        Object.assign(link, { className: "dead", title: `Not in the library: ${decoded(href)}` });
      }
    }
  }
  for (const picture of fragment.querySelectorAll<HTMLElement>(".picture:not(a *)")) {
    if (!EXTERNAL.test(picture.title)) continue;
    const link = Object.assign(document.createElement("a"), { href: picture.title });
    openElsewhere(link);
    picture.replaceWith(link);
    link.append(picture);
  }
}

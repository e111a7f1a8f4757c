import MarkdownIt from "markdown-it";
import { highlight } from "./highlight.js";
import { type LinkContext, mendLinks } from "./links.js";
import { sanitize } from "./sanitize.js";

// HTML stays text, comments too: an agent reads them, so the person who looks after it should.
const markdown = new MarkdownIt({ html: false, linkify: true, highlight });
// Or `setup.py` and `notes.md` would be taken for hosts.
markdown.linkify.set({ fuzzyLink: false });

const WIKILINK = /!?\[\[([^[\]\n|]{1,500}?)(?:\\?\|([^[\]\n]{0,500}))?\]\]/y;

markdown.inline.ruler.before("link", "wikilink", (state, silent) => {
  WIKILINK.lastIndex = state.pos;
  const [whole, target, label] = WIKILINK.exec(state.src) ?? [];
  if (!whole || !target || WIKILINK.lastIndex > state.posMax) return false;
  if (!silent) {
    const href = target.trim().replace(/[^#/]+/g, (part) => encodeURIComponent(wellFormed(part)));
    state.push("link_open", "a", 1).attrSet("href", href);
    state.push("text", "", 0).content = label || target;
    state.push("link_close", "a", -1);
  }
  state.pos += whole.length;
  return true;
});

/** Half a character cannot be encoded. */
const wellFormed = (text: string): string => text.replace(/\p{Surrogate}/gu, "\ufffd");

// Even fetching a picture would tell its host who reads the item, and when.
markdown.renderer.rules.image = (tokens, at) => {
  const { escapeHtml } = markdown.utils;
  const source = escapeHtml(String(tokens[at]?.attrGet("src") ?? "").slice(0, 2_000));
  const words = escapeHtml(tokens[at]?.content || "Picture");
  return `<span class="picture" title="${source}">${words}</span>`;
};

function tickBoxes(fragment: DocumentFragment): void {
  for (const item of fragment.querySelectorAll("li")) {
    const text = (item.querySelector(":scope > p") ?? item).firstChild;
    if (!(text instanceof Text) || !/^\[[ xX]\] /.test(text.data)) continue;
    text.data = `${text.data[1] === " " ? "☐" : "☑"}${text.data.slice(3)}`;
    item.classList.add("task");
  }
}

/** `line`, from 1, marks the block that holds it. */
export function renderMarkdown(text: string, context: LinkContext, line?: number): Node {
  const tokens = markdown.parse(text, {});
  for (const token of tokens) {
    // The page's policy allows no inline style.
    const side = /left|center|right/.exec(String(token.attrGet("style")))?.[0];
    if (side) token.attrs = [["align", side]];
  }
  if (line)
    tokens.find(({ level, map }) => !level && map && map[1] >= line)?.attrJoin("class", "marked");

  const fragment = sanitize(markdown.renderer.render(tokens, markdown.options, {}));
  const first = fragment.firstElementChild;
  if (first?.tagName === "H1" && first.textContent === context.title) first.remove();
  tickBoxes(fragment);
  mendLinks(fragment, context);
  return fragment;
}

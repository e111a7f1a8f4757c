import MarkdownIt from "markdown-it";
import { highlight } from "./highlight.js";
import { type LinkContext, mendLinks } from "./links.js";
import { sanitize } from "./sanitize.js";

// HTML stays text, comments too: an agent reads them, so the person who looks after it should.
const markdown = new MarkdownIt({ html: false, linkify: true, highlight });
// Or `setup.py` and `notes.md` would be taken for hosts.
markdown.linkify.set({ fuzzyLink: false });

// A definition, as in `[^1]: note`, would vanish. It stays text, and another parser reads it.
markdown.disable("reference");
const definitions = new MarkdownIt({ html: false }).disable("inline");

type Tokens = ReturnType<typeof markdown.parse>;

function parse(text: string): Tokens {
  const env = { references: {} };
  if (text.includes("]:")) definitions.parse(text, env);
  const links = Object.entries(env.references).filter(([label]) => !label.startsWith("^"));
  return markdown.parse(text, { references: Object.fromEntries(links) as typeof env.references });
}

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
  const words = escapeHtml(
    [tokens[at]?.content || "Picture", tokens[at]?.attrGet("title")].filter(Boolean).join(": "),
  );
  return `<span class="picture" title="${source}">${words}</span>`;
};

// Each footnote starts a line.
markdown.renderer.rules.softbreak = (tokens, at) =>
  /^\[\^[^\]]+\]:/.test(tokens[at + 1]?.content ?? "") ? "<br>" : "\n";

const { fence } = markdown.renderer.rules;
// A fence's first word is its language. Any others would vanish.
markdown.renderer.rules.fence = (tokens, at, ...rest) => {
  const words = markdown.utils.escapeHtml(tokens[at]?.info.trim().replace(/^\S*\s*/, "") ?? "");
  return (words && `<p class="muted">${words}</p>`) + fence?.(tokens, at, ...rest);
};

const cellsIn = (row: string): number =>
  row
    .trim()
    .replace(/^[\s>]*\|?|\|$/g, "")
    .split(/(?<!\\)\|/).length;

/** A table drops the cells that its head has no column for, so such a one is shown as written. */
function keepSurplusCells(tokens: Tokens, text: string): void {
  const lines = text.split(/\r\n?|\n/);
  for (const [at, token] of tokens.entries()) {
    if (token.type !== "table_open" || !token.map) continue;
    const rows = lines.slice(...token.map);
    if (rows.slice(2).every((row) => cellsIn(row) <= cellsIn(rows[1] ?? ""))) continue;
    const end = tokens.findIndex(({ type }, place) => place > at && type === "table_close");
    tokens.splice(at + 1, end - at);
    Object.assign(token, { type: "code_block", nesting: 0, content: rows.join("\n") });
  }
}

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
  const tokens = parse(text);
  keepSurplusCells(tokens, text);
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
  // A link's tooltip is about to give way to where it leads.
  for (const link of fragment.querySelectorAll("a")) if (link.title) link.after(` (${link.title})`);
  mendLinks(fragment, context);
  return fragment;
}

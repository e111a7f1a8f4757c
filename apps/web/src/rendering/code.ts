import { highlight } from "./highlight.js";
import { sanitize } from "./sanitize.js";

/** One element a line, so that lines can wrap beside their numbers and one can be marked. */
export function renderCode(code: string, language: string, first: number, marked?: number): Node {
  const listing = document.createElement("pre");
  let number = first;
  let line: HTMLElement;
  function startLine(): void {
    line = listing.appendChild(document.createElement("div"));
    line.dataset.number = String(number);
    if (number++ === marked) line.className = "marked";
  }
  function add(node: Node, kind: string): void {
    if (!(node instanceof Text)) {
      for (const child of node.childNodes) add(child, (node as Element).className ?? kind);
      return;
    }
    for (const [at, textContent] of node.data.split("\n").entries()) {
      if (at > 0) startLine();
      line.append(Object.assign(document.createElement("span"), { className: kind, textContent }));
    }
  }
  startLine();
  // In a <code>, since the parser drops the blank lines with which a fragment starts.
  add(sanitize(`<code>${highlight(code.replace(/\n$/, ""), language)}</code>`), "");
  return listing;
}

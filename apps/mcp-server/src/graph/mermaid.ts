import { type Graph, keyOf } from "./library-graph.js";

/** Whatever Mermaid or HTML would read as syntax becomes a character code. */
const label = (text: string): string =>
  `"${text.replace(/["#&<>`|%;\\\p{Cc}]/gu, (character) => `#${character.charCodeAt(0)};`)}"`;

/** Links are solid arrows, dependencies dotted ones, and items that are not here have dashed borders. */
export function toMermaid({ nodes, edges }: Graph): string {
  const names = new Map(nodes.map((node, at) => [keyOf(node), `n${at + 1}`]));
  return [
    "flowchart LR",
    ...nodes.map(
      (node) =>
        `${names.get(keyOf(node))}[${label(`${node.type}: ${node.id}`)}]${node.missing ? ":::missing" : ""}`,
    ),
    ...edges.map(({ from, to, kind, label: text = "" }) => {
      const arrow =
        kind === "link" ? `-->|${label(text)}|` : `-.->|${label(`depends ${text}`.trim())}|`;
      return `${names.get(from)} ${arrow} ${names.get(to)}`;
    }),
    ...(nodes.some(({ missing }) => missing) ? ["classDef missing stroke-dasharray: 4 4"] : []),
  ].join("\n  ");
}

import type { Call, Entry, ItemRef, Link } from "@kiwi/core/plugin";
import { messageOf } from "@kiwi/util";

interface GraphNode extends ItemRef {
  /** Named by an edge, but in no local space. */
  missing: boolean;
}

interface GraphEdge {
  /** Both as `type:id`. */
  from: string;
  to: string;
  kind: "link" | "dependency";
  /** A link's relationship, or a dependency's range. */
  label?: string;
}

interface Graph {
  nodes: GraphNode[];
  edges: GraphEdge[];
}

export const keyOf = ({ type, id }: ItemRef): string => `${type}:${id}`;

interface Arrow extends Pick<GraphEdge, "kind" | "label"> {
  to: ItemRef;
  /** The item that it leads to, if there is one. */
  found?: Entry;
}

export const findItem = (call: Call, { type, id }: ItemRef): Promise<Entry | undefined> =>
  call.find(type, id).catch(() => undefined);

/** What an item links to and depends on, and the items that do so to it. */
export async function neighboursOf(
  call: Call,
  entry: Entry,
): Promise<{ arrows: Arrow[]; holders: (ItemRef & Link)[] }> {
  const item = await call.read(entry);
  const { links, backlinks } = await call.links(item);
  const arrows = links.map(
    ({ id, type = item.type, relationship }): Arrow => ({
      to: { type, id },
      kind: "link",
      label: relationship,
    }),
  );
  for (const need of item.metadata.depends ?? []) {
    const [, type, id, range] = /^([^:]+):([^@]+)(?:@(.*))?$/.exec(need) ?? [];
    if (type && id) arrows.push({ to: { type, id }, kind: "dependency", label: range });
  }
  for (const arrow of arrows) arrow.found = await findItem(call, arrow.to);
  return { arrows, holders: backlinks.map((link) => ({ type: item.type, ...link })) };
}

/** The local items that link to or depend on each other. */
export async function libraryGraph(call: Call): Promise<Graph> {
  const nodes = new Map<string, GraphNode>();
  const edges = new Map<string, GraphEdge>();
  const add = ({ type, id }: ItemRef, missing: boolean): string => {
    nodes.set(keyOf({ type, id }), { type, id, missing });
    return keyOf({ type, id });
  };
  for (const entry of await call.list({ spaces: ["project", "user"] })) {
    call.signal.throwIfAborted();
    try {
      for (const { to, found, ...edge } of (await neighboursOf(call, entry)).arrows) {
        const whole = { from: add(entry, false), to: add(found ?? to, !found), ...edge };
        edges.set(JSON.stringify(whole), whole);
      }
    } catch (error) {
      call.notice(`${entry.path} is left out: ${messageOf(error)}`);
    }
  }
  return { nodes: [...nodes.values()], edges: [...edges.values()] };
}

/** The part of a graph within so many steps of one item, in either direction. */
export function subgraphAround({ nodes, edges }: Graph, item: ItemRef, steps: number): Graph {
  const neighbours = new Map<string, string[]>(nodes.map((node) => [keyOf(node), []]));
  for (const { from, to } of edges) {
    neighbours.get(from)?.push(to);
    neighbours.get(to)?.push(from);
  }
  const distances = new Map([[keyOf(item), 0]]);
  // A Map's iterator also visits what is added on the way.
  for (const [key, distance] of distances) {
    if (distance === steps) break;
    for (const next of neighbours.get(key) ?? [])
      if (!distances.has(next)) distances.set(next, distance + 1);
  }
  const near = nodes.filter((node) => distances.has(keyOf(node)));
  return {
    nodes: near.length > 0 ? near : [{ type: item.type, id: item.id, missing: false }],
    edges: edges.filter(({ from, to }) => distances.has(from) && distances.has(to)),
  };
}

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

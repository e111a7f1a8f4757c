import { setImmediate } from "node:timers/promises";
import type { Call, Entry, ItemRef } from "@kiwi/core/plugin";
import { foldCase } from "@kiwi/util";
import { findItem, keyOf, neighboursOf } from "../graph.js";
import type { GraphQuery, GraphView } from "./protocol.js";
import { entryAt, type Visit, withCall } from "./visit.js";

/** More cannot be told apart on a screen. */
const MOST_NODES = 150;
const MOST_EDGES = 1_500;
/** How many items are opened in search of some that have links. */
const MOST_SEEDS = 1_000;

async function seedsFor(call: Call, { centre, type, category }: GraphQuery): Promise<Entry[]> {
  if (centre) return [await entryAt(call, centre)];
  const entries = await call.list({ type, spaces: ["project", "user"] });
  const folder = category ? foldCase(`${category}/`) : "";
  return entries
    .filter((entry) => foldCase(`${entry.category}/`).startsWith(folder))
    .sort((a, b) => b.updatedAt - a.updatedAt);
}

/** Grows from each seed in turn until it is full, so it opens few files of a large library. */
async function grow(call: Call, seeds: Entry[], depth: number): Promise<GraphView> {
  const nodes = new Map<string, GraphView["nodes"][number]>();
  const edges = new Map<string, GraphView["edges"][number]>();
  const known = new Map<string, Awaited<ReturnType<typeof neighboursOf>> | undefined>();
  let capped = seeds.length > MOST_SEEDS;

  function add({ type, id }: ItemRef, found?: Entry): boolean {
    const key = keyOf({ type, id });
    if (nodes.has(key)) return true;
    if (nodes.size < MOST_NODES)
      nodes.set(key, { key, type, id, title: found?.title, missing: !found });
    else capped = true;
    return nodes.has(key);
  }
  async function open(entry: Entry) {
    const key = keyOf(entry);
    if (known.has(key)) return known.get(key);
    // Other requests are answered meanwhile.
    await setImmediate();
    call.signal.throwIfAborted();
    // One that cannot be read is among the findings of `check`.
    known.set(key, await neighboursOf(call, entry).catch(() => undefined));
    return known.get(key);
  }

  for (const seed of seeds.slice(0, MOST_SEEDS)) {
    const own = await open(seed);
    if (seeds.length > 1 && !own?.arrows.length && !own?.holders.length) continue;
    if (!add(seed, seed)) break;
    const reached = new Map([[keyOf(seed), { entry: seed, steps: 0 }]]);
    // A Map's iterator also visits what is added on the way.
    for (const { entry, steps } of reached.values()) {
      const { arrows = [], holders = [] } = (await open(entry)) ?? {};
      if (steps === depth) continue;
      for (const ref of [...arrows.map(({ to }) => to), ...holders]) {
        const found = await findItem(call, ref);
        if (!add(found ?? ref, found)) break;
        if (found && !reached.has(keyOf(found)))
          reached.set(keyOf(found), { entry: found, steps: steps + 1 });
      }
    }
  }
  for (const from of nodes.keys()) {
    for (const { to, found, ...rest } of known.get(from)?.arrows ?? []) {
      const edge = { from, to: keyOf(found ?? to), ...rest };
      if (nodes.has(edge.to) && edge.to !== from) edges.set(JSON.stringify(edge), edge);
    }
  }
  return {
    nodes: [...nodes.values()],
    edges: [...edges.values()].slice(0, MOST_EDGES),
    capped: capped || edges.size > MOST_EDGES,
  };
}

export const graph = (visit: Visit, query: GraphQuery): Promise<GraphView> =>
  withCall(visit, async (call) => {
    const isFiltered = query.type || query.category;
    const depth = query.depth ?? (isFiltered ? 1 : 2);
    return grow(call, await seedsFor(call, query), depth);
  });

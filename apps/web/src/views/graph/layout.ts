import type { GraphView } from "@kiwi/protocol";
import { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY } from "d3-force";

export type Placed = GraphView["nodes"][number] & { x: number; y: number; radius: number };

export interface Size {
  width: number;
  height: number;
}

const TICKS = 250;
/** Room for the labels of the outermost items. */
const MARGIN = { x: 56, y: 40 };
/** So that a graph of three items is not blown up. */
const LARGEST_SCALE = 1.6;
/** An item drawn this large is named even if its label covers a neighbour. */
const HUB_RADIUS = 10;
const LONGEST_LABEL = 22;
const LETTER = { width: 6.6, height: 15, middle: 4 };

/** Settled before it is shown, and the same each time, so that nothing moves under the pointer. */
export function layOut(graph: GraphView): Placed[] {
  const nodes = graph.nodes.map((node) => {
    const { length } = graph.edges.filter(({ from, to }) => from === node.key || to === node.key);
    return { ...node, radius: Math.min(4 + 2 * Math.sqrt(length), 14) } as Placed;
  });
  const links = graph.edges.map(({ from, to }) => ({ source: from, target: to }));
  const link = forceLink<Placed, (typeof links)[number]>(links).id(({ key }) => key);
  forceSimulation(nodes)
    .force("link", link.distance(75))
    .force("charge", forceManyBody().strength(-420))
    .force("collide", forceCollide(42))
    .force("x", forceX().strength(0.06))
    .force("y", forceY().strength(0.15))
    .stop()
    .tick(TICKS);
  return nodes;
}

/** Spreads the nodes over so many pixels, turned on their side where those are upright. */
export function fitted(nodes: Placed[], { width, height }: Size): Placed[] {
  function spread(axis: "x" | "y", room: number, margin: number): number[] {
    const places = nodes.map((node) => node[axis]);
    const [low, high] = [Math.min(...places), Math.max(...places)];
    const scale = Math.min((room - 2 * margin) / (high - low || 1), LARGEST_SCALE);
    return places.map((place) => room / 2 + (place - (low + high) / 2) * scale);
  }
  const xs = spread(width < height ? "y" : "x", width, MARGIN.x);
  const ys = spread(width < height ? "x" : "y", height, MARGIN.y);
  return nodes.map((node, at) => ({ ...node, x: xs[at] ?? 0, y: ys[at] ?? 0 }));
}

export const labelOf = ({ id }: Placed): string =>
  id.length > LONGEST_LABEL ? `${id.slice(0, LONGEST_LABEL - 1)}…` : id;

/**
 * The baseline of each label that has room below or above its node, the most linked first. Zooming
 * in makes room for the rest.
 */
export function placeLabels(
  nodes: Placed[],
  isFirst: (node: Placed) => boolean,
): Map<Placed, number> {
  const rank = (node: Placed): number => node.radius + (isFirst(node) ? 100 : 0);
  const baselines = new Map<Placed, number>();
  const covers = (node: Placed, y: number, other: Placed): boolean =>
    Math.abs(node.x - other.x) < (labelOf(node).length * LETTER.width) / 2 + other.radius &&
    Math.abs(y - LETTER.middle - other.y) < LETTER.middle + other.radius;
  const isFree = (node: Placed, y: number): boolean =>
    (rank(node) >= HUB_RADIUS ||
      !nodes.some((other) => other !== node && covers(node, y, other))) &&
    [...baselines].every(([other, baseline]) => {
      const letters = labelOf(node).length + labelOf(other).length + 1;
      const isBeside = Math.abs(node.x - other.x) > (letters * LETTER.width) / 2;
      return isBeside || Math.abs(y - baseline) > LETTER.height;
    });
  for (const node of nodes.toSorted((a, b) => rank(b) - rank(a))) {
    const y = [node.y + node.radius + 13, node.y - node.radius - 5].find((y) => isFree(node, y));
    if (y !== undefined) baselines.set(node, y);
  }
  return baselines;
}

import type { GraphView } from "@kiwi/protocol";
import { select } from "d3-selection";
import { zoom, zoomIdentity } from "d3-zoom";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { itemHref } from "../../router.js";
import { typeLabel } from "../../words.js";
import { fitted, labelOf, layOut, type Placed, placeLabels, type Size } from "./layout.js";

type Link = GraphView["edges"][number];

function Edge({ from, to, state }: { from?: Placed; to?: Placed; state: string }) {
  if (!from || !to) return null;
  // It ends at the rim, where its arrow can be seen.
  const share = 1 - (to.radius + 3) / (Math.hypot(to.x - from.x, to.y - from.y) || 1);
  const [x, y] = [from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share];
  return (
    <line class={`edge ${state}`} x1={from.x} y1={from.y} x2={x} y2={y} marker-end="url(#arrow)" />
  );
}

function Node(props: {
  node: Placed;
  state: string;
  labelY?: number;
  onPoint(key?: string): void;
}) {
  const { node, state, onPoint } = props;
  const { key, type, id, title, missing, x, y, radius } = node;
  const [enter, leave] = [() => onPoint(key), () => onPoint(undefined)];
  return (
    <a
      class={`node ${state} ${missing ? "missing" : ""}`}
      href={missing ? "/health" : itemHref(node)}
      data-type={type}
      aria-label={`${type} ${id}${missing ? ", missing" : ""}`}
      onPointerEnter={enter}
      onPointerLeave={leave}
      onFocus={enter}
      onBlur={leave}
    >
      <title>{missing ? `${id} is not in the library` : (title ?? id)}</title>
      <circle cx={x} cy={y} r={radius} />
      {props.labelY !== undefined && (
        <text x={x} y={props.labelY}>
          {labelOf(node)}
        </text>
      )}
    </a>
  );
}

export function Canvas({ graph, centre }: { graph: GraphView; centre?: string }) {
  const settled = useMemo(() => layOut(graph), [JSON.stringify(graph)]);
  const [pointed, setPointed] = useState<string>();
  const [size, setSize] = useState<Size>();
  // It moves the nodes apart and leaves their size alone, so labels can be read at every scale.
  const [view, setView] = useState(zoomIdentity);
  const svg = useRef<SVGSVGElement>(null);
  const zooming = useMemo(
    () =>
      zoom<SVGSVGElement, unknown>()
        .scaleExtent([0.6, 12])
        .on("zoom", ({ transform }) => setView(transform)),
    [],
  );
  const surface = () => select(svg.current as SVGSVGElement);
  const fit = () => void surface().call(zooming.transform, zoomIdentity);
  useLayoutEffect(fit, [settled]);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setSize(entry?.contentRect));
    observer.observe(surface().call(zooming).node() as Element);
    return () => observer.disconnect();
  }, []);

  const nodes = (size ? fitted(settled, size) : []).map((node) => ({
    ...node,
    x: view.applyX(node.x),
    y: view.applyY(node.y),
  }));
  const byKey = new Map(nodes.map((node) => [node.key, node]));
  const touches = ({ from, to }: Link) => from === pointed || to === pointed;
  const near = new Set([
    pointed,
    ...graph.edges.filter(touches).flatMap(({ from, to }) => [from, to]),
  ]);
  const isDim = ({ key }: Placed) => byKey.has(pointed ?? "") && !near.has(key);
  const labels = placeLabels(
    nodes.filter((node) => !isDim(node)),
    ({ key }) => key === (pointed ?? centre),
  );
  return (
    <div class="card graph">
      <svg ref={svg} aria-label="Graph of links">
        <marker
          id="arrow"
          viewBox="0 0 6 6"
          refX="5"
          refY="3"
          markerWidth="6"
          markerHeight="6"
          orient="auto"
        >
          <path d="M0 0l6 3-6 3z" />
        </marker>
        <g>
          {graph.edges.map((edge, at) => (
            <Edge
              key={at}
              from={byKey.get(edge.from)}
              to={byKey.get(edge.to)}
              state={`${edge.kind} ${pointed && !touches(edge) ? "dim" : ""}`}
            />
          ))}
        </g>
        {nodes.map((node) => (
          <Node
            key={node.key}
            node={node}
            state={isDim(node) ? "dim" : node.key === centre ? "centre" : ""}
            labelY={labels.get(node)}
            onPoint={setPointed}
          />
        ))}
      </svg>
      <div class="toolbar legend">
        {[...new Set(settled.map(({ type }) => type))].sort().map((type) => (
          <span key={type} class="key" data-type={type}>
            {typeLabel(type)}
          </span>
        ))}
        {settled.some(({ missing }) => missing) && <span class="key missing">Missing</span>}
        <span class="key link">Links to</span>
        <span class="key dependency">Depends on</span>
        <span class="grow" />
        <span class="actions">
          <button
            type="button"
            aria-label="Zoom in"
            onClick={() => surface().call(zooming.scaleBy, 1.4)}
          >
            +
          </button>
          <button
            type="button"
            aria-label="Zoom out"
            onClick={() => surface().call(zooming.scaleBy, 1 / 1.4)}
          >
            −
          </button>
          <button type="button" onClick={fit}>
            Fit
          </button>
        </span>
      </div>
    </div>
  );
}

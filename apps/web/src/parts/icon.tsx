const ring = (x: number, y: number, r: number): string =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

/** Strokes on a grid of 20. */
const PATHS = new Map(
  Object.entries({
    library: "M3 3.5h3.5v13H3zM6.5 5.5H10v11H6.5zM11.5 5.5l3-.8 3 11-3 .8z",
    graph: `${ring(5, 6, 2)}${ring(15, 5, 2)}${ring(11, 15, 2)}M7 5.8l6-.6M6.1 7.7l3.8 5.6M14.3 6.9l-2.6 6.2`,
    activity: "M4 16.5v-5M8 16.5v-12M12 16.5v-8M16 16.5V6.5",
    changes: `${ring(10, 10, 7)}M10 6v4.2l2.8 1.8`,
    approvals:
      "M10 2.5l6.5 2.5v5c0 3.5-2.7 6.2-6.5 7.5C6.2 16.2 3.5 13.5 3.5 10V5zM10 6.8v3.7M10 13v.1",
    health: "M2.5 10.5H6l2-6 4 11 2-5h3.5",
    runs: `${ring(10, 10, 7)}M8.5 7.2l4.3 2.8-4.3 2.8z`,
    search: `${ring(9, 9, 5.5)}M13.2 13.2L17 17`,
    theme: `${ring(10, 10, 6.5)}M10 3.5v13M10 7h5.5M10 10h6.5M10 13h5.5`,
    lock: "M4.5 9h11v8h-11zM7 9V6a3 3 0 0 1 6 0v3",
    done: "M4.5 10.5l3.7 3.7 7.3-8",
    alert: `${ring(10, 10, 7)}M10 6.3v4.4M10 13.4v.1`,
    edit: "M3.5 16.5l.8-3.6 9.2-9.2 2.8 2.8-9.2 9.2zM11.5 5.7l2.8 2.8",
    directive: "M3 5.5l1.3 1.3 2.2-2.6M3 11.5l1.3 1.3 2.2-2.6M9.5 5.5H17M9.5 11.5H17M9.5 16H14",
    script: "M7 6l-4 4 4 4M13 6l4 4-4 4",
    knowledge: "M4 3.5h12V12l-4.5 4.5H4zM16 12h-4.5v4.5M7 7.5h6",
    document: "M5 2.5h6.5l3.5 3.5v11.5H5zM8 9.5h4M8 13h4",
    context: "M2.5 4.5h5l2 2.5h8v8.5h-15z",
    tool: "M11 2.5l-6.5 9H9.5l-.5 6 6.5-9H10.5z",
  }),
);

/** A plugin's type gets a plain ring. */
export const Icon = ({ name }: { name: string }) => (
  <svg class="icon" viewBox="0 0 20 20" aria-hidden="true">
    <path d={PATHS.get(name) ?? ring(10, 10, 5)} />
  </svg>
);

export const TypeIcon = ({ type }: { type: string }) => (
  <span class="type-icon" data-type={type} role="img" aria-label={type} title={type}>
    <Icon name={type} />
  </span>
);

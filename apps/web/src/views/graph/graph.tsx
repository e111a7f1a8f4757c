import type { ViewProps } from "../../app.js";
import { Choice, TextFilter } from "../../parts/controls.js";
import { Empty, Loaded, Page } from "../../parts/states.js";
import { itemHref } from "../../router.js";
import { useApi } from "../../use-api.js";
import { lazyModule } from "../../use-module.js";
import { counted, typeLabel } from "../../words.js";

const useCanvas = lazyModule(() => import("./canvas.js"));

export function GraphPage({ query, library }: ViewProps) {
  const [, type, id] = /^([^:]+):(.+)$/s.exec(query.get("around") ?? "") ?? [];
  const centre = type && id ? { type, id } : undefined;
  const filters = {
    type: query.get("type") || undefined,
    category: query.get("category") || undefined,
  };
  const answer = useApi(
    "graph",
    centre ? { centre, depth: Number(query.get("depth")) || 2 } : filters,
  );
  const canvas = useCanvas();
  const types = library?.types.map((each): [string, string] => [each.type, typeLabel(each.type)]);

  const tools = centre ? (
    <div class="toolbar">
      <Choice
        name="depth"
        label="How far"
        query={query}
        choices={[
          ["2", "Two steps"],
          ["1", "One step"],
          ["3", "Three steps"],
        ]}
      />
      <a class="button" href={itemHref(centre)}>
        Open the item
      </a>
      <a class="button" href="/graph">
        Whole library
      </a>
    </div>
  ) : (
    <div class="toolbar">
      <Choice
        name="type"
        label="Type"
        query={query}
        choices={[["", "Every type"], ...(types ?? [])]}
      />
      <TextFilter name="category" label="Category" query={query} />
    </div>
  );
  const lead = centre
    ? `What is linked with ${centre.id}.`
    : "What links to what, and what depends on what.";
  return (
    <Page title="Graph" lead={lead} tools={tools}>
      <Loaded answer={answer} waiting="Following the links…">
        {(graph) => (
          <>
            {graph.nodes.length === 0 ? (
              <Empty icon="graph" title="No links here yet">
                Write <code>[[another-note]]</code> in an item, or list what it needs under{" "}
                <code>depends</code>.
              </Empty>
            ) : (
              <Loaded answer={canvas}>
                {({ Canvas }) => <Canvas graph={graph} centre={centre && `${type}:${id}`} />}
              </Loaded>
            )}
            {graph.capped && (
              <p class="muted" role="status">
                There is more than fits: these are {counted(graph.nodes.length, "item")}{" "}
                {centre ? "of the nearest" : "around what changed last"}. Filter by type or
                category, or choose “In the graph” on an item.
              </p>
            )}
          </>
        )}
      </Loaded>
    </Page>
  );
}

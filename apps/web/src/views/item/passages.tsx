import type { ItemView, Space } from "@kiwi/protocol";
import { TextFilter } from "../../parts/controls.js";
import { ResultsPager } from "../../parts/paging.js";
import { Empty, Loaded } from "../../parts/states.js";
import { itemHref, offsetIn } from "../../router.js";
import { useApi } from "../../use-api.js";
import { withoutMarks } from "../../words.js";

const LEADING_HEADINGS = /^(?:#{1,6} .*\n+)+/;

/** A document in the parts that a search gives to an agent. */
export function Passages({ item, query }: { item: ItemView; query: URLSearchParams }) {
  const { type, id } = item;
  const within = { type, id, source: item.source as Space };
  const answer = useApi("search", {
    ...within,
    query: query.get("q") ?? "",
    offset: offsetIn(query),
  });
  return (
    <>
      <div class="toolbar wide">
        <TextFilter name="q" label="Search this document" query={query} />
      </div>
      <Loaded answer={answer}>
        {(found) => (
          <>
            {found.results.length === 0 && (
              <Empty icon="search" title="No passage matches">
                Try other words.
              </Empty>
            )}
            <ul class="list">
              {found.results.map(({ offset, heading, page, snippet }) => (
                <li key={offset} class="passage">
                  <a href={itemHref(item, { at: offset })}>{heading ?? "Passage"}</a>
                  {page && <span class="muted"> · page {page}</span>}
                  <p>{withoutMarks(snippet?.replace(LEADING_HEADINGS, "") ?? "")}</p>
                </li>
              ))}
            </ul>
            <ResultsPager {...found} />
          </>
        )}
      </Loaded>
    </>
  );
}

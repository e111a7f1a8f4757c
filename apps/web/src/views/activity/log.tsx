import type { LogEntry } from "@kiwi/protocol";
import { ItemName, Time } from "../../parts/mentions.js";
import { ResultsPager } from "../../parts/paging.js";
import { Empty, Loaded } from "../../parts/states.js";
import { useApi } from "../../use-api.js";

export function Subject({ type, id, moved_from, query, results }: Partial<LogEntry>) {
  if (moved_from && type && id)
    return (
      <>
        <bdi>{moved_from}</bdi> → <ItemName item={{ type, id }} />
      </>
    );
  if (query === undefined) return type && id ? <ItemName item={{ type, id }} /> : <bdi>{id}</bdi>;
  return (
    <span>
      <q>{query}</q> {results !== undefined && <span class="muted">{results} found</span>}
    </span>
  );
}

export const Log = ({ days, offset }: { days: number; offset: number }) => (
  <Loaded answer={useApi("log", { since: `${days}d`, offset })}>
    {(found) =>
      found.results.length === 0 ? (
        <Empty icon="activity" title="No calls in this time">
          Connect an agent with <code>kiwi setup</code>, and its searches and runs appear here.
        </Empty>
      ) : (
        <>
          <ul class="list log" aria-label="Calls">
            {found.results.map((entry, at) => (
              <li key={at} class="line">
                <strong>{entry.action}</strong>
                <span class="grow">
                  <Subject {...entry} />
                </span>
                {entry.outcome !== "ok" && <span class="badge error">{entry.outcome}</span>}
                <bdi class="muted">{entry.client}</bdi>
                <span class="muted figure">{entry.duration_ms.toLocaleString("en")} ms</span>
                <Time time={entry.time} />
              </li>
            ))}
          </ul>
          <ResultsPager {...found} />
        </>
      )
    }
  </Loaded>
);

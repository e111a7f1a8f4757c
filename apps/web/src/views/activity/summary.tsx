import type { Usage } from "@kiwi/protocol";
import type { ComponentChildren } from "preact";
import { ItemName, Time } from "../../parts/mentions.js";
import { Paged } from "../../parts/paging.js";
import { Loaded } from "../../parts/states.js";
import { withQuery } from "../../router.js";
import { useApi } from "../../use-api.js";
import { DaysChart } from "./days-chart.js";
import { Subject } from "./log.js";

function Ranking<Row>(props: {
  title: string;
  lead: string;
  none: string;
  rows: Row[];
  children: (row: Row) => ComponentChildren;
}) {
  return (
    <section class="card ranking" aria-label={props.title}>
      <div>
        <h2>{props.title}</h2>
        <p class="muted">{props.rows.length > 0 ? props.lead : props.none}</p>
      </div>
      <Paged rows={props.rows} size={6}>
        {(rows) => (
          <ul>
            {rows.map((row) => (
              <li key={JSON.stringify(row)}>{props.children(row)}</li>
            ))}
          </ul>
        )}
      </Paged>
    </section>
  );
}

function Totals({ usage }: { usage: Usage }) {
  const totals = {
    Calls: usage.calls,
    Failed: usage.days.reduce((sum, { failures }) => sum + failures, 0),
    "Items used": usage.most_used.length,
    "Never used": usage.never_used.length,
  };
  return (
    <dl class="totals">
      {Object.entries(totals).map(([name, count]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{count.toLocaleString("en")}</dd>
        </div>
      ))}
    </dl>
  );
}

export const Summary = ({ days }: { days: number }) => (
  <Loaded answer={useApi("usage", { since: `${days}d` })}>
    {(usage) => (
      <>
        <section class="card" aria-label="Calls over time">
          <Totals usage={usage} />
          <DaysChart usage={usage} days={days} />
        </section>
        <div class="rankings">
          <Ranking
            title="Most used"
            lead="Loaded, run or started."
            none="No item was loaded or run in this time."
            rows={usage.most_used}
          >
            {(item) => (
              <>
                <ItemName item={item} />
                <progress aria-hidden value={item.count} max={usage.most_used[0]?.count} />
                <span class="figure">{item.count}</span>
              </>
            )}
          </Ranking>
          <Ranking
            title="Never used"
            lead="The longest unchanged first. Others may still link to them."
            none="Every item was used in this time."
            rows={usage.never_used}
          >
            {(item) => (
              <>
                <ItemName item={item} />
                <Time time={item.updated_at} />
              </>
            )}
          </Ranking>
          <Ranking
            title="Searches that found nothing"
            lead="What the library may lack."
            none="No search came back empty."
            rows={usage.empty_searches}
          >
            {({ query, count }) => (
              <>
                <a href={withQuery("/", { q: query })}>
                  <q>{query}</q>
                </a>
                <span class="figure">{count}</span>
              </>
            )}
          </Ranking>
          <Ranking
            title="Failures"
            lead="Calls that ended in an error."
            none="No call failed."
            rows={usage.failures}
          >
            {({ action, outcome, count, type, id }) => (
              <>
                <span>
                  <span class="muted">{action}</span> <Subject type={type} id={id} />
                </span>
                <span class="badge error">{outcome}</span>
                <span class="figure">{count}</span>
              </>
            )}
          </Ranking>
        </div>
      </>
    )}
  </Loaded>
);

import type { Run } from "@kiwi/protocol";
import { Command } from "../parts/controls.js";
import { Fold } from "../parts/fold.js";
import { Icon, TypeIcon } from "../parts/icon.js";
import { Time } from "../parts/mentions.js";
import { Paged } from "../parts/paging.js";
import { Empty, Loaded, Page } from "../parts/states.js";
import { itemHref } from "../router.js";
import { useApi } from "../use-api.js";
import { withoutMarks } from "../words.js";

/** A step's text without its number and its name, which stand above it. */
function detailOf({ name = "", content = "" }: Run["step"]): string {
  const text = withoutMarks(content).replace(/^\s*\d+[.)]\s+/, "");
  return (text.startsWith(name) ? text.slice(name.length).replace(/^[.:]/, "") : text).trim();
}

const Steps = ({ run_id, id }: Run) => (
  <Loaded answer={useApi("run", { run_id })}>
    {({ done, step, started_at }) => (
      <>
        <ol class="steps">
          {done.map(({ number, name, note, at }) => (
            <li key={number}>
              <span class="step done" role="img" aria-label="Done">
                <Icon name="done" />
              </span>
              <div class="grow">
                {name}
                {note && <p class="muted">{note}</p>}
              </div>
              <Time time={at} />
            </li>
          ))}
          {step && (
            <li aria-current="step">
              <span class="step">{step.number}</span>
              <div class="grow">
                <strong>{step.name}</strong>
                <p>{detailOf(step)}</p>
              </div>
            </li>
          )}
        </ol>
        <p class="muted">
          Started <Time time={started_at} /> from{" "}
          <a href={itemHref({ type: "directive", id })}>{id}</a>. Ask an agent to resume it, or end
          it in the project's folder with:
        </p>
        <Command text={`kiwi abandon --run ${run_id}`} />
      </>
    )}
  </Loaded>
);

const RunRow = ({ run, startsOpen }: { run: Run; startsOpen: boolean }) => (
  <Fold
    startsOpen={startsOpen}
    summary={
      <>
        <TypeIcon type="directive" />
        <span class="grow">
          <strong>{run.id}</strong>{" "}
          <span class="muted">{`at step ${run.step.number} of ${run.step.of}`}</span>
        </span>
        <progress aria-label="Steps done" value={run.step.number - 1} max={run.step.of} />
        <Time time={run.updated_at} />
      </>
    }
  >
    <Steps {...run} />
  </Fold>
);

export const RunsView = () => (
  <Page title="Runs" lead="Workflows that were started step by step, and are not done yet.">
    <Loaded answer={useApi("runs", {})}>
      {({ runs }) =>
        runs.length === 0 ? (
          <Empty icon="runs" title="No run is open">
            An agent opens one with the action <code>start</code>, and you with{" "}
            <code>kiwi start</code>.
          </Empty>
        ) : (
          <Paged rows={runs} size={20}>
            {(rows) => (
              <div class="list">
                {rows.map((run) => (
                  <RunRow key={run.run_id} run={run} startsOpen={run === runs[0]} />
                ))}
              </div>
            )}
          </Paged>
        )
      }
    </Loaded>
  </Page>
);

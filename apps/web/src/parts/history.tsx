import type { Failure, ItemAddress, Output, History as Past } from "@kiwi/protocol";
import { useState } from "preact/hooks";
import { ask } from "../api.js";
import { itemHref, navigate } from "../router.js";
import { refreshAll, useApi } from "../use-api.js";
import { sentenceCase } from "../words.js";
import { Diff } from "./diff.js";
import { Fold } from "./fold.js";
import { Time } from "./mentions.js";
import { Paged } from "./paging.js";
import { Banner, Failed, Loaded, Notices } from "./states.js";

type Outcome = Output<"restore"> | Failure;

function Revision(props: {
  item: ItemAddress;
  revision: Past["revisions"][number];
  onRestore: (outcome: Outcome) => void;
}) {
  const { revision, action } = props.revision;
  const request = { ...props.item, revision };
  const [isBusy, setBusy] = useState(false);
  async function restore(): Promise<void> {
    setBusy(true);
    props.onRestore(await ask("restore", request).catch((failure: Failure) => failure));
    setBusy(false);
    refreshAll();
  }
  return (
    <Loaded answer={useApi("diff", request)}>
      {({ diff }) =>
        diff ? (
          <>
            <div class="toolbar">
              <span class="muted">From just before this {action} to now</span>
              <button type="button" disabled={isBusy} onClick={restore}>
                Restore the earlier copy
              </button>
            </div>
            <Diff diff={diff} />
          </>
        ) : (
          <p class="muted">The item is now as it was before this {action}.</p>
        )
      }
    </Loaded>
  );
}

function Restored({ item, outcome }: { item: ItemAddress; outcome: Outcome }) {
  if ("code" in outcome) return <Failed failure={outcome} />;
  return (
    <Banner tone="good">
      Restored <a href={itemHref({ ...item, id: outcome.id })}>{outcome.id}</a>. What it replaced is
      kept in its history.
      <Notices notices={outcome.notices} />
    </Banner>
  );
}

/** An item's revisions, each with its difference from now and a way back, and its releases. */
export function History(props: { item: ItemAddress; isDeleted?: boolean }) {
  const { type, id, source } = props.item;
  const item = { type, id, source };
  const [outcome, setOutcome] = useState<Outcome>();
  function onRestore(result: Outcome): void {
    if ("code" in result) {
      setOutcome(result);
      return;
    }
    const hasMoved = result.id !== id || result.source !== (source ?? result.source);
    // The page or the row that shows this history is about to lose its item.
    if (props.isDeleted || hasMoved) navigate(itemHref({ type, ...result }));
    else setOutcome(result);
  }
  return (
    <Loaded answer={useApi("history", item)}>
      {({ revisions, versions }) => (
        <>
          {outcome && <Restored item={item} outcome={outcome} />}
          {revisions.length === 0 && (
            <p class="muted">
              No earlier copy. Kiwi keeps one whenever it changes the item; git has the saves that
              were made in an editor.
            </p>
          )}
          <Paged rows={revisions} size={15}>
            {(rows) => (
              <div class="list">
                {rows.map((revision) => (
                  <Fold
                    key={revision.revision}
                    startsOpen={revision === revisions[0]}
                    summary={
                      <>
                        <strong>{sentenceCase(revision.action)}</strong>
                        <span class="grow muted">{revision.client && `by ${revision.client}`}</span>
                        <Time time={revision.time} />
                      </>
                    }
                  >
                    <Revision item={item} revision={revision} onRestore={onRestore} />
                  </Fold>
                ))}
              </div>
            )}
          </Paged>
          {versions.length > 0 && <h2 class="caption">Published</h2>}
          <Paged rows={versions} size={15}>
            {(rows) => (
              <ul class="list">
                {rows.map(({ version, author, changelog, time }) => (
                  <li key={version} class="line">
                    <strong>{version}</strong>
                    <span class="grow">
                      {changelog} {author && <bdi class="muted">by {author}</bdi>}
                    </span>
                    <Time time={time} />
                  </li>
                ))}
              </ul>
            )}
          </Paged>
        </>
      )}
    </Loaded>
  );
}

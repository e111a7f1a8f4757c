import type { Change } from "@kiwi/protocol";
import type { ViewProps } from "../app.js";
import { Tabs } from "../parts/controls.js";
import { Fold } from "../parts/fold.js";
import { History } from "../parts/history.js";
import { TypeIcon } from "../parts/icon.js";
import { Time } from "../parts/mentions.js";
import { ResultsPager } from "../parts/paging.js";
import { Empty, Loaded, Page } from "../parts/states.js";
import { itemHref, offsetIn, withQuery } from "../router.js";
import { useApi } from "../use-api.js";
import { pastTense } from "../words.js";

const ChangeRow = ({ change }: { change: Change }) => (
  <Fold
    summary={
      <>
        <TypeIcon type={change.type} />
        <span class="grow">
          <strong>{change.title ?? change.id}</strong>{" "}
          {change.title && change.title !== change.id && (
            <>
              <code>{change.id}</code>{" "}
            </>
          )}
          {change.by && (
            <span class="muted">{`${pastTense(change.by.action)} by ${change.by.client}`}</span>
          )}
        </span>
        {Date.parse(change.updated_at) > 0 && <Time time={change.updated_at} />}
      </>
    }
  >
    <History item={change} isDeleted={change.deleted} />
    {!change.deleted && <a href={itemHref(change)}>Open {change.id}</a>}
  </Fold>
);

function Changed({ offset, deleted }: { offset: number; deleted: boolean }) {
  const recent = useApi("changes", deleted ? undefined : { offset });
  const gone = useApi(
    "search",
    deleted ? { query: "", source: "deleted", sort: "recent", offset } : undefined,
  );
  return (
    <Loaded answer={deleted ? gone : recent}>
      {(found) => (
        <>
          {found.results.length === 0 && (
            <Empty
              icon="changes"
              title={deleted ? "Nothing is deleted" : "Nothing has changed yet"}
            >
              {deleted
                ? "What is deleted through Kiwi waits here, to be brought back."
                : "What you and your agents save appears here, the newest first."}
            </Empty>
          )}
          <div class="list">
            {found.results.map((change) => (
              <ChangeRow key={itemHref(change)} change={change} />
            ))}
          </div>
          <ResultsPager {...found} />
        </>
      )}
    </Loaded>
  );
}

export function ChangesView({ query }: ViewProps) {
  const tab = query.get("tab") === "deleted" ? "deleted" : "";
  return (
    <Page
      title="Changes"
      lead="What was saved lately. Open a row to see the difference, or to go back."
    >
      <Tabs
        current={tab}
        tabs={[
          ["", "Changed"],
          ["deleted", "Deleted"],
        ]}
        href={(name) => withQuery("/changes", { tab: name })}
      />
      <Changed key={tab} offset={offsetIn(query)} deleted={tab === "deleted"} />
    </Page>
  );
}

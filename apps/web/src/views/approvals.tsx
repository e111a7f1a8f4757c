import { HoldCard } from "../parts/hold.js";
import { Paged } from "../parts/paging.js";
import { Empty, Loaded, Page } from "../parts/states.js";
import { itemHref } from "../router.js";
import { useApi } from "../use-api.js";

export const ApprovalsView = () => (
  <Page
    title="Approvals"
    lead="What others wrote, and agents cannot use in full until you allow it."
  >
    <Loaded answer={useApi("approvals", {})} waiting="Reviewing every item…">
      {({ holds }) =>
        holds.length === 0 ? (
          <Empty icon="done" title="Nothing waits for you">
            An installed item appears here when the scan flags it, or when it asks for secrets.
          </Empty>
        ) : (
          <Paged rows={holds} size={10}>
            {(rows) => rows.map((hold) => <HoldCard key={itemHref(hold)} hold={hold} />)}
          </Paged>
        )
      }
    </Loaded>
  </Page>
);

import type { ItemAddress, Library } from "@kiwi/protocol";
import { useEffect, useErrorBoundary, useLayoutEffect, useRef } from "preact/hooks";
import { searchShortcut } from "./keyboard.js";
import { Empty, Failed, Page } from "./parts/states.js";
import { decoded, useAddress } from "./router.js";
import { Sidebar } from "./sidebar.js";
import { useApi } from "./use-api.js";
import { ActivityView } from "./views/activity/activity.js";
import { ApprovalsView } from "./views/approvals.js";
import { ChangesView } from "./views/changes.js";
import { GraphPage } from "./views/graph/graph.js";
import { HealthView } from "./views/health.js";
import { ItemPage } from "./views/item/item.js";
import { LibraryView } from "./views/library.js";
import { RunsView } from "./views/runs.js";

export interface ViewProps {
  query: URLSearchParams;
  library?: Library;
}

const VIEWS = new Map([
  ["/", LibraryView],
  ["/graph", GraphPage],
  ["/activity", ActivityView],
  ["/changes", ChangesView],
  ["/approvals", ApprovalsView],
  ["/health", HealthView],
  ["/runs", RunsView],
]);

function View({ path, ...props }: ViewProps & { path: string }) {
  const [fault] = useErrorBoundary();
  if (fault) {
    const hint = "This is a fault in Kiwi. The other views still work, and so does the terminal.";
    return (
      <Page title="This cannot be shown">
        <Failed failure={{ code: "internal", error: String(fault), hint }} />
      </Page>
    );
  }
  const Named = VIEWS.get(path);
  if (Named) return <Named {...props} />;
  const [, type, id] = /^\/items\/([^/]+)\/(.+)$/.exec(path) ?? [];
  if (type && id) {
    const source = (props.query.get("source") ?? undefined) as ItemAddress["source"];
    const address = { type: decoded(type), id: decoded(id), source };
    return <ItemPage key={source} address={address} query={props.query} />;
  }
  return (
    <Page title="Not found">
      <Empty icon="search" title="Nothing is at this address">
        <a href="/">Search the library</a>
      </Empty>
    </Page>
  );
}

export function App() {
  const { pathname, searchParams } = useAddress();
  const { data: library, failure } = useApi("library", {});
  const main = useRef<HTMLElement>(null);
  useLayoutEffect(() => addEventListener("keydown", searchShortcut), []);
  // As on a new page, the keyboard starts from the top of the view. The search takes it itself.
  useEffect(() => {
    if (pathname !== "/") main.current?.focus({ preventScroll: true });
  }, [pathname]);

  if (failure?.code === "unauthorized" && !library) {
    return (
      <main class="locked">
        <Empty icon="lock" title="This tab has no key to your library">
          Run <code>kiwi ui</code> in your terminal, and open the address that it prints. Each run
          has a new one.
        </Empty>
      </main>
    );
  }
  return (
    <div class="shell">
      <button type="button" class="skip" onClick={() => main.current?.focus()}>
        Skip to the content
      </button>
      <Sidebar path={pathname} library={library} />
      <main ref={main} tabIndex={-1}>
        <View key={pathname} path={pathname} query={searchParams} library={library} />
      </main>
    </div>
  );
}

import type { Library } from "@kiwi/protocol";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { Icon } from "./parts/icon.js";
import { recall, remember } from "./storage.js";
import { useApi } from "./use-api.js";
import { lastName, sentenceCase } from "./words.js";

/** Two of the counts read every item, which a larger library does only when it is asked to. */
const MOST_ITEMS_COUNTED = 2_000;
/** They also let the first view go first. */
const COUNT_AFTER_MS = 400;
const THEMES = ["system", "light", "dark"];

function ThemeButton() {
  const [theme, setTheme] = useState(recall("theme") ?? "system");
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  function next(): void {
    const chosen = THEMES[(THEMES.indexOf(theme) + 1) % THEMES.length] as string;
    remember("theme", chosen);
    setTheme(chosen);
  }
  return (
    <button type="button" class="quiet" onClick={next} aria-label={`Theme: ${theme}`}>
      <Icon name="theme" />
      <span>{sentenceCase(theme)}</span>
    </button>
  );
}

export function Sidebar({ path, library }: { path: string; library?: Library }) {
  const [isSettled, setSettled] = useState(false);
  useEffect(() => {
    if (library) setTimeout(setSettled, COUNT_AFTER_MS, true);
  }, [!library]);
  const items = library?.types.reduce((sum, { count }) => sum + count, 0) ?? Infinity;
  const ifSmall = isSettled && items <= MOST_ITEMS_COUNTED ? {} : undefined;
  const holds = useApi("approvals", ifSmall).data?.holds;
  const findings = useApi("check", ifSmall).data?.findings;
  const runs = useApi("runs", isSettled ? {} : undefined).data?.runs;
  const section = path.startsWith("/items/") ? "/" : path;

  const link = (href: string, name: string, count?: number, tone = "") => (
    <a href={href} aria-current={href === section ? "page" : undefined}>
      <Icon name={name} />
      <span>{sentenceCase(name)}</span>
      {!!count && <span class={`count ${tone}`}>{count}</span>}
    </a>
  );
  const isBroken = findings?.some(({ severity }) => severity === "error");
  return (
    <header class="sidebar">
      <a class="brand" href="/" title={library?.project}>
        <img src="/kiwi.svg" alt="" width="30" height="30" />
        <span>
          <strong>Kiwi</strong>
          <small>{library && (library.project ? lastName(library.project) : "No project")}</small>
        </span>
      </a>
      <nav aria-label="Views">
        {link("/", "library")}
        {link("/graph", "graph")}
        {link("/activity", "activity")}
        <h2>Look after</h2>
        {link("/changes", "changes")}
        {link("/approvals", "approvals", holds?.length, "warning")}
        {link("/health", "health", findings?.length, isBroken ? "error" : "warning")}
        {link("/runs", "runs", runs?.length)}
      </nav>
      <footer>
        <ThemeButton />
        <a href="/LICENSES.txt" target="_blank" rel="noreferrer" title="Licences">
          {library && `v${library.version}`}
        </a>
      </footer>
    </header>
  );
}

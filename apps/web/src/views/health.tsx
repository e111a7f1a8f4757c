import type { Finding } from "@kiwi/protocol";
import type { ViewProps } from "../app.js";
import { ItemName } from "../parts/mentions.js";
import { Paged } from "../parts/paging.js";
import { Empty, Loaded, Page } from "../parts/states.js";
import { changed, itemHref } from "../router.js";
import { useApi } from "../use-api.js";
import { counted, lastName, sentenceCase } from "../words.js";

function FindingRow({ finding }: { finding: Finding }) {
  const { kind, severity, item, id, path, line, message, hint } = finding;
  const href = item && itemHref(item, { tab: "source", line, file: item.file });
  return (
    <li class="finding">
      <div class="row-head">
        <span class={`badge ${severity}`}>{sentenceCase(kind)}</span>
        {item ? <ItemName item={item} href={href} /> : <bdi>{id}</bdi>}

        <span class="path" title={path}>{`${lastName(path)}:${line}`}</span>
      </div>
      <p>{message}</p>
      <p class="muted">{hint}</p>
    </li>
  );
}

function Findings({ findings, kind }: { findings: Finding[]; kind?: string }) {
  const ofKind = (name?: string) => findings.filter((finding) => !name || finding.kind === name);
  const kinds = [...new Set(findings.map((finding) => finding.kind))];
  const chosen = kinds.find((name) => name === kind);
  const brokenFirst = ofKind(chosen).sort((a, b) => a.severity.localeCompare(b.severity));
  return (
    <>
      <nav class="pills" aria-label="Kinds">
        {[undefined, ...kinds].map((name) => (
          <a key={name} href={changed({ kind: name })} aria-current={name === chosen}>
            {sentenceCase(name ?? "all")} <span class="muted">{ofKind(name).length}</span>
          </a>
        ))}
      </nav>
      <Paged key={chosen} rows={brokenFirst} size={25}>
        {(rows) => (
          <ul class="list" aria-label="Findings">
            {rows.map((finding) => (
              <FindingRow key={JSON.stringify(finding)} finding={finding} />
            ))}
          </ul>
        )}
      </Paged>
    </>
  );
}

export const HealthView = ({ query }: ViewProps) => (
  <Page title="Health" lead="What kiwi check finds. Red is broken; amber still works.">
    <Loaded answer={useApi("check", {})} waiting="Checking every item…">
      {({ items, findings }) =>
        findings.length === 0 ? (
          <Empty icon="done" title="All is well">
            Nothing is broken or out of date in {counted(items, "item")}.
          </Empty>
        ) : (
          <Findings findings={findings} kind={query.get("kind") ?? undefined} />
        )
      }
    </Loaded>
  </Page>
);

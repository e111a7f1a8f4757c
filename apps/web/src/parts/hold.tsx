import type { Hold } from "@kiwi/protocol";
import { itemHref } from "../router.js";
import { Command } from "./controls.js";
import { TypeIcon } from "./icon.js";
import { Paged } from "./paging.js";

const BLOCKED = {
  read: "Agents cannot read it",
  run: "Agents cannot run it",
  secrets: "Gets no secrets",
};

/** All that a person needs to decide, and the command with which they do. */
export function HoldCard({ hold }: { hold: Hold }) {
  const { findings, variables, files } = hold;
  return (
    <section class="card hold" aria-label={`Approval of ${hold.id}`}>
      <div class="hold-head">
        <TypeIcon type={hold.type} />
        <div class="grow">
          <h2>
            <a href={itemHref(hold, { tab: "source" })}>{hold.id}</a>
          </h2>
          <p class="muted">{hold.origin ? `From ${hold.origin}` : `In the ${hold.source} space`}</p>
        </div>
        <span class="badge warning">{BLOCKED[hold.blocks]}</span>
      </div>
      {findings.length === 0 && <p>{hold.reason} The scan found nothing.</p>}
      <Paged rows={findings} size={10}>
        {(rows) =>
          rows.map(({ file, line, message, excerpt }) => (
            <div key={`${file} ${line} ${message}`} class="flag">
              <p>
                <strong>{message}</strong>
                <span class="muted">{`${file}:${line}`}</span>
              </p>
              {excerpt && <pre>{excerpt}</pre>}
            </div>
          ))
        }
      </Paged>
      {variables.length > 0 && (
        <p class="chips">
          {hold.gets_variables ? "Once approved it gets these, secrets too:" : "It asks for:"}
          {variables.map((name) => (
            <code key={name}>{name}</code>
          ))}
        </p>
      )}
      {files.length > 1 && <p class="muted">With it: {files.slice(1).join(", ")}</p>}
      <p class="muted">If you trust it, approve it in your terminal:</p>
      <Command text={hold.command} />
    </section>
  );
}

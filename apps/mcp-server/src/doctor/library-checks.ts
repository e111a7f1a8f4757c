import type { CheckReply, Finding } from "@kiwi/core";
import { messageOf } from "@kiwi/util";
import { placeOf } from "../cli/findings.js";
import type { Session } from "../cli/session.js";
import { embedderFor } from "../embedder.js";
import { registryFor } from "../registry.js";
import { fault, type Outcome, ok, warning } from "./finding.js";

const MOST_SHOWN = 5;
/** With these an item cannot be used at all. */
const FAULTS = ["invalid_item", "conflict_markers"];

const checks = new WeakMap<Session, Promise<CheckReply>>();

/** What `kiwi check` finds, once for all that the doctor says of it. */
function checked(session: Session): Promise<CheckReply> {
  const reply = checks.get(session) ?? session.call("check", {});
  checks.set(session, reply);
  return reply;
}

function outcomesOf(findings: Finding[], outcome: typeof fault): Outcome[] {
  const shown = findings
    .slice(0, MOST_SHOWN)
    .map((finding) => outcome(`${placeOf(finding)}: ${finding.message}`, finding.hint));
  const more = findings.length - shown.length;
  return more > 0 ? [...shown, outcome(`and ${more} more`, "Run: kiwi check")] : shown;
}

/** The notices name every plugin that did not load, and every followed file that cannot be read. */
export async function checkItems(session: Session): Promise<Outcome[]> {
  const { items, findings, notices = [] } = await checked(session);
  const others = findings.filter(({ kind }) => kind !== "missing_dependency");
  const isFault = ({ kind }: Finding): boolean => FAULTS.includes(kind);
  return [
    ok(`${items} can be read`),
    ...notices.map((notice) => fault(notice, "Fix or remove what it names.")),
    ...outcomesOf(others.filter(isFault), fault),
    ...outcomesOf(
      others.filter((finding) => !isFault(finding)),
      warning,
    ),
  ];
}

export async function checkReferences(session: Session): Promise<Outcome[]> {
  const { findings } = await checked(session);
  const unmet = findings.filter(({ kind }) => kind === "missing_dependency");
  return unmet[0] ? outcomesOf(unmet, warning) : [ok("every item has what it depends on")];
}

export async function checkRegistry({ settings }: Session): Promise<Outcome> {
  const registry = registryFor(settings);
  try {
    await registry.search({ text: "*", types: ["directive"], limit: 1, offset: 0 });
    return ok(registry.location);
  } finally {
    await registry.close?.();
  }
}

export async function checkLockfile(session: Session): Promise<Outcome[]> {
  const { items, unreachable, notices = [] } = await session.call("outdated", {});
  const outcomes = items.flatMap(({ type, id, version, latest, withdrawn }) => {
    if (withdrawn)
      return warning(`${type} ${id} ${version} was withdrawn`, `Run: kiwi upgrade ${type} ${id}`);
    return latest && latest !== version
      ? ok(`${type} ${id} is at ${version}, and ${latest} is out`)
      : [];
  });
  if (unreachable) outcomes.push(warning(notices.join(" "), "Then run: kiwi outdated"));
  return outcomes.length > 0 ? outcomes : [ok("nothing is outdated")];
}

/** It fetches the model if need be, as the first search would. */
export async function checkEmbeddings({ settings }: Session): Promise<Outcome> {
  const embedder = embedderFor(settings);
  if (!embedder) return ok("off, so search goes by keyword");
  try {
    await embedder.prepare();
    await embedder.embed(["Is this working?"], "query");
    return ok(embedder.model);
  } catch (error) {
    return warning(
      `search goes by keyword only: ${messageOf(error)}`,
      "Check the network and the embeddings settings, or set KIWI_EMBEDDINGS=off.",
    );
  } finally {
    await embedder.close();
  }
}

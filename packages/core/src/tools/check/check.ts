import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { groupBy } from "@kiwi/util";
import * as z from "zod";
import { checkArguments } from "../../contract/arguments.js";
import type { Reply } from "../../contract/item.js";
import type { CheckReply } from "../../contract/kiwi.js";
import type { Problem } from "../../contract/problem.js";
import { location } from "../../contract/tools.js";
import { keyOf } from "../../formats/lockfile.js";
import { withIndexes } from "../../library/indexed-spaces.js";
import { spaceNamed, writableSpaces } from "../../library/library.js";
import { readItem } from "../../library/read.js";
import { retirementsOf } from "../../library/retirement.js";
import { knownSecrets } from "../../sharing/secrets.js";
import { refuseIfReadOnly } from "../../writing/writable-library.js";
import { maskerOf } from "../activity/mask.js";
import type { Scope } from "../scope.js";
import { ContentCheck } from "./contents.js";
import { CopyCheck, checkIds } from "./duplicates.js";
import { Findings, unreadable } from "./findings.js";
import { handlerProblems, remoteProblems } from "./handlers.js";
import { LinkCheck, type Retirements } from "./links.js";
import { type ListedSpace, listSpace } from "./listing.js";
import { NeedsCheck } from "./needs.js";
import { checkLockfile, checkUnreadable } from "./unreadable.js";

const ITEMS_AT_A_TIME = 200;

const schema = z.strictObject({ location, remote: z.boolean().optional() });

/** What the checks of every space share. */
interface Checking {
  library: Scope;
  remote: boolean;
  findings: Findings;
  retirements: Retirements;
  contents: ContentCheck;
  links: LinkCheck;
  needs: NeedsCheck;
}

/** Reads each item once, and keeps none. Returns how many there are. */
async function checkSpace(checking: Checking, within: ListedSpace): Promise<number> {
  const { library, findings, retirements, contents, links, needs } = checking;
  const { space, namesakes } = within;
  const lock = await checkLockfile(checking, within);
  await checkUnreadable(checking, within);
  contents.helpers(space, within.paths);
  await checkIds(library, findings, space, namesakes);

  const entries = namesakes.flat();
  const copies = new CopyCheck();
  for (const [done, entry] of entries.entries()) {
    if (done % ITEMS_AT_A_TIME === 0) {
      library.call.progress({ message: "Checking", done, total: entries.length });
      await yieldToEventLoop();
      library.call.signal.throwIfAborted();
    }
    const item = await readItem(library, entry).catch((error) =>
      findings.add(entry, unreadable(error, entry.path)),
    );
    if (!item) continue;
    contents.item(item);
    // An installed item's links, contexts and manner of writing are its publisher's.
    const isOwn = !lock.has(keyOf(item));
    const problems: (Problem | undefined)[] = [
      ...(await needs.dependencies(item)).filter(({ severity }) => isOwn || severity !== "warning"),
      ...(await handlerProblems(library, item)),
    ];
    if (isOwn) {
      problems.push(...(await links.problemsOf(item)));
      for (const { path, problem } of await links.problemsInPages(item))
        findings.add({ ...item, path }, problem);
      if (space === library.spaces[0]) problems.push(...(await needs.facets(item)));
      if (!retirements.has(item.path)) problems.push(copies.problemOf(item));
    }
    for (const problem of problems) if (problem) findings.add(item, problem);
  }

  for (const [type, ofType] of checking.remote ? groupBy(entries, ({ type }) => type) : []) {
    for (const { item, ...problem } of await remoteProblems(library, type, ofType))
      findings.add(item, problem);
  }
  return entries.length;
}

/** Finds what is wrong in the project and the user space. It runs no item, and changes no file. */
export async function check(library: Scope, input: Reply): Promise<CheckReply> {
  const { location: only, remote = false } = checkArguments(schema, input, "check");
  if (remote) refuseIfReadOnly(library, "start or ask servers");
  const spaces = only ? [spaceNamed(library, only)] : writableSpaces(library);
  const { handlers } = library;
  const secrets = await knownSecrets(library);
  for (const notice of library.setupNotices) library.notices.add(notice);

  return withIndexes(library, handlers.types, async (indexed) => {
    const listed = indexed
      .filter(({ space }) => space.name !== "builtin")
      .map((within) => listSpace(library, within));
    const entries = listed.flatMap(({ namesakes }) => namesakes.flat());
    const retirements = await retirementsOf(library, indexed, entries);
    const targets = [...entries, ...listed.flatMap(({ broken }) => broken)];
    const findings = new Findings(maskerOf(secrets.map(({ name, secret }) => [name, secret])));
    const checking: Checking = {
      ...{ library, remote, findings, retirements },
      contents: new ContentCheck(library, secrets, findings),
      links: new LinkCheck(library, targets, retirements, remote),
      needs: new NeedsCheck(library, retirements),
    };
    let items = 0;
    for (const each of listed)
      if (spaces.includes(each.space)) items += await checkSpace(checking, each);
    return { items, findings: findings.sorted() };
  });
}

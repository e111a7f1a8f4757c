// All that the page can ask. None takes the name of an action, so none can be made to run an item.
import { checkArguments, KiwiError } from "@kiwi/core/plugin";
import * as z from "zod";
import { changes, diff, history, restore, save } from "./changing.js";
import { library, search } from "./finding.js";
import { graph } from "./graph-view.js";
import { check } from "./health.js";
import { approvals } from "./holds.js";
import type { Endpoint, Input, Output, Run, Usage } from "./protocol.js";
import { file, item } from "./reading.js";
import { PAGE_SIZE, type Visit } from "./visit.js";

const text = z.string().optional();
const offset = z.int().min(0).optional();
const nothing = z.strictObject({});
const period = z.strictObject({ since: z.string() });
const address = z.strictObject({
  type: z.string(),
  id: z.string().min(1),
  source: z.enum(["project", "user", "builtin"]).optional(),
});
const inFile = address.extend({ file: text });
const atRevision = address.extend({ revision: z.string().min(1) });
const searchQuery = z.strictObject({
  ...{ query: z.string(), type: text, id: text, category: text, tag: text, since: text, offset },
  context: text,
  source: z.enum(["project", "user", "deleted"]).optional(),
  sort: z.enum(["relevance", "recent"]).optional(),
});
const graphQuery = z.strictObject({
  centre: address.optional(),
  depth: z.int().min(1).optional(),
  type: text,
  category: text,
});

async function log(visit: Visit, { since, offset = 0 }: Input<"log">): Promise<Output<"log">> {
  const here = !!visit.projectPath;
  const { entries, notices } = await visit.kiwi.activity({ since, here }, visit.reading);
  const end = offset + PAGE_SIZE;
  const results = entries.slice(offset, end);
  return { results, offset, page_size: PAGE_SIZE, more: end < entries.length, notices };
}

/** `resume` only reads a run's place. */
const resume = ({ kiwi, reading }: Visit, parameters: { run_id?: string }) =>
  kiwi.execute({ action: "resume", type: "directive", id: "*", parameters }, reading);

type Answer<Name extends Endpoint> = (visit: Visit, input: Input<Name>) => Promise<Output<Name>>;

const ENDPOINTS: { [Name in Endpoint]: [z.ZodType<Input<Name>>, Answer<Name>] } = {
  library: [nothing, library],
  search: [searchQuery, search],
  item: [address, item],
  file: [inFile, file],
  save: [inFile.extend({ text: z.string(), hash: z.string().min(1) }), save],
  changes: [z.strictObject({ offset }), changes],
  history: [address, history],
  diff: [atRevision, diff],
  restore: [atRevision, restore],
  graph: [graphQuery, graph],
  usage: [
    period,
    ({ kiwi, reading }, input) => kiwi.summarizeActivity(input, reading) as Promise<Usage>,
  ],
  log: [period.extend({ offset }), log],
  approvals: [nothing, approvals],
  check: [nothing, check],
  runs: [
    nothing,
    async (visit) => {
      const { runs = [], notices } = await resume(visit, {});
      return { runs: runs as Run[], notices };
    },
  ],
  run: [
    z.strictObject({ run_id: z.string().min(1) }),
    async (visit, input) => {
      const reply = (await resume(visit, input)) as unknown as Output<"run">;
      const { run_id, id, step, started_at, updated_at, done = [], notices } = reply;
      return { run_id, id, step, started_at, updated_at, done, notices };
    },
  ],
};

export function answer<Name extends Endpoint>(visit: Visit, name: Name, input: unknown) {
  if (!Object.hasOwn(ENDPOINTS, name)) {
    throw new KiwiError({
      code: "not_found",
      message: "The page's server has no such endpoint.",
      hint: "If Kiwi was upgraded, reload the page.",
    });
  }
  const [schema, work] = ENDPOINTS[name];
  return work(visit, checkArguments(schema, input, name));
}

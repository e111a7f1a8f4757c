import { relative } from "node:path";
import { type Call, type Item, KiwiError, listFiles, type Reply } from "@kiwi/core/plugin";
import { missingDependencies } from "../dependencies.js";
import { fillIn, type InputParameters } from "../filling.js";
import { type Directive, isOnlyForPeople } from "../format.js";
import {
  adviceOn,
  askFor,
  nonEmpty,
  onlyForPeople,
  sayMissing,
  sayOpen,
  sentences,
} from "../instructions.js";
import { declaredChecks } from "./declared-checks.js";
import { openRunsOf } from "./listing.js";
import { outlineOf } from "./outline.js";
import { FORMAT } from "./record.js";
import { replyOn } from "./reply.js";
import { secretInputs } from "./secrets.js";
import { createRun } from "./store.js";

function refuseUnfit(item: Item<Directive>, parameters: InputParameters, call: Call): void {
  const { id, metadata, data, inputs = [] } = item;
  if (call.caller === "agent" && isOnlyForPeople(metadata))
    throw onlyForPeople(id, ["start", id], call);
  if (data.steps.length === 0) {
    throw new KiwiError({
      code: "unsupported",
      message: `"${id}" has no steps to go through.`,
      hint: "Use run, which gives all of it. To give it steps, write them as one numbered list or as numbered headings.",
    });
  }
  const ofRun = ["_file", "_dry_run", "dry_run"].find(
    (name) =>
      parameters[name] &&
      parameters[name] !== "false" &&
      !inputs.some((input) => input.name === name),
  );
  if (!ofRun) return;
  throw new KiwiError({
    code: "invalid_argument",
    message: `start does not take ${ofRun}.`,
    hint: "Use run, which opens no run.",
  });
}

export async function start({
  item,
  parameters,
  call,
}: {
  item: Item<Directive>;
  parameters: InputParameters;
  call: Call;
}): Promise<Reply> {
  refuseUnfit(item, parameters, call);
  const { id, space, path, hash, metadata } = item;
  const checks = declaredChecks(item);
  const { filling, missing, isUnplaced } = fillIn(item, parameters, call);
  const open = await openRunsOf(item, call);
  const lacking = await missingDependencies(item, call);
  const fields = {
    version: metadata.version,
    inputs: filling.values,
    ...nonEmpty({ missing_inputs: missing, missing_dependencies: lacking, open_runs: open }),
  };
  if (missing.length > 0) {
    const instructions = sentences(
      "No run was started.",
      askFor(missing, "start"),
      open.length > 0 && `${sayOpen(open)} If that is this same work, resume it instead.`,
      sayMissing(lacking),
    );
    return { ...fields, instructions };
  }

  const terms = await call.termsOf(item);
  const { intro, steps, after } = outlineOf(item);
  const now = new Date().toISOString();
  call.signal.throwIfAborted();
  const run = createRun(call, (run_id) => ({
    format: FORMAT,
    run_id,
    status: "open",
    started_at: now,
    updated_at: now,
    directive: {
      id,
      space: space.name,
      path: path && relative(space.root, path),
      hash,
      version: metadata.version,
      only_for_people: isOnlyForPeople(metadata),
      terms,
    },
    inputs: filling.values,
    argument_names: item.data.names,
    appends_arguments: isUnplaced,
    places: filling.places,
    advice: adviceOn(item),
    intro,
    steps: steps.map((step, at) => ({ ...step, checks: checks[at] ?? [] })),
    after,
    done: [],
  }));

  for (const name of secretInputs(run.inputs))
    call.notice(
      `The input "${name}" looks like a secret. It is kept in a private file, and resume shows it, until the run ends.`,
    );
  const lead = sentences(
    open.length > 0 &&
      `${sayOpen(open)} If that is this same work, abandon this new run and resume that one.`,
    sayMissing(lacking),
  );
  const files = item.files && { path, ...listFiles(item) };
  return replyOn(run, call, { fields: { ...fields, ...files }, lead, isFirstLook: true });
}

// Confined code reaches only the items that came from where it did.
import type { Terms } from "../../contract/call.js";
import { KiwiError } from "../../contract/errors.js";
import type { Guard } from "../../contract/guard.js";
import type { Entry, ItemRef, Reply } from "../../contract/item.js";
import { JOB } from "../../contract/tools.js";
import { quoted } from "../../contract/values.js";
import { isInstalled, originOf, sourceIn } from "../../library/origins.js";
import { findEntry } from "../../library/resolve.js";
import type { Scope } from "../scope.js";
import type { NestedOperation } from "./calls.js";

const LOCAL = ["project", "user"] as const;

export interface OwnSource {
  has(entry: Pick<Entry, "type" | "id" | "space">): Promise<boolean>;
  /** Refuses any other item that a run comes upon, such as an executor, and confines the rest. */
  guard: Guard;
  /** The request, aimed at the copy that is in reach. Throws for one that may not be made. */
  narrow(operation: NestedOperation, input: Reply): Promise<Reply>;
}

export function ownSourceOf(scope: Scope, { rights, sources }: Terms): OwnSource {
  const { confinement, approveCommand } = rights;
  const refusal = (what: string): KiwiError =>
    new KiwiError({
      code: "forbidden",
      message: `Confined code can only read and run the items of its own source, so it cannot ${what}.`,
      hint: `Pass it what it needs as an input. Or ask the user to run: ${approveCommand} --unconfined`,
    });
  // The same whether or not there is such an item, since even that is none of its business.
  const outOfReach = ({ type, id }: ItemRef): KiwiError => refusal(`use the ${type} ${quoted(id)}`);

  const has: OwnSource["has"] = async (entry) => {
    if (entry.space.name === "builtin" || entry.space.name === "registry") return false;
    const { from } = await originOf(scope, entry.space, entry);
    return sources.includes(isInstalled(from) ? (sourceIn(from) ?? from) : entry.space.name);
  };

  async function spaceHolding(ref: ItemRef): Promise<string> {
    const isOneType = scope.handlers.types.includes(ref.type);
    for (const name of LOCAL) {
      for (const type of isOneType ? [ref.type] : scope.handlers.types) {
        const entry = await findEntry(scope, type, ref.id, { spaces: [name] }).catch(() => {});
        if (entry && (await has(entry))) return name;
      }
    }
    throw outOfReach(ref);
  }

  return {
    has,
    guard: {
      async check(subject) {
        const space = scope.spaces.find(({ name }) => name === subject.space);
        if (!space || !(await has({ ...subject, space }))) throw outOfReach(subject);
      },
      permit: () => ({ confinement: { network: confinement?.network === true } }),
    },
    async narrow(operation, input) {
      const { action, source = "local" } = input;
      const ref = { type: String(input.type ?? "item"), id: String(input.id ?? "") };
      if (input.type === JOB) throw refusal("see jobs");
      if (operation === "execute" && action !== "run") throw refusal(`${action} any`);
      const other = ["destination", "from", "version", "revision"].find((key) => input[key]);
      if (other) throw refusal(`pass "${other}"`);
      if (!["all", "local", ...LOCAL].includes(String(source))) {
        throw refusal(`look in ${quoted(String(source))}`);
      }
      if (operation === "search" && !input.id) {
        return { ...input, source: source === "all" ? "local" : source };
      }
      return {
        ...input,
        [operation === "execute" ? "location" : "source"]: await spaceHolding(ref),
      };
    },
  };
}

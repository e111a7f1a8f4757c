import { type Call, type Item, type Problem, toKiwiError } from "@kiwi/core/plugin";
import { missingDependencies } from "./dependencies.js";
import type { Directive } from "./format.js";
import { declaredChecks } from "./runs/declared-checks.js";

/** What is wrong with the header's `checks`. */
export async function checkProblems(item: Item<Directive>, call: Call): Promise<Problem[]> {
  let checks: string[];
  try {
    checks = declaredChecks(item).flat();
  } catch (error) {
    const { message, hint } = toKiwiError(error);
    return [{ kind: "invalid_item", message, hint, near: ["checks"] }];
  }
  // Kiwi itself reports what is missing of its `depends`.
  const withoutDepends = { ...item, metadata: { ...item.metadata, depends: [] } };
  return (await missingDependencies(withoutDepends, call, checks)).map((check) => ({
    kind: "missing_dependency",
    message: `A step is checked by ${check}, which is not here.`,
    hint: "Correct the name, or create or load that item.",
    near: ["checks", check.slice(check.indexOf(":") + 1)],
  }));
}

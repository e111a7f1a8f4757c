import { type Item, type Problem, toKiwiError } from "@kiwi/core/plugin";
import type { Directive } from "./format.js";
import { declaredChecks } from "./runs/declared-checks.js";

/** What is wrong with the header's `checks`. Kiwi itself reports a missing one, among its `depends`. */
export function checkProblems(item: Item<Directive>): Problem[] {
  try {
    declaredChecks(item);
    return [];
  } catch (error) {
    const { message, hint } = toKiwiError(error);
    return [{ kind: "invalid_item", message, hint, near: ["checks"] }];
  }
}

import { isTrue, jsonLength, withBigIntsAsText } from "@kiwi/util";
import * as z from "zod";
import { type Performed, perform } from "../actions/perform.js";
import { checkArguments } from "../contract/arguments.js";
import type { Reply } from "../contract/item.js";
import type { ExecuteArguments } from "../contract/kiwi.js";
import { checkRequest } from "../contract/limits.js";
import { identityOf, isLikeRun } from "../library/handlers.js";
import { complete, spillToFile, withContent } from "./replies.js";
import type { Scope } from "./scope.js";

const waitSchema = z.object({ _wait: z.number().min(0).optional() });

/** Where `load` reads on in the item's own text, after `given` of a filled-in copy of it. */
function offsetInSource(given: string, filled: string, source: string): number {
  if (source.startsWith(given)) return given.length;
  const breaks = (text: string): number => text.split("\n").length - 1;
  // Erring early repeats a little; erring late would lose text.
  const lines = breaks(given) - Math.max(0, breaks(filled) - breaks(source));
  return source.split("\n", Math.max(0, lines)).reduce((sum, line) => sum + line.length + 1, 0);
}

export function fitted(scope: Scope, { reply, effect, item }: Performed): Reply {
  const { content } = reply;
  if (item && effect !== "run" && typeof content === "string") {
    const isFilledIn = content !== item.content;
    if (isFilledIn && scope.options.paged && jsonLength(reply) > scope.limits.reply_chars) {
      scope.notices.add("The rest, which load gives, still has its placeholders: fill them in.");
    }
    return withContent(scope, reply, { content }, (given) =>
      offsetInSource(given, content, item.content),
    );
  }
  const whole = complete(scope, reply);
  return scope.options.paged || effect === "run" ? spillToFile(scope, whole) : whole;
}

/** The arguments, with `_wait` taken out of the parameters. */
export function readExecute(
  scope: Scope,
  input: unknown,
): ExecuteArguments & { parameters: Reply; wait?: number } {
  const request = checkArguments(scope.schemas.execute, input, "execute", { bigints: true });
  checkRequest(request.parameters, scope.limits);
  const { _wait, ...parameters } = request.parameters ?? {};
  const asked = _wait === undefined ? {} : checkArguments(waitSchema, { _wait }, "execute");
  const wait = asked._wait ?? scope.options.wait;
  if (scope.handlers.find(request.type)?.actions?.[request.action]?.takesInputs)
    return { ...request, parameters: request.parameters ?? {}, wait };
  return { ...request, parameters: withBigIntsAsText(parameters), wait };
}

export async function execute(scope: Scope, input: unknown): Promise<Reply> {
  const { wait, ...request } = readExecute(scope, input);
  const { action, type, id, location, parameters } = request;
  scope.job.record.title = `${action} ${type} ${id}`;
  const { nesting } = scope;
  const handler = scope.handlers.get(type);
  // A nested call never becomes a job, which would outlive the run that made it.
  scope.job.detachAfter(nesting ? undefined : wait, identityOf(handler, id));
  if (nesting && !nesting.isConfirmed) delete parameters._confirm;
  scope.isConfirmed = isTrue(parameters._confirm);
  const isRun = isLikeRun(action, handler.actions?.[action]);
  if (location && !isRun) parameters.location ??= location;
  return fitted(scope, await perform(scope, request));
}

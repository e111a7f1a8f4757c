import { applyPatch, createTwoFilesPatch, structuredPatch } from "diff";

const TIMEOUT_MS = 2_000;

/** A unified diff. Texts that differ throughout give a line that says so. */
export const difference = (before: string, after: string): string =>
  createTwoFilesPatch("/dev/null", "/dev/null", before, after, undefined, undefined, {
    context: 2,
    timeout: TIMEOUT_MS,
  })?.replace(/^Index: .*\n/, "") ?? "The text differs throughout.";

/** Both sides' changes, unless they touch the same or neighbouring lines. */
export function merged(base: string, theirs: string, mine: string): string | undefined {
  const options = { context: 2, timeout: TIMEOUT_MS };
  const patch = structuredPatch("", "", base, theirs, undefined, undefined, options);
  return (patch && applyPatch(mine, patch)) || undefined;
}

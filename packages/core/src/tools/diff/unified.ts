import { decodeStored, fileHash } from "@kiwi/store";
import { attempt } from "@kiwi/util";

/** One of the two files of a diff. */
export interface Side {
  label: string;
  /** Follows the label, as a version does. */
  state: string;
  /** Absent for a file that does not exist. */
  bytes?: Uint8Array;
  encoding?: string;
}

const NO_FILE = "/dev/null";

const textOf = ({ bytes, encoding }: Side): string | undefined =>
  bytes ? attempt(() => decodeStored(bytes, encoding)) : "";

/** Empty where the two have the same name and differ at most in their line ends. */
export async function unifiedDiff(old: Side, now: Side): Promise<string> {
  const { label } = now.bytes ? now : old;
  const moved = old.bytes && label !== old.label ? `${old.label} moved to ${label}\n` : "";
  const [oldHash, newHash] = [old, now].map(({ bytes }) => bytes && fileHash(bytes));
  if (oldHash === newHash) return moved;

  const change = !old.bytes ? "was added" : !now.bytes ? "was removed" : undefined;
  const [before, after] = [textOf(old), textOf(now)];
  if (before === undefined || after === undefined)
    return `${moved}Binary file ${label} ${change ?? "differs"}\n`;
  if (before === after) return `${moved}${label} ${change ?? "differs only in its encoding"}\n`;

  const { createTwoFilesPatch } = await import("diff");
  const nameOf = (side: Side): string => (side.bytes ? side.label : NO_FILE);
  const [from, to] = [nameOf(old), nameOf(now)];
  const options = { context: 3, timeout: 5_000 };
  const patch = createTwoFilesPatch(from, to, before, after, old.state, now.state, options);
  return patch?.slice(patch.indexOf("--- ")) ?? `${label} differs throughout\n`;
}

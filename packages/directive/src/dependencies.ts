import { type Call, type Item, type ItemRef, isKiwiError, toList } from "@kiwi/core/plugin";
import { isRecord } from "@kiwi/util";
import type { Values } from "./inputs.js";

const keyOf = ({ type, id }: ItemRef): string => `${type}:${id}`;

/** Reads `type:id`, and passes over an `@range` after it. */
export function refIn(text: string): ItemRef | undefined {
  const [, type, id] = /^([a-z][\w-]*)\s*:\s*([^@\s][^@]*)(?:@.*)?$/i.exec(text.trim()) ?? [];
  return type && id ? { type: type.toLowerCase(), id: id.trim().normalize("NFC") } : undefined;
}

/** Running an item of any other type runs no code, and so would always pass. */
const CHECK_TYPES = ["script", "tool"];

/** One step's checks as they are written, each with its `type:id` if it names a script or a tool. */
export function readChecks(value: unknown): { written: unknown; key?: string }[] {
  // YAML reads `script: ID`, with a space, as a mapping.
  const all = [value]
    .flat()
    .flatMap((one) => (isRecord(one) ? Object.entries(one).map((pair) => pair.join(":")) : [one]));
  return all.map((written) => {
    const ref = typeof written === "string" ? refIn(written) : undefined;
    return { written, key: ref && CHECK_TYPES.includes(ref.type) ? keyOf(ref) : undefined };
  });
}

/** Its checks count as `depends`, so that they are published along and follow a move. */
export function withChecksAsDepends(metadata: Values): Values {
  const checks = [metadata.checks].flat().filter(isRecord).flatMap(Object.values);
  const depends = toList(metadata.depends);
  const known = depends.map(refIn).flatMap((ref) => (ref ? keyOf(ref) : []));
  const more = checks
    .flatMap(readChecks)
    .flatMap(({ key }) => (key && !known.includes(key) ? key : []));
  return more.length > 0 ? { ...metadata, depends: [...depends, ...new Set(more)] } : metadata;
}

const isPresent = (call: Call, { type, id }: ItemRef): Promise<boolean> =>
  call.find(type, id).then(Boolean, (error) => {
    call.signal.throwIfAborted();
    // Otherwise its type is unknown, as a plugin's is without that plugin.
    return isKiwiError(error) && error.code === "ambiguous";
  });

/** Those of its `depends` that no local space has. Other installers' forms name no item. */
export async function missingDependencies({ metadata }: Item, call: Call): Promise<string[]> {
  const missing = new Map<string, string>();
  for (const text of metadata.depends ?? []) {
    const ref = refIn(text);
    if (ref && !(await isPresent(call, ref))) missing.set(keyOf(ref), text);
  }
  return [...missing.values()];
}

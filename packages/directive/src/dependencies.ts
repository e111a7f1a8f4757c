import { type Call, type Item, type ItemRef, isKiwiError } from "@kiwi/core/plugin";

/** Reads `type:id`, and passes over an `@range` after it. */
export function refIn(text: string): ItemRef | undefined {
  const [, type, id] = /^([a-z][\w-]*)\s*:\s*([^@\s][^@]*)(?:@.*)?$/i.exec(text.trim()) ?? [];
  return type && id ? { type: type.toLowerCase(), id: id.trim().normalize("NFC") } : undefined;
}

const isPresent = (call: Call, { type, id }: ItemRef): Promise<boolean> =>
  call.find(type, id).then(Boolean, (error) => {
    call.signal.throwIfAborted();
    // Otherwise its type is unknown, as a plugin's is without that plugin.
    return isKiwiError(error) && error.code === "ambiguous";
  });

/** Those of its `depends`, and of `more`, that no local space has. Other installers' forms name no item. */
export async function missingDependencies(
  { metadata }: Item,
  call: Call,
  more: string[] = [],
): Promise<string[]> {
  const missing = new Map<string, string>();
  for (const text of [...(metadata.depends ?? []), ...more]) {
    const ref = refIn(text);
    const key = `${ref?.type}:${ref?.id}`;
    if (ref && !missing.has(key) && !(await isPresent(call, ref))) missing.set(key, text);
  }
  return [...missing.values()];
}

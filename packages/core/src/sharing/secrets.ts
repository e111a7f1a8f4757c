import { decodeStored, normalizeLineEnds } from "@kiwi/store";
import {
  attempt,
  findWrittenSecret,
  indexOfSecret,
  lineAt,
  revealingParts,
  spellingsOf,
} from "@kiwi/util";
import { KiwiError } from "../contract/errors.js";
import type { ItemFile } from "../contract/item.js";
import type { SharedLibrary } from "./registry-client.js";

/** Each is found by a search of the whole text, which a list of keys would make endless. */
const MOST_LINES = 20;

/** Each text that the bytes may be read as. */
export function readingsOf({ handlers }: SharedLibrary, { path, bytes }: ItemFile): Set<string> {
  // A file may travel with an item of another type, as a skill's Python does.
  const declared = handlers.types.map((type) =>
    handlers.get(type).format.encodingOf?.(bytes, path),
  );
  const texts = [...new Set([undefined, ...declared])].flatMap(
    (encoding) => attempt(() => decodeStored(bytes, encoding)) ?? [],
  );
  if (texts.length > 0) return new Set(texts);
  // A binary file holds text too, some of it with two or four bytes to a character.
  const [utf8, latin1] = [Buffer.from(bytes).toString(), Buffer.from(bytes).toString("latin1")];
  return new Set([utf8, latin1, latin1.replaceAll("\0", "")]);
}

export interface KnownSecret {
  name: string;
  secret: string;
}

/** Each text that would give away one of the user's secrets. */
export const knownSecrets = async (library: SharedLibrary): Promise<KnownSecret[]> =>
  ((await library.userSecrets?.()) ?? []).flatMap(([name, value]) =>
    revealingParts(name, value)
      .flatMap((part) => [...new Set([...spellingsOf(part), normalizeLineEnds(part)])])
      .map((secret) => ({ name, secret })),
  );

/** Each line that holds a known secret or what looks like one, with what can be said without the value. */
export function* secretsIn(
  text: string,
  known: KnownSecret[],
): Generator<{ line: number; finding: string }> {
  const lines = new Set<number>();
  function* found(index: number, finding: string) {
    const line = lineAt(text, index);
    if (!lines.has(line)) yield { line, finding };
    lines.add(line);
  }
  for (const { name, secret } of known) {
    for (let at = indexOfSecret(text, secret); at >= 0; at = indexOfSecret(text, secret, at + 1)) {
      if (lines.size >= MOST_LINES) return;
      yield* found(at, `holds the value of the secret ${name}`);
    }
  }
  let rest = text;
  for (let round = 0; round < MOST_LINES; round++) {
    const written = findWrittenSecret(rest);
    if (!written) return;
    const { index, kind } = written;
    yield* found(index, `looks like a secret (${kind})`);
    // Stars keep the offsets of what follows.
    const start = Math.max(rest.indexOf(written.text, index), index);
    const end = start + written.text.length;
    rest = rest.slice(0, start) + "*".repeat(end - start) + rest.slice(end);
  }
}

function refusal(path: string, line: number, finding: string): KiwiError {
  return new KiwiError({
    code: "invalid_item",
    message: `Not published: line ${line} of ${path} ${finding}.`,
    hint: "Keep the value in a variable (kiwi secret set NAME), refer to that, and publish again. Write an example as <your-key>.",
    details: { line },
  });
}

/**
 * Throws, with the line but never the value, if anything about to be shared holds one of the
 * user's secrets, or what looks like a secret.
 */
export async function refuseSecrets(
  library: SharedLibrary,
  files: ItemFile[],
  changelog = "",
): Promise<void> {
  const known = await knownSecrets(library);
  for (const file of [...files, { path: "the changelog", bytes: Buffer.from(changelog) }]) {
    for (const text of readingsOf(library, file)) {
      const [first] = secretsIn(text, known);
      if (first) throw refusal(file.path, first.line, first.finding);
    }
  }
}

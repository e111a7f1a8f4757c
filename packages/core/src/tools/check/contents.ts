// What can be wrong in any file, whether or not it is an item that can be read.
import { dirname, join } from "node:path";
import { decodeStored, filesBelow } from "@kiwi/store";
import { attempt } from "@kiwi/util";
import type { Parsed } from "../../contract/format.js";
import type { Problem } from "../../contract/problem.js";
import { conflictLine } from "../../formats/conflict-markers.js";
import { readInSpace } from "../../library/files.js";
import { neverTravels } from "../../library/local-only.js";
import { followingOf } from "../../library/overlays.js";
import type { OpenItem } from "../../library/parse.js";
import type { LocalSpace } from "../../library/spaces.js";
import type { SharedLibrary } from "../../sharing/registry-client.js";
import { type KnownSecret, readingsOf, secretsIn } from "../../sharing/secrets.js";
import { type Findings, type Place, plainFile } from "./findings.js";

const isInstalledPackages = (name: string): boolean => /^(?:venv|site-packages)$/.test(name);

const conflictAt = (line: number): Problem => ({
  kind: "conflict_markers",
  line,
  message: "A merge was left unfinished here.",
  hint: "Keep the side that is right, and remove the markers. An example of them goes in a code block, or is indented.",
});

/** Looks through files for secrets and unfinished merges. */
export class ContentCheck {
  constructor(
    private readonly library: SharedLibrary,
    private readonly secrets: KnownSecret[],
    private readonly findings: Findings,
  ) {}

  item(item: OpenItem): void {
    const { type, id, space, path, files = [] } = item;
    // The lines are to be those of the stored file, not of what is shown in its place.
    if (followingOf(this.library, type)?.state.overlays.has(path)) this.file(item);
    else this.#text(item, item.text, item.parsed.definition);
    for (const name of files) this.file({ type, id, space, path: join(dirname(path), name) });
  }

  /** Tells whether the file holds an unfinished merge. */
  file(place: Place): boolean {
    const { library } = this;
    const { space, path } = place;
    const bytes = attempt(() => readInSpace(library, space, path).bytes);
    if (!bytes) return false;
    const text = attempt(() => decodeStored(bytes));
    if (text !== undefined) return this.#text(place, text);
    for (const reading of readingsOf(library, { path, bytes })) this.#secrets(place, reading);
    return false;
  }

  /** The modules and data that lie among the items of a type whose items can have helpers. */
  helpers(space: LocalSpace, items: Set<string>): void {
    const isPassedOver = (name: string): boolean => neverTravels(name) || isInstalledPackages(name);
    for (const { files, companions } of this.library.handlers.all) {
      if (!companions) continue;
      const folder = join(space.root, files.folder);
      for (const path of filesBelow(folder, space.boundary, isPassedOver).files)
        if (!items.has(path)) this.file(plainFile(space, path));
    }
  }

  #text(place: Place, text: string, definition?: Parsed<unknown>["definition"]): boolean {
    this.#secrets(place, text);
    const line = conflictLine({ path: place.path, text, definition });
    if (line) this.findings.add(place, conflictAt(line));
    return line !== undefined;
  }

  #secrets(place: Place, text: string): void {
    for (const { line, finding } of secretsIn(text, this.secrets)) {
      this.findings.add(place, {
        kind: "secret",
        line,
        message: `This line ${finding}.`,
        hint: "Keep the value in a variable (kiwi secret set NAME) and refer to that. If the file was ever shared, replace the secret. Write an example as <your-key>.",
      });
    }
  }
}

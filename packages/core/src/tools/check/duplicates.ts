import { dirname } from "node:path";
import { oneLine, sha256 } from "@kiwi/util";
import type { Entry } from "../../contract/item.js";
import type { Problem } from "../../contract/problem.js";
import { neededIn } from "../../library/companions.js";
import { guestRootsOf, pathInSpace, placeOf } from "../../library/layout.js";
import type { Library } from "../../library/library.js";
import { isMarkdown } from "../../library/linking/references.js";
import type { OpenItem } from "../../library/parse.js";
import type { LocalSpace } from "../../library/spaces.js";
import type { Findings } from "./findings.js";
import { SimilarTexts } from "./similar-texts.js";

/** Shorter code is the same as other code by chance. */
const FEWEST_CODE_CHARS = 80;

const YEAR = String.raw`(?:19|20)\d\d`;
/** A day, week, month or quarter, as in `2024-01-31 Wed`, `31.01.2024` or `2024-W05`. */
const DATE = new RegExp(
  String.raw`^(?:${YEAR}(?:[-_. ]?\d\d?){1,2}|${YEAR}[-_ ]?[WQ]\d\d?|(?:\d\d?[-_. ]){2}${YEAR})(?:[-_, ]+(?:mon|tue|wed|thu|fri|sat|sun)(?:[a-z]{0,3}day)?)?$`,
  "i",
);

/** Finds the items of one space that say the same. A copy in the other space is there on purpose. */
export class CopyCheck {
  readonly #prose = new Map<string, SimilarTexts<string>>();
  readonly #code = new Map<string, string>();

  problemOf(item: OpenItem): Problem | undefined {
    const { type, space, path, content, parsed } = item;
    // Copies of other files, such as two editions of a manual, are as alike as their sources.
    if (parsed.isCopy) return undefined;
    // A journal's notes all start as one template.
    if (isMarkdown(path) && DATE.test(item.id)) return undefined;
    const place = pathInSpace(space, path);
    const twin = isMarkdown(path)
      ? this.#similar(type).add(place, parsed.searchText ?? content)
      : this.#sameCode(place, `${type} ${oneLine(content)}`);
    if (!twin) return undefined;
    return {
      kind: "duplicate",
      severity: "warning",
      message: `It is ${isMarkdown(path) ? "nearly " : ""}the same as ${twin}.`,
      hint: "Merge the two and delete one, so that they cannot drift apart.",
    };
  }

  #similar(type: string): SimilarTexts<string> {
    const texts = this.#prose.get(type) ?? new SimilarTexts();
    this.#prose.set(type, texts);
    return texts;
  }

  /** In code and settings one word makes all the difference, as between two tools of a server. */
  #sameCode(place: string, code: string): string | undefined {
    if (code.length < FEWEST_CODE_CHARS) return undefined;
    const hash = sha256(code);
    const twin = this.#code.get(hash);
    if (!twin) this.#code.set(hash, place);
    return twin;
  }
}

/**
 * Reports an id that two files have. Notes in different folders may share a name, as in a vault,
 * and so may other programs' files, what has an alias to go by, and the helpers of other items.
 */
export async function checkIds(
  library: Library,
  findings: Findings,
  space: LocalSpace,
  groups: Entry[][],
): Promise<void> {
  let helpers: Awaited<ReturnType<typeof neededIn>> | undefined;
  for (const [first, ...others] of groups) {
    if (!first || others.length === 0) continue;
    const { files, companions } = library.handlers.get(first.type);
    if (companions) helpers ??= await neededIn(library, space);
    const isCalledById = ({ path, aliases, fields }: Entry): boolean =>
      fields.signature !== undefined &&
      aliases.length === 0 &&
      !guestRootsOf(files, space).includes(placeOf(files, space, path).root);
    const seen: Entry[] = [];
    for (const entry of [first, ...others].filter(({ path }) => !helpers?.has(path))) {
      const twin = seen.find(
        (other) =>
          dirname(other.path) === dirname(entry.path) ||
          (other.id === entry.id && isCalledById(entry)),
      );
      seen.push(entry);
      if (!twin) continue;
      findings.add(entry, {
        kind: "duplicate",
        severity: "warning",
        message: `${pathInSpace(space, twin.path)} has the same id, so that id alone names neither.`,
        hint: "Rename or delete one of the two files.",
      });
    }
  }
}

import { shellWords } from "@kiwi/util";
import { toKiwiError } from "../../contract/errors.js";
import type { Facet } from "../../contract/handler.js";
import type { Entry } from "../../contract/item.js";
import type { Problem } from "../../contract/problem.js";
import { toList } from "../../contract/values.js";
import { type Dependency, loadSemver, parseDependency } from "../../contract/versions.js";
import { keyOf } from "../../formats/lockfile.js";
import type { Library } from "../../library/library.js";
import { sharedLock } from "../../library/lockfile.js";
import type { OpenItem } from "../../library/parse.js";
import { findEntry } from "../../library/resolve.js";
import { suits } from "../../sharing/needed-items.js";
import { type Retirements, relianceOn } from "./links.js";

const missing = (message: string, hint: string): Problem => ({
  kind: "missing_dependency",
  message,
  hint,
});

/** Looks for what an item's metadata says that it needs. Many items need the same, which is looked up once. */
export class NeedsCheck {
  readonly #needs = new Map<string, Promise<{ entry?: Entry; problem?: Problem }>>();
  readonly #facets = new Map<string, Promise<Problem | undefined>>();
  readonly #checkedFacets = new Map<string, Facet[]>();

  constructor(
    private readonly library: Library,
    private readonly retirements: Retirements,
  ) {
    for (const type of library.handlers.types)
      this.#checkedFacets.set(
        type,
        library.handlers.facets(type).filter(({ check }) => check),
      );
  }

  async dependencies(item: OpenItem): Promise<Problem[]> {
    const problems: Problem[] = [];
    for (const text of item.metadata.depends ?? []) {
      const looking = this.#needs.get(text) ?? this.#lookUp(text);
      this.#needs.set(text, looking);
      const { entry, problem = entry && relianceOn(this.retirements, item, entry) } = await looking;
      if (problem) problems.push({ ...problem, near: ["depends", text] });
    }
    return problems;
  }

  /** A facet's values may be names too, as those of contexts are. */
  async facets(item: OpenItem): Promise<Problem[]> {
    const { call } = this.library;
    const problems: Problem[] = [];
    for (const facet of this.#checkedFacets.get(item.type) ?? []) {
      for (const value of toList(item.fields[facet.key])) {
        if (value === facet.fallback) continue;
        const ask = async (): Promise<undefined> => void (await facet.check?.([value], call));
        const key = `${facet.key} ${value}`;
        const asking =
          this.#facets.get(key) ??
          ask().catch((error): Problem => {
            const { message, hint } = toKiwiError(error);
            return { ...missing(message, hint), severity: "warning", near: [facet.key, value] };
          });
        this.#facets.set(key, asking);
        const problem = await asking;
        if (problem) problems.push(problem);
      }
    }
    return problems;
  }

  async #lookUp(text: string): Promise<{ entry?: Entry; problem?: Problem }> {
    const { library } = this;
    try {
      const need = await parseDependency(text);
      const { type, id } = need;
      if (!library.handlers.find(type)) {
        const hint = `Correct it, or load its plugin. The types are ${library.handlers.types.join(", ")}.`;
        return { problem: missing(`It needs ${text}, and there is no type "${type}".`, hint) };
      }
      const entry = await findEntry(library, type, id);
      if (entry) return { entry, problem: await this.#wrongVersion(need, entry) };
      const hint = `Correct the name or create it. If it is published, run: ${shellWords(["kiwi", "load", type, id])}`;
      return { problem: missing(`It needs ${text}, which is not here.`, hint) };
    } catch (error) {
      this.library.call.signal.throwIfAborted();
      const { code, message, hint } = toKiwiError(error);
      if (code === "ambiguous") return { problem: missing(message, hint) };
      // It may be meant for another installer, and stops only a publish.
      return { problem: { kind: "invalid_item", severity: "warning", message, hint } };
    }
  }

  async #wrongVersion(need: Dependency, entry: Entry): Promise<Problem | undefined> {
    if (!need.range || entry.space.name === "builtin") return undefined;
    const lock = await sharedLock(this.library, entry.space).catch(() => undefined);
    const locked = lock?.get(keyOf(entry));
    // What came from a source is locked at a commit.
    const written = String((locked && !locked.from ? locked : entry.fields).version ?? "");
    const semver = await loadSemver();
    const version = semver.valid(
      /^v?\d+(\.\d+)?$/.test(written) ? semver.coerce(written) : written,
    );
    if (!version || (await suits(version, need))) return undefined;
    return missing(
      `It needs ${keyOf(need)} at ${need.range}, and the one here is ${version}.`,
      `Widen the range if that version will do, or run: ${shellWords(["kiwi", "load", need.type, need.id, "--version", need.range])}`,
    );
  }
}

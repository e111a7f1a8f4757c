import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { decodeStored } from "@kiwi/store";
import { attempt, foldCase, lineAt } from "@kiwi/util";
import type { Problem } from "../../contract/problem.js";
import { quoted } from "../../contract/values.js";
import { refOf } from "../../formats/lockfile.js";
import { readInSpace } from "../../library/files.js";
import {
  isLink,
  isMarkdown,
  nameIn,
  type Reference,
  referencesInMarkdown,
} from "../../library/linking/references.js";
import {
  changedFiles,
  directPath,
  type Files,
  resolveLink,
  type Target,
} from "../../library/linking/resolver.js";
import { relates, SUPERSEDED_BY, SUPERSEDES } from "../../library/linking/succession.js";
import type { OpenItem } from "../../library/parse.js";
import type { Retirement } from "../../library/retirement.js";
import type { SharedLibrary } from "../../sharing/registry-client.js";
import { outsideComments } from "./comments.js";
import { LinkTargets } from "./link-targets.js";

/** By the path of each retired item. */
export type Retirements = Map<string, Retirement>;

/** The problem of an item that relies on `target`, if that is retired. */
export function relianceOn(
  retirements: Retirements,
  item: OpenItem,
  target: Pick<Target, "id" | "path">,
): Problem | undefined {
  const retirement = retirements.get(target.path);
  if (!retirement || retirements.has(item.path)) return undefined;
  // A successor, and the one after it, may well tell of what they replaced.
  const later = new Set(retirement.successors.map(({ path }) => path));
  for (const path of later)
    for (const next of retirements.get(path)?.successors ?? []) later.add(next.path);
  if (later.has(item.path)) return undefined;
  const { status = "superseded", supersededBy } = retirement;
  return {
    kind: "retired",
    severity: "warning",
    message: `It relies on ${quoted(target.id)}, which is ${status}.`,
    hint: supersededBy
      ? `Point it at ${quoted(supersededBy)}, and check that the text around it still holds.`
      : "Check that the text around it still holds, and remove the link.",
  };
}

const whereIs = ({ text }: OpenItem, { start, written, key = "" }: Reference) =>
  start === undefined ? { near: [key, written] } : { line: lineAt(text, start) };

const missingFile = ({ target }: Reference): Problem => ({
  kind: "missing_file",
  message: `It links to ${quoted(target)}, and there is no such file.`,
  hint: "Correct the path, bring the file back, or remove the link.",
});

/** Follows each link of an item. */
export class LinkCheck {
  readonly #targets: LinkTargets;
  readonly #paths: Set<string>;
  readonly #files: Files;

  constructor(
    private readonly library: SharedLibrary,
    items: Target[],
    private readonly retirements: Retirements,
    private readonly remote: boolean,
  ) {
    this.#targets = new LinkTargets(library);
    this.#paths = new Set(items.map(({ path }) => path));
    // Asking the index for each name would take as long as all the rest.
    this.#files = changedFiles({ named: () => [], exists: existsSync }, undefined, items);
  }

  async problemsOf(item: OpenItem): Promise<Problem[]> {
    const problems: Problem[] = [];
    const { text, content, parsed, references } = item;
    const source = { text, content, definition: parsed.definition };
    for (const link of await outsideComments(references.filter(isLink), source)) {
      if (this.#isPlainlyAlive(item, link)) continue;
      const target = resolveLink(this.library, this.#files, item, link)?.target;
      const isSuccession = relates(link, SUPERSEDES) || relates(link, SUPERSEDED_BY);
      const problem = target
        ? !isSuccession && relianceOn(this.retirements, item, target)
        : // What was superseded may have been deleted since.
          !relates(link, SUPERSEDES) && (await this.#unresolved(item, link));
      if (problem) problems.push({ ...problem, ...whereIs(item, link) });
    }
    return problems;
  }

  /** The dead Markdown links in the other pages of an item that is a folder. */
  async problemsInPages(item: OpenItem): Promise<{ path: string; problem: Problem }[]> {
    const { library } = this;
    const found: { path: string; problem: Problem }[] = [];
    for (const name of item.files?.filter(isMarkdown) ?? []) {
      const path = join(dirname(item.path), name);
      const text = attempt(() => decodeStored(readInSpace(library, item.space, path).bytes)) ?? "";
      const page = { ...item, path, text };
      const links = (await referencesInMarkdown(text, text)).filter(
        ({ syntax }) => syntax === "url",
      );
      for (const link of await outsideComments(links, { text, content: text })) {
        if (this.#targets.missing(page, link) && !resolveLink(library, this.#files, page, link))
          found.push({ path, problem: { ...missingFile(link), ...whereIs(page, link) } });
      }
    }
    return found;
  }

  /** Most links give an item's very path or name. Which of several they mean matters only if one is retired. */
  #isPlainlyAlive(item: OpenItem, link: Reference): boolean {
    const { syntax, target, type } = link;
    const path = directPath(item, link);
    if (path) return this.#paths.has(path) && !this.retirements.has(path);
    const named = syntax === "url" || type || /[./]/.test(target) ? [] : this.#files.named(target);
    return named.length > 0 && !named.some((each) => this.retirements.has(each.path));
  }

  async #unresolved(item: OpenItem, link: Reference): Promise<Problem | undefined> {
    const { target, syntax, type } = link;
    // A name in a header, as under `used_by`, may be that of an item of another type.
    const others = syntax === "name" && !type ? [target, refOf(target).id] : [];
    if (others.some((name) => this.#files.named(name).length > 0)) return undefined;
    const missing = this.#targets.missing(item, link);
    if (!missing) return undefined;
    if (missing === "file") return missingFile(link);
    const id = nameIn(target);
    if (this.remote && syntax !== "url" && (await this.#isPublished(type ?? item.type, id)))
      return undefined;
    const namesake = this.#files.named(id).find((other) => foldCase(other.id) === foldCase(id));
    return {
      kind: "dead_link",
      message: `It links to ${quoted(target)}, and there is no such item.`,
      hint: namesake
        ? `Correct the path: an item of that name is at ${namesake.path}.`
        : "Correct or remove the link; or create, restore or load that item.",
    };
  }

  async #isPublished(type: string, id: string): Promise<boolean> {
    const { registry, notices } = this.library;
    const found = await registry
      .queryWithTimeout((backend) => backend.find({ type, id }))
      .catch(
        () => void notices.add("The registry did not answer, so links into it count as dead."),
      );
    return !!found?.versions.some(({ state }) => state === "active");
  }
}

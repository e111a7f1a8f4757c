// What to make of a link that leads to no item.
import { existsSync } from "node:fs";
import { basename, dirname, extname, join } from "node:path";
import { filesBelow, isWithin } from "@kiwi/store";
import { foldCase } from "@kiwi/util";
import type { Space } from "../../contract/item.js";
import { rootsOf } from "../../library/layout.js";
import { type Library, spaceNamed } from "../../library/library.js";
import { isMarkdown, looksLikeItem, type Reference } from "../../library/linking/references.js";
import { basesOf, isRelative } from "../../library/linking/resolver.js";
import { neverTravels } from "../../library/local-only.js";
import type { OpenItem } from "../../library/parse.js";

/** A template's gap, or an example such as `path/to/file`. */
const PLACEHOLDER = /[{}<>$*…]|\.{3}|(?:^|\/)path\/to\//;
/** A web or mail address without its scheme, or a place in the reader's home folder. */
const ELSEWHERE = /^(?:~|www\.|[^/]+@[^/]+$|[\w.-]+\.(?:com|org|net|io|dev|gov|edu)(?:\/|$))/i;
const LINE_NUMBER = /(?::\d+(?:-\d+)?){1,2}$/;

/** Git and macOS may each have the other Unicode form of a name. */
const exists = (path: string): boolean =>
  [...new Set([path, path.normalize("NFC"), path.normalize("NFD")])].some(existsSync);

export class LinkTargets {
  readonly #names = new Map<string, Set<string>>();

  constructor(private readonly library: Library) {}

  /** What is missing, if anything is. Nothing is, where the link may be meant for another place. */
  missing(item: OpenItem, link: Reference): "item" | "file" | undefined {
    const { syntax, key } = link;
    const target = link.target.replaceAll("\\", "/").replace(LINE_NUMBER, "");
    if (PLACEHOLDER.test(target) || ELSEWHERE.test(target)) return undefined;
    // Under a key such as `references`, people also cite books.
    if (syntax === "name" && key !== "links" && /\s/.test(target)) return undefined;
    if (syntax !== "url" && !looksLikeItem(link)) return undefined;
    if (this.#leadsToFile(item, target)) return undefined;
    return syntax === "url" ? this.#missingPath(item, target) : "item";
  }

  /** Agents write paths from the project's top, and Obsidian finds a bare name in any folder. */
  #leadsToFile(item: OpenItem, target: string): boolean {
    const forms = [target, `${target}.md`];
    const starts = [dirname(item.path), ...(isRelative(target) ? [] : basesOf(this.library, item))];
    const { projectPath } = this.library.call;
    if (projectPath && !target.startsWith("..")) starts.push(projectPath);
    if (starts.some((start) => forms.some((form) => exists(join(start, form))))) return true;
    const isOwn = (file: string): boolean =>
      forms.some((form) => foldCase(`/${file}`).endsWith(foldCase(`/${form}`)));
    if (item.files?.some(isOwn)) return true;
    const isAttachment = extname(target) !== "" && !isMarkdown(target) && !target.includes("/");
    return isAttachment && this.#namesIn(item.space).has(foldCase(target));
  }

  #missingPath(item: OpenItem, target: string): "item" | "file" | undefined {
    const { space, path, files } = item;
    const [top = ""] = target.split("/").filter(Boolean);
    const { projectPath } = space;
    const isFromTop = !!projectPath && !isRelative(target) && exists(join(projectPath, top));
    // It may be a path on a web site.
    if (target.startsWith("/")) return isFromTop ? "file" : undefined;
    const direct = join(dirname(path), target);
    const isWord = !target.includes("/") && extname(target) === "";
    // No clone has a `.env`, or what lies outside the project.
    if (isWord || !isWithin(projectPath ?? space.root, direct)) return undefined;
    if (target.split("/").some((name) => !/^\.{0,2}$/.test(name) && neverTravels(name)))
      return undefined;
    if (isFromTop || (files && isWithin(dirname(path), direct))) return "file";
    const roots = this.library.handlers.all.flatMap((handler) => rootsOf(handler.files, space));
    if (isMarkdown(direct) && roots.some((root) => isWithin(root, direct))) return "item";
    // The user's own items are read in many projects, and may mean a file of any.
    return projectPath || isRelative(target) ? "file" : undefined;
  }

  #namesIn({ name, root }: Space): Set<string> {
    const { boundary } = spaceNamed(this.library, name);
    const names =
      this.#names.get(root) ??
      new Set(filesBelow(root, boundary).files.map((path) => foldCase(basename(path))));
    this.#names.set(root, names);
    return names;
  }
}

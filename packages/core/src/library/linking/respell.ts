import { basename, dirname, posix, relative } from "node:path";
import { foldCase } from "@kiwi/util";
import { encodeTarget } from "../../formats/link-syntax.js";
import { toPosix } from "../layout.js";
import type { Library } from "../library.js";
import type { Reference } from "./references.js";
import {
  basesOf,
  type Files,
  type Form,
  formsOf,
  type Holder,
  isRelative,
  type Match,
  resolveLink,
  type Target,
} from "./resolver.js";

/** The way from a holder to `path`, with a leading `./` where the link had or needs one. */
export function relativeTarget(from: Holder, link: Reference, path: string): string {
  const way = toPosix(relative(dirname(from.path), path)) || ".";
  const isDotted = link.syntax !== "url" || link.target.startsWith("./");
  const end = link.target.endsWith("/") ? "/" : "";
  return (isDotted && !isRelative(way) ? `./${way}` : way) + end;
}

/** The targets that may lead to `to`, those most like the link first. */
function candidates(
  library: Library,
  from: Holder,
  link: Reference,
  was: Match,
  to: Target,
): string[] {
  const bases = basesOf(library, to);
  const forms = formsOf(library, to);
  const depth = link.target.split("/").filter(Boolean).length;
  const inForm = (form: Form): string[] => {
    const path = forms[form];
    if (!path) return [];
    const below = bases.map((base) => posix.relative(base, path));
    const parts = below[0]?.split("/") ?? [];
    const ends = parts.map((_, at) => parts.slice(-at - 1).join("/"));
    const way = relativeTarget(from, link, path);
    const rooted = (link.target.startsWith("/") ? "/" : "") + below[was.base ?? 0];
    // An id with a type is also read by those who know nothing of its holder's place.
    if (link.type) return depth > 1 ? [below[0] ?? "", to.id] : [to.id];
    return [
      ...{ relative: [way], rooted: [rooted], name: [] }[was.by],
      ...ends.slice(depth - 1),
      ...ends.toReversed(),
      ...below.slice(1),
      way,
    ];
  };
  return [...inForm(was.form), ...inForm("file")];
}

/** People write `[[Pests/Slugs]]` for `pests/slugs.md`. */
function inCaseOf(link: Reference, target: string): string {
  const spelt = new Map(link.target.split("/").map((name) => [foldCase(name), name]));
  return target
    .split("/")
    .map((name) => spelt.get(foldCase(name)) ?? name)
    .join("/");
}

/**
 * How a link that led to `was` has to be written for it to lead to `to` among `files`: as it is, if
 * that will do, and else in the same manner. Returns nothing if no spelling leads there.
 */
export function respell(
  library: Library,
  files: Files,
  { from, link, was, to }: { from: Holder; link: Reference; was: Match; to: Target },
): string | undefined {
  const leadsThere = (target: string, by?: Match["by"]): boolean => {
    const match = resolveLink(library, files, from, { ...link, target });
    return match?.target.path === to.path && (!by || match.by === by);
  };
  // To a viewer, a path that only a search by name would find is dead, and so is one in another case.
  const manner = link.syntax === "url" && was.by !== "name" ? was.by : undefined;
  const differInCase = (a: string, b: string): boolean => a !== b && foldCase(a) === foldCase(b);
  const isRecased =
    (differInCase(was.target.path, to.path) ||
      (!!manner && differInCase(basename(was.target.path), basename(to.path)))) &&
    !to.aliases.map(foldCase).includes(foldCase(link.target));
  if (!isRecased && leadsThere(link.target, manner)) return link.raw;
  for (const candidate of candidates(library, from, link, was, to)) {
    const options = isRecased || manner ? [candidate] : [inCaseOf(link, candidate), candidate];
    const target = options.find((option) => leadsThere(option));
    const raw = target && encodeTarget(target, link);
    if (raw) return raw;
  }
  return undefined;
}

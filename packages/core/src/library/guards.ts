import { readFileSync } from "node:fs";
import { dirname, extname } from "node:path";
import { isWithin } from "@kiwi/store";
import { shellWords } from "@kiwi/util";
import type { Terms } from "../contract/call.js";
import type { Rights, Standing, Subject, Uses } from "../contract/guard.js";
import type { Item } from "../contract/item.js";
import { isInLibFolder } from "./companions.js";
import { companionsOf, filesOf } from "./files.js";
import { type Library, spaceNamed } from "./library.js";
import { isLocked } from "./lockfile.js";
import {
  fromRegistryAmong,
  hasArrivals,
  isInstalled,
  originOf,
  originOfSource,
  sourceIn,
} from "./origins.js";
import type { OpenItem } from "./parse.js";
import { type SourceCode, sourceCodeOf } from "./source-code.js";

const sourceCodes = new WeakMap<Subject, Promise<SourceCode>>();
const knownRights = new WeakMap<Subject, Promise<Rights>>();

function sourceCode(library: Library, item: Item, subject: Subject): Promise<SourceCode> {
  const found = sourceCodes.get(subject) ?? sourceCodeOf(library, item, subject);
  sourceCodes.set(subject, found);
  return found;
}

async function borrowedBy(library: Library, item: Item): Promise<string[]> {
  // Every run of the user's own code asks, and most have never installed a helper.
  if (!library.handlers.get(item.type).companions || !hasArrivals(library, item.space)) return [];
  const others = (await filesOf(library, item)).slice(1);
  if (others.length === 0) return [];
  return (await fromRegistryAmong(library, item.space, others)).map(({ path }) => path);
}

async function usesOf(library: Library, item: Item): Promise<Uses> {
  const uses = await library.handlers.get(item.type).uses?.(item, library.call);
  const companions = uses?.code?.length ? await companionsOf(library, item) : [];
  const travels = (path: string): boolean =>
    companions.some(({ source, isDependency }) => source === path && !isDependency);
  const code = (uses?.code ?? []).filter((path) => !travels(path));
  return { variables: [], executors: [], setup: [], ...uses, code };
}

/** A built-in that is called by its own name serves the project, if there is one. */
function standingOf({ call }: Library, { space }: Item, from?: string): Standing {
  if (isInstalled(from)) return "installed";
  const isProjects = space.name === "builtin" ? call.projectPath : space.name === "project";
  return isProjects ? "project" : "own";
}

/** `from` is the item's origin, where the caller knows it. */
export async function subjectOf(library: Library, item: Item, from?: string): Promise<Subject> {
  const subject = library.subjects.get(item) ?? (await describe(library, item, from));
  library.subjects.set(item, subject);
  return subject;
}

async function describe(library: Library, item: Item, known?: string): Promise<Subject> {
  const { type, id, space, path, parsed, fromSource } = item as OpenItem;
  const from = fromSource
    ? originOfSource(fromSource.from)
    : (known ?? (await originOf(library, space, item)).from);
  const installedFrom = sourceIn(from);
  const { projectPath } = space;
  // The check, the permit and the sandbox each ask, and the answer means parsing the item's imports.
  let uses: Promise<Uses> | undefined;
  const local = projectPath ? ["--project", projectPath] : ["--source", space.name];
  const place = fromSource ? ["--from", fromSource.from] : local;
  const subject: Subject = {
    type,
    id,
    space: space.name,
    standing: standingOf(library, item, from),
    projectPath,
    path,
    origin: isInstalled(from) ? (installedFrom ?? from) : (parsed.origin ?? from),
    installedFrom,
    overrides: parsed.overrides,
    approveCommand: shellWords(["kiwi", "approve", type, id, ...place]),
    files: () => filesOf(library, item),
    borrowed: () => borrowedBy(library, item),
    uses() {
      uses ??= usesOf(library, item);
      return uses;
    },
    sourceCode: async () => [...(await sourceCode(library, item, subject)).used.keys()],
  };
  return subject;
}

/** What an item may read outside the project. Naming a script of the user's does not open it. */
async function placesOf(library: Library, item: Item, subject: Subject): Promise<string[]> {
  const { code, executors } = await subject.uses();
  const isOwn = subject.standing === "own";
  const places = [item.files ? dirname(item.path) : item.path, ...executors];
  const user = spaceNamed(library, "user");
  places.push(...(await subject.sourceCode()));
  for (const path of code) {
    if (isOwn || (await isLocked(library, user, readFileSync(path)))) places.push(path);
  }
  const { files: layout } = library.handlers.get(item.type);
  for (const { source, path } of await companionsOf(library, item)) {
    const isSharedModule =
      isInLibFolder(layout, path) && extname(path) === layout.modules?.extension;
    const isOpen = isOwn || !layout.modules || isSharedModule || !isWithin(user.root, source);
    const file = { path, bytes: readFileSync(source) };
    if (isOpen || (await fromRegistryAmong(library, user, [file]))[0]) places.push(source);
  }
  return places;
}

/** Where the code of a run is from: repositories or folders, else `registry` or the item's space. */
async function sourcesOf(library: Library, item: Item): Promise<string[]> {
  const subject = await subjectOf(library, item);
  if (subject.installedFrom) return [subject.installedFrom];
  if (subject.space === "builtin") return [subject.space];
  const { used } = await sourceCode(library, item, subject);
  if (used.size > 0) return [...used.values()];
  return [subject.standing === "installed" ? "registry" : subject.space];
}

/** As they were first found in this call, whatever the run has done to the files since. */
export async function rightsOf(library: Library, item: Item): Promise<Rights> {
  const subject = await subjectOf(library, item);
  const rights = knownRights.get(subject) ?? strictestTerms(library, item, subject);
  knownRights.set(subject, rights);
  return rights;
}

export const termsOf = async (library: Library, item: Item): Promise<Terms> => ({
  type: item.type,
  id: item.id,
  space: item.space.name,
  rights: await rightsOf(library, item),
  sources: await sourcesOf(library, item),
});

/** With no guard, nobody can have approved anything. */
async function strictestTerms(library: Library, item: Item, subject: Subject): Promise<Rights> {
  const { standing, approveCommand } = subject;
  const rights: Rights = { standing, approveCommand, variables: [] };
  if (subject.space === "builtin") return rights;
  const { used, hidden } = await sourceCode(library, item, subject);
  if (hidden[0]) rights.hidden = hidden;
  if (standing === "own" && used.size === 0) return rights;
  for (const guard of library.guards) {
    const { variables = [], confinement } = (await guard.permit?.(subject)) ?? {};
    rights.variables.push(...variables);
    if (!confinement) continue;
    const network = confinement.network && rights.confinement?.network !== false;
    rights.confinement = { network, files: await placesOf(library, item, subject) };
  }
  const [first] = used;
  if (first && rights.confinement && !subject.installedFrom) {
    // The stranger's code would get whatever the process does.
    rights.standing = "installed";
    library.notices.add(
      `It uses ${first[0]} from ${first[1]}, so it runs confined and gets secrets as an installed item does. The user can lift that with: ${approveCommand} --unconfined`,
    );
  }
  return rights;
}

/** Whether text that came from the registry, such as a description, may be shown. */
export async function mayShow(library: Library, text: string): Promise<boolean> {
  for (const guard of library.guards) {
    if ((await guard.mayShow?.(text)) === false) return false;
  }
  return true;
}

export async function authorize(library: Library, item: Item, use: "read" | "run"): Promise<void> {
  const { guards } = library;
  if (guards.length === 0 || item.space.name === "builtin") return;
  const subject = await subjectOf(library, item);
  for (const guard of guards) await guard.check(subject, use);
}

/** For an item that nobody asked for, which is left out in silence if a guard refuses it. */
export const isReadable = (library: Library, item: Item): Promise<boolean> =>
  authorize(library, item, "read").then(
    () => true,
    () => false,
  );

// The files that code needs from around itself, as far as its text tells.
import { existsSync, statSync } from "node:fs";
import { basename, dirname, extname, join, relative, resolve, sep } from "node:path";
import type { Call, Companion, Obstacle, Space } from "@kiwi/core/plugin";
import { filesBelow, isWithin, namesIn } from "@kiwi/store";
import { attempt, isStandardModule } from "@kiwi/util";
import { packageKey } from "../imports/local-names.js";
import type { NeedsRequest } from "../types.js";
import { importFolders } from "./lib-modules.js";
import {
  importedPackages,
  knowsOwnPlace,
  levelsClimbed,
  type NamedPath,
  namedPaths,
} from "./named-paths.js";
import { CODE, importsAndQuoted, isFile, isPython, textOf } from "./uses.js";

const NODE_ENDINGS = [".js", ".cjs", ".mjs", ".json", ".node", "/index.js", "/package.json"];
const isJavaScript = (path: string): boolean => /\.[cm]?[jt]s$/i.test(path);

/** A file to read, and what it has from the one that led to it. */
interface Reached {
  path: string;
  /** Where its imports are looked for, if Kiwi starts the Python that reads it. */
  modules?: string[];
  /** The folders that a variable in it may stand for. */
  places: string[];
  isFixed?: boolean;
  isNamesake?: boolean;
}

/** The folders of a package. `lib` is one package, made of that folder in every space. */
function partsOf(folder: string, folders: string[]): string[] {
  const isLib = folders.some((root) => join(root, "lib") === folder);
  return isLib ? folders.map((root) => join(root, "lib")) : [folder];
}

/** The files that Python would load, each from the first folder that has it. */
function modulesOf(
  path: string,
  text: string,
  folders: string[],
  packages: string[],
): { module: string; base: string }[] {
  return importsAndQuoted(text).flatMap(({ module, names }) => {
    const level = module.search(/[^.]|$/);
    const parts = module.split(".").filter(Boolean);
    const [top = ""] = parts;
    // A file never hides Kiwi's module, a standard one or a package.
    const isTaken = top === "kiwi" || isStandardModule(top) || packages.includes(packageKey(top));
    if (level === 0 && isTaken) return [];
    const bases = level > 0 ? partsOf(resolve(path, "../".repeat(level)), folders) : folders;
    const wanted = [
      ...parts.map((_, at) => parts.slice(0, at + 1)),
      ...names.map((name) => [...parts, name]),
    ];
    return wanted.flatMap((each) => {
      const forms = bases.flatMap((base) =>
        [join(base, ...each, "__init__.py"), `${join(base, ...each)}.py`].map((module) => ({
          module,
          base,
        })),
      );
      return forms.find(({ module }) => isFile(module)) ?? [];
    });
  });
}

/** The files that a path stands for: one, those that fit its `*`, or all in its folder. */
function filesAt(target: string, { isBuilt }: NamedPath, from: string, space: Space): string[] {
  if (isFile(target)) return [target];
  if (!isBuilt) return [];
  const [start = "", end] = basename(target).split("*");
  const folder = end === undefined ? target : dirname(target);
  if (start || end) {
    const completed = isJavaScript(from) ? NODE_ENDINGS.map((ending) => target + ending) : [];
    const found = completed.find(isFile);
    if (found) return [resolve(found)];
  }
  if (!isWithin(space.root, folder) || !attempt(() => statSync(folder))?.isDirectory()) return [];
  if (end !== undefined && (start || end)) {
    const fitting = namesIn(folder).filter((name) => name.startsWith(start) && name.endsWith(end));
    return fitting.map((name) => join(folder, name)).filter(isFile);
  }
  // Its own folder, or one above, is only where it stands.
  if (isWithin(folder, from)) return [];
  const isTools = (name: string): boolean => /^(\.git|\.venv|node_modules|__pycache__)$/.test(name);
  return filesBelow(folder, undefined, isTools).files;
}

/** The installed packages that it finds within its space, and would not find elsewhere. */
function nodePackagesOf(path: string, text: string, space: Space): string[] {
  const folders: string[] = [];
  for (let at = dirname(path); isWithin(space.root, at); at = dirname(at)) folders.push(at);
  return importedPackages(text).flatMap(
    (name) => folders.map((at) => join(at, "node_modules", name)).find(existsSync) ?? [],
  );
}

export function needsOf(
  call: Call,
  request: NeedsRequest,
): { companions: Companion[]; obstacles: Obstacle[] } {
  const { space, role, paths, bundle, also = [], depends = [] } = request;
  const packages = (request.packages ?? []).map((it) => packageKey(/^[\w.-]*/.exec(it)?.[0] ?? ""));
  const user = call.space("user");
  const folders = role === "tool" ? ["tools", "scripts"] : ["scripts"];
  const declared = depends.map((need) => need.replace(/@.*/, "").trim());
  const companions: Companion[] = [];
  const obstacles: Obstacle[] = [];
  const modulesFor = (path: string): string[] =>
    importFolders(call, { path, space, role, bundle }).map((folder) => folder.path);
  const queue: Reached[] = paths.map((path) => ({ path, places: [], modules: modulesFor(path) }));
  const seen = new Set(paths);

  function objection(source: string, owner: Space, place: string[]): string | undefined {
    if (!call.mayRead(owner, source)) return "it is a link that leaves the project";
    if (bundle) return "it lies outside the skill's folder";
    if (!folders.includes(place[0] ?? "")) return `it lies outside ${folders.join("/ and ")}/`;
    if (place.includes("node_modules")) return "it is part of an installed package";
    const isLarge = statSync(source).size > call.limits.item_bytes;
    return isLarge ? "it is over the limit item_bytes" : undefined;
  }

  function take(file: Reached): void {
    const { path: source, isFixed, isNamesake } = file;
    // Variables are set on each machine.
    if (seen.has(source) || /^\.env(?!.*(?:example|sample|template)$)/i.test(basename(source)))
      return;
    seen.add(source);
    const name = basename(source, extname(source));
    if (bundle && (isWithin(bundle.folder, source) || declared.includes(`script:${name}`))) return;
    const owner = isWithin(user.root, source) ? user : space;
    const place = relative(owner.root, source).split(sep);
    const reason = objection(source, owner, place);
    if (reason) return void obstacles.push({ source, reason, isFixed });
    const key = `${place[0]?.slice(0, -1)}:${name}`;
    const isDependency = (declared.includes(key) && !place.includes("lib")) || undefined;
    companions.push({ source, path: place.join("/"), isDependency, isFixed, isNamesake });
    if (!isDependency) queue.push(file);
  }

  for (const path of also) take({ path, places: [], modules: modulesFor(path) });
  const roots = [space, user].flatMap(({ root }) => folders.map((name) => join(root, name)));
  for (const reached of queue) {
    const { path, modules, places: inherited } = reached;
    const isCode =
      CODE.test(path) || extname(path) === "" || (!bundle && [...paths, ...also].includes(path));
    const text = isCode ? (attempt(() => textOf(call, path)) ?? "") : "";
    if (!text || text.includes("\0")) continue;
    const places = [...new Set([...(knowsOwnPlace(text) ? [dirname(path)] : []), ...inherited])];
    if (isPython(path)) {
      for (const { module, base } of modulesOf(path, text, modules ?? [dirname(path)], packages)) {
        const isFixed = reached.isFixed || (modules && roots.includes(base)) || undefined;
        take({ path: module, modules, places: [], isFixed });
      }
    }
    for (const source of isJavaScript(path) ? nodePackagesOf(path, text, space) : []) {
      obstacles.push({ source, reason: "it is an installed package" });
    }
    const isShell = !isPython(path) && !isJavaScript(path);
    // Further up lies the project, whose files are not the item's.
    const above = levelsClimbed(text)
      .map((levels) => resolve(dirname(path), "../".repeat(levels)))
      .filter((folder) => roots.some((root) => isWithin(root, folder)));
    for (const named of namedPaths(text, basename(path), isShell)) {
      const isFromProject = named.path.startsWith(".ai/");
      const isFixed = reached.isFixed || isFromProject || undefined;
      const isImport = isJavaScript(path) && /^\.\.?\//.test(named.path);
      const isNamesake = (named.isNamesake && paths.includes(path)) || undefined;
      // Kiwi itself puts `lib` on the import path.
      const isAbove = named.isBuilt && named.path !== "lib";
      const own = isImport ? [dirname(path)] : [...places, ...(isAbove ? above : [])];
      for (const base of isFromProject ? [dirname(space.root)] : own) {
        const found = filesAt(resolve(base, named.path), named, path, space);
        // A file that is sourced has the variables of the one that names it.
        for (const file of found)
          take({ path: file, places: isShell ? places : [], isFixed, isNamesake });
      }
    }
  }
  return { companions, obstacles };
}

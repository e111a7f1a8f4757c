// Whoever follows a hint installs what it names, and on a public index any name may be a stranger's.
import { sep } from "node:path";
import type { KiwiErrorOptions } from "@kiwi/core/plugin";
import { ADDED_REQUIREMENTS } from "../python/requirements-file.js";
import type { PythonRun } from "../types.js";
import { findLocal, type Places, packageKey } from "./local-names.js";
import { whyAbsent } from "./standard-modules.js";

type Importer = Pick<PythonRun, "path" | "space" | "module" | "bundle"> & { hidden?: string[] };

// Only for the hint: nothing is installed until the script itself names it.
const PACKAGES = new Map([
  ["bs4", "beautifulsoup4"],
  ["Crypto", "pycryptodome"],
  ["cv2", "opencv-python"],
  ["dateutil", "python-dateutil"],
  ["docx", "python-docx"],
  ["dotenv", "python-dotenv"],
  ["fitz", "pymupdf"],
  ["git", "GitPython"],
  ["jwt", "PyJWT"],
  ["PIL", "pillow"],
  ["pptx", "python-pptx"],
  ["serial", "pyserial"],
  ["sklearn", "scikit-learn"],
  ["yaml", "PyYAML"],
]);

/** The requirement that should have brought a module, by the usual names of packages. */
function declarationOf(top: string, declared: string[]): string | undefined {
  const key = packageKey(top);
  const known = packageKey(PACKAGES.get(top) ?? top);
  const names = [key, known, `py${key}`, `python-${key}`];
  return declared.find((requirement) => {
    const name = packageKey(/^[\w.-]*/.exec(requirement)?.[0] ?? "");
    return names.includes(name.replace(/-(binary|headless)$/, ""));
  });
}

/** What is wrong, where it is not that a package is undeclared. */
function otherCause(call: Places, file: Importer, module: string): string | undefined {
  const [top = module, ...inner] = module.split(".");
  if (top === "lib") {
    return `Add ${module.replaceAll(".", "/")}.py to the scripts folder of its space or of the user's.`;
  }
  if (/^kiwi(_|$)/i.test(top)) {
    return "Write `import kiwi`, which needs nothing installed and has search, load, run, execute, aio and Error. A package of such a name is someone else's.";
  }
  const ending = `${sep}${module.replaceAll(".", sep)}.py`;
  const hidden = file.hidden?.find((path) => path.endsWith(ending));
  if (hidden) {
    return `${hidden} was installed from elsewhere, and may not be the module that is meant. To import that file, list its type:id in __depends__. Otherwise remove it.`;
  }
  const absent = whyAbsent(top);
  const standard = absent && `"${top}" is of the standard library, and is no package. ${absent}`;
  const local = findLocal(call, file, top);
  if (local) {
    const cause = inner.length > 0 ? `has no "${inner.join(".")}"` : "cannot be imported from here";
    const hint = `${local} has that name, but ${cause}. Put the module beside the file, or in scripts/lib of its space and import it from "lib".`;
    return standard ? `${standard} ${hint}` : hint;
  }
  if (standard) return standard;
  const declared = declarationOf(top, file.module.dependencies);
  if (declared) {
    return `"${declared}" is already declared, but brought no such module. Check the import's spelling, and the requirement's version, extras and marker.`;
  }
  if (inner.length > 0) {
    return `"${module.slice(0, module.lastIndexOf("."))}" was found, but has no "${inner.at(-1)}". Check the spelling, and which version or package has that part.`;
  }
  // No package's name starts so.
  if (top.startsWith("_")) {
    return "It is an inner part of Python or of a package, which was built without it or for another system.";
  }
  return undefined;
}

/** `module` ends with the first part of the import that could not be found. */
export function missingModule(call: Places, file: Importer, module: string): KiwiErrorOptions {
  const error = { code: "missing_dependency", details: { module } } as const;
  const hint = otherCause(call, file, module);
  if (hint) return { ...error, message: `The module "${module}" was not found.`, hint };
  if (file.bundle) {
    const { type, id } = file.bundle;
    const parameters = { file: ADDED_REQUIREMENTS, append: PACKAGES.get(module) ?? module };
    const caution =
      /sys\.path/.test(file.module.text) && !PACKAGES.has(module)
        ? "The script adds to sys.path, so this may be its author's module from outside the skill's folder: copy that from the source, since a package of that name is someone else's. Otherwise it is a package. "
        : "";
    return {
      ...error,
      message: `The module "${module}" was not found, and Kiwi installs only what a skill declares.`,
      hint: `${caution}Check the name of its package, add it with execute(${JSON.stringify({ action: "update", type, id, parameters })}), and run it again. The author's files stay as they are.`,
    };
  }
  const listed = [...file.module.dependencies, PACKAGES.get(module) ?? module];
  const lines = `# /// script\n# dependencies = [${listed.map((name) => JSON.stringify(name)).join(", ")}]\n# ///`;
  return {
    ...error,
    message: `The module "${module}" was not found, and Kiwi installs only what a file declares.`,
    hint: `Check the name of its package, and put these lines at the top of the file:\n${lines}`,
  };
}

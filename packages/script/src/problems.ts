import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Call, Item, Problem } from "@kiwi/core/plugin";
import type { PythonModule } from "@kiwi/runner";

/** The `lib` modules that a script always imports, and that are in no place where Python looks. */
export function missingModules(item: Item<PythonModule>, call: Call): Problem[] {
  const { path, space, text, data } = item;
  const wanted = data.imports.filter(({ module, always }) => always && module.startsWith("lib."));
  // A script that changes its import path may find them anywhere.
  if (wanted.length === 0 || text.includes("sys.path")) return [];
  const folders = [
    dirname(path),
    ...[space, call.space("user")].map(({ root }) => join(root, "scripts")),
  ];
  return wanted.flatMap(({ module }): Problem[] => {
    const file = module.replaceAll(".", "/");
    const places = folders.flatMap((folder) => [join(folder, file), join(folder, `${file}.py`)]);
    if (places.some(existsSync)) return [];
    const message = `It imports ${module}, which is not here.`;
    const hint = `Add scripts/${file}.py, or correct the import.`;
    return [{ kind: "missing_dependency", message, hint, near: [module] }];
  });
}

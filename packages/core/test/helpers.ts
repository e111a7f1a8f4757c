import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { directive } from "@kiwi/directive";
import { knowledge } from "@kiwi/knowledge";
import { folderRegistry } from "@kiwi/registry";
import { onTestFinished } from "vitest";
import { testKiwi } from "../src/testing.js";

export const note = (body, fields = {}) =>
  `---\n${Object.entries({ title: "A note", ...fields })
    .map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`)
    .join("")}---\n\n${body}\n`;

export const skill = (name, body = "Do it.") =>
  `---\nname: ${name}\ndescription: The ${name} skill\n---\n\n${body}\n`;

/** A Kiwi with notes, directives and a folder registry, closed when the test ends. */
export async function open(options = {}) {
  const setting = await testKiwi({
    handlers: [directive(), knowledge()],
    registry: (path) => folderRegistry({ path }),
    ...options,
  });
  onTestFinished(setting.close);
  const { kiwi, project_path, root } = setting;
  return {
    ...setting,
    ai: join(project_path, ".ai"),
    registryPath: join(root, "registry"),
    act: (action, id, parameters = {}, type = "knowledge") =>
      kiwi.execute({ action, type, id, parameters }),
    load: (id, more = {}) => kiwi.load({ type: "knowledge", id, ...more }),
    ids: async (query, more = {}) =>
      (await kiwi.search({ query, ...more })).results.map(({ id }) => id),
  };
}

export const text = (path) => readFileSync(path, "utf8");

/** Every file below a folder, with its text. */
export const snapshot = (folder) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => join(entry.parentPath, entry.name))
      .map((path) => [relative(folder, path), readFileSync(path, "latin1")]),
  );

import type { Service } from "./server.js";

/** Some clients show a model only this and the tools' names at first, and cut it at 2 KB. */
export function instructionsFor({ kiwi, readOnly, hasProject }: Service): string {
  const types = kiwi.types.filter((type) => type !== "job").join(", ");
  return [
    `Kiwi is this team's library of workflows, code and knowledge. Its item types: ${types}.`,
    "Search it before you plan a task, write a script or answer a question about the project: someone may have solved it already. A result's signature shows the inputs to run it with.",
    'Use execute with action "run" to follow a directive or run a script or tool, and load to read an item.',
    readOnly
      ? "This server is read-only: it saves nothing and runs no code."
      : 'When you have worked out something worth keeping, save it with action "create", or "update" the item that was wrong. Publish only when asked to.',
    hasProject
      ? "A project is set. Pass project_path only to work in another."
      : "Pass project_path, the absolute path of the project's root, in every call. Without it you see only the user's own and shared items.",
    "A failure has a hint that says what to do next, and help explains any type, action or error code.",
  ].join("\n");
}

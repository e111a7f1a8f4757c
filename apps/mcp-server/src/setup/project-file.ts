import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { KiwiError } from "@kiwi/core/plugin";

/** A file to write in a project. That may be a stranger's clone, whose links could lead anywhere. */
export function projectFile(project: string, relative: string): string {
  if (!existsSync(project) || !statSync(project).isDirectory()) {
    throw new KiwiError({
      code: "invalid_argument",
      message: `The project ${project} is not a folder.`,
      hint: "Give --project a folder that exists.",
    });
  }
  const path = join(project, relative);
  let existing = path;
  while (!existsSync(existing)) existing = dirname(existing);
  const [real, root] = [existing, project].map((each) => join(realpathSync(each), sep)) as [
    string,
    string,
  ];
  if (real.startsWith(root) && !/(^|[\\/])(\.git[\\/]|\.env)/.test(real.slice(root.length)))
    return path;
  throw new KiwiError({
    code: "forbidden",
    message: `${existing} is a link to ${realpathSync(existing)}, where Kiwi does not write for this project.`,
    hint: "Replace the link with a file or folder of the project's own.",
  });
}

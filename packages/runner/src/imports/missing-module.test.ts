import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { withScript } from "../../test/library.js";
import { readPython } from "../python/read.js";
import { missingModule } from "./missing-module.js";

describe.each([false, true])("with dry_run %s, no hint proposes a package", (dry_run) => {
  it("for a name that is local, standard or Kiwi's", async () => {
    const { fails, write, project_path } = await withScript("", {
      project: { "scripts/deep/cousin.py": "" },
      user: { "tools/of_user.py": "" },
    });
    mkdirSync(join(project_path, "src/our-app"), { recursive: true });
    writeFileSync(join(project_path, "settings.py"), "");
    for (const [module, cause] of Object.entries({
      "scripts.parts": join(project_path, ".ai/scripts"),
      cousin: "deep/cousin.py",
      of_user: "tools/of_user.py",
      settings: join(project_path, "settings.py"),
      our_app: "src/our-app",
      "kiwi.tools": "needs nothing installed",
      winreg: "Only Windows",
      urllib2: "Only Python 2",
      _absent: "inner part",
    })) {
      await write("project", "scripts/it.py", `import ${module}`);
      const { code, hint } = await fails("it", { dry_run });
      expect([code, hint]).toEqual(["missing_dependency", expect.stringContaining(cause)]);
      expect(hint).not.toContain("dependencies");
    }
  });
});

it("names the missing part of a module that is there", async () => {
  const { fails } = await withScript("import json.absent");
  expect((await fails("it")).hint).toMatch(/^"json" was found, but has no "absent"/);
});

it("proposes the same package in a dry run as in a run", async () => {
  const { fails } = await withScript("import absent_module.part");
  expect((await fails("it", { dry_run: true })).hint).toContain('dependencies = ["absent_module"]');
});

it.each([
  ["yaml", "\"PyYAML; os_name == 'nt'\" is already declared"],
  ["cv2", '"opencv-python-headless" is already declared'],
  ["in_house", '"In.House[x]>=2" is already declared'],
  ["tomllib", 'requires-python = ">=3.11"'],
  ["distutils", "Python 3.12 removed it"],
  ["_tkinter", "installed without it"],
])("says why %s is missing", async (name, cause) => {
  const { cachePath: userPath } = await withScript("");
  const module = await readPython(
    `DEPENDENCIES = ["PyYAML; os_name == 'nt'", "opencv-python-headless", "In.House[x]>=2"]`,
  );
  const space = { name: "user", root: userPath } as const;
  const file = { path: join(userPath, "it.py"), space, module };
  expect(missingModule({ userPath }, file, name).hint).toContain(cause);
});

import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { WritableSpaceName } from "../contract/item.js";
import type { Kiwi, KiwiOptions } from "../contract/kiwi.js";
import type { RegistryBackend } from "../contract/registry.js";
import { createKiwi } from "../kiwi.js";

type Files = Record<string, string | Uint8Array>;

export interface TestKiwiOptions extends Omit<KiwiOptions, "userPath" | "registry"> {
  userPath?: string;
  /** By their paths in each space. */
  files?: Partial<Record<WritableSpaceName, Files>>;
  /** A back end, or a function that makes one in a folder of its own. */
  registry?: RegistryBackend | ((folder: string) => RegistryBackend);
}

export interface TestKiwi {
  /** Its default project is `project_path`. */
  kiwi: Kiwi;
  project_path: string;
  userPath: string;
  cachePath: string;
  /** The temporary folder that holds all of these. */
  root: string;
  /** Saves a file as another program would, and returns its absolute path. */
  write(space: WritableSpaceName, path: string, content: string | Uint8Array): string;
  /** Closes Kiwi and removes the folder. */
  close(): Promise<void>;
}

/** A Kiwi whose project, user space and cache are in a new temporary folder. */
export async function testKiwi({
  files = {},
  registry,
  ...options
}: TestKiwiOptions): Promise<TestKiwi> {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "kiwi-test-")));
  const project_path = join(root, "project");
  const { userPath = join(root, "home", ".ai"), cachePath = join(root, "cache") } = options;
  mkdirSync(project_path);

  const write: TestKiwi["write"] = (space, path, content) => {
    const file = join(space === "user" ? userPath : join(project_path, ".ai"), path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
    return file;
  };
  for (const space of ["project", "user"] as const) {
    for (const [path, content] of Object.entries(files[space] ?? {})) write(space, path, content);
  }
  const kiwi = createKiwi({
    projectPath: project_path,
    ...options,
    userPath,
    cachePath,
    registry: typeof registry === "function" ? registry(join(root, "registry")) : registry,
  });
  const close = async (): Promise<void> => {
    await kiwi.close();
    rmSync(root, { recursive: true, force: true, maxRetries: 3 });
  };
  return { kiwi, project_path, userPath, cachePath, root, write, close };
}

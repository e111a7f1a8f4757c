import { homedir } from "node:os";
import { join, resolve } from "node:path";

/** An absolute path. Clients start servers without a shell, so `~` arrives unexpanded. */
export const absolutePath = (path: string, base = "."): string =>
  resolve(base, /^~($|[\\/])/.test(path) ? join(homedir(), path.slice(1)) : path);

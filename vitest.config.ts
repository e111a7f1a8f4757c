import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const source = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  resolve: {
    alias: [
      { find: /^@kiwi\/core\/(\w+)$/, replacement: source("packages/core/src/$1.ts") },
      { find: /^@kiwi\/([\w-]+)$/, replacement: source("packages/$1/src/index.ts") },
    ],
  },
  test: {
    include: ["{packages,apps}/*/{src,test}/**/*.test.ts", "test/**/*.test.ts"],
    // Deadlines only catch hangs; speed is measured in bench/.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
  },
});

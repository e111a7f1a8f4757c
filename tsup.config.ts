import { readdirSync } from "node:fs";
import { defineConfig } from "tsup";

// Shared by every package, and run in that package's folder.
const isEntry = (name: string): boolean => /^(index|plugin|testing|.+-worker)\.ts$/.test(name);

export default defineConfig({
  entry: readdirSync("src")
    .filter(isEntry)
    .map((name) => `src/${name}`),
  format: "esm",
  target: "node20",
  clean: true,
  silent: true,
  // `node:sqlite` exists only with its prefix.
  removeNodeProtocol: false,
});

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import { fuzzing, textOf } from "../../../../../test/fuzzing.js";
import { temporaryFolder } from "../../../../../test/helpers/temporary-folder.js";
import { pipSources } from "./pip.js";

const PIECES = [
  ..."\n\n\r\t =:#;[]é",
  "[global]\n",
  "[install]\n",
  "index-url",
  "find_links",
  "no-index",
  "yes",
  "a",
];

it("reads any pip.conf or names the file, and takes the index that it ends with", () => {
  const HOME = temporaryFolder();
  const PIP_CONFIG_FILE = join(HOME, "pip.conf");
  const index = "https://index.example/simple";
  fc.assert(
    fc.property(textOf(PIECES, 15), (noise) => {
      writeFileSync(PIP_CONFIG_FILE, `[global]\n${noise}\n[install]\nindex-url = ${index}\n`);
      let read: string;
      try {
        read = JSON.stringify(pipSources({ HOME, PIP_CONFIG_FILE }));
      } catch (error) {
        return void expect(error.message).toContain(PIP_CONFIG_FILE);
      }
      expect(read).toContain(`"${index}"`);
    }),
    fuzzing(),
  );
});

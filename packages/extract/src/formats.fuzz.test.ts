import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { DEFAULT_LIMITS } from "@kiwi/core";
import fc from "fast-check";
import { expect, it, onTestFinished } from "vitest";
import { fuzzing } from "../../../test/fuzzing.js";
import { fixtureBytes, temporaryFolder } from "../test/files.js";
import { eml, notebook } from "../test/made-formats.js";
import { Extractor } from "./extractor.js";

it.each([
  ...["order.doc", "order.rtf"].map((name) => [name, fixtureBytes(name)] as const),
  ["a.eml", Buffer.from(eml("Leek", { "a.csv": "a,b" }))],
  [
    "a.ipynb",
    Buffer.from(notebook([{ cell_type: "code", source: ["a"], outputs: [{ text: "b" }] }])),
  ],
])("reads or refuses %s with any bytes changed", async (name, sound) => {
  const path = join(temporaryFolder(), name);
  // In a process of its own, since native code aborts on some of them.
  const extractor = new Extractor();
  onTestFinished(() => extractor.close());
  const options = { signal: new AbortController().signal, progress() {} };
  const changes = fc.array(fc.tuple(fc.nat(sound.length - 1), fc.nat(255)), { minLength: 1 });

  await fc.assert(
    fc.asyncProperty(changes, async (bytes) => {
      const file = Buffer.from(sound);
      for (const [at, value] of bytes) file[at] = value;
      writeFileSync(path, file);

      const {
        text,
        code,
        message = "",
      } = await extractor
        .extract({ path, ocr: "auto", limits: DEFAULT_LIMITS }, options)
        .catch((error) => error);

      // A reader that trips over its own feet would be reported as a corrupt file.
      expect(message).not.toMatch(/Cannot (read|set) propert|is not (a function|iterable)/);
      expect(text ? "read" : code).toMatch(/^(read|invalid_item|unsupported|too_large)$/);
    }),
    fuzzing(20),
  );
});

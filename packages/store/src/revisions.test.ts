import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { temporaryFolder } from "../../../test/helpers/temporary-folder.js";
import {
  encodeRevision,
  newRevisionName,
  pruneRevisions,
  readRevision,
  revisionsIn,
} from "./revisions.js";

const files = [
  { path: "a.md", bytes: Buffer.from("one\n") },
  { path: "new.md", after: "abc" },
  { path: "b.png", bytes: Buffer.from([0, 255, 10]), mode: 0o600 },
];

it("gives back every file's bytes, and nothing of a revision that was cut short", () => {
  const [folder, name] = [temporaryFolder(), newRevisionName([])];
  const bytes = encodeRevision({ action: "update" }, files);
  writeFileSync(join(folder, name), bytes);
  expect(readRevision(folder, name)).toEqual({
    revision: name,
    about: { action: "update" },
    files,
  });
  writeFileSync(join(folder, name), bytes.subarray(0, -1));
  expect(readRevision(folder, name)).toBeUndefined();
});

it("names a revision after the last one even if the clock was set back", () => {
  const future = "29990101T000000000-ffff";
  expect(newRevisionName([future]) > future).toBe(true);
});

it("keeps revisions for 30 days", () => {
  const folder = temporaryFolder();
  const [young, old] = [29, 31].map((days) => {
    const time = new Date(Date.now() - days * 86_400_000).toISOString();
    return `${time.replace(/[-:.Z]/g, "")}-0000`;
  });
  for (const name of [young, old]) writeFileSync(join(folder, name), "");
  pruneRevisions(folder);
  expect(revisionsIn(folder)).toEqual([young]);
});

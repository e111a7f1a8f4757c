import { spawnSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, it } from "vitest";
import { temporaryFolder } from "../../../test/helpers/temporary-folder.js";
import { acquireLock, withLock } from "./lock.js";
import { newOwnerName } from "./owner.js";

function lockHeldBy(owner) {
  const path = join(temporaryFolder(), "lock");
  mkdirSync(path);
  writeFileSync(join(path, owner), "");
  return path;
}

it("lets one holder in at a time, and leaves nothing behind", async () => {
  const path = join(temporaryFolder(), "lock");
  let count = 0;
  const increment = async () => {
    const seen = count;
    await sleep(1);
    count = seen + 1;
  };
  await Promise.all(Array.from({ length: 30 }, () => withLock(path, increment)));
  expect(count).toBe(30);
  expect(existsSync(path)).toBe(false);
});

it("takes a dead process's lock without waiting", async () => {
  const { pid } = spawnSync(process.execPath, ["-e", ""]);
  const path = lockHeldBy(newOwnerName().replace(/^\d+/, String(pid)));
  expect(await withLock(path, () => "held", { timeoutMs: 0 })).toBe("held");
});

it("takes another machine's lock only once that has gone silent", async () => {
  const owner = "4242-00000000-1-00000000";
  const path = lockHeldBy(owner);
  await expect(acquireLock(path, { timeoutMs: 20 })).rejects.toThrow(/process 4242/);
  utimesSync(join(path, owner), new Date(0), new Date(0));
  expect(await withLock(path, () => "held")).toBe("held");
});

it("stops waiting when it is told to", async () => {
  const path = lockHeldBy(newOwnerName());
  await expect(acquireLock(path, { signal: AbortSignal.timeout(10) })).rejects.toThrow(/abort/);
});

it("does not write through a link that has the lock's name", async () => {
  const [folder, elsewhere] = [temporaryFolder(), temporaryFolder()];
  symlinkSync(elsewhere, join(folder, "lock"));
  expect(await withLock(join(folder, "lock"), () => readdirSync(elsewhere))).toEqual([]);
});

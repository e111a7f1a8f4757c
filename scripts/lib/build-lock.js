import {
  mkdirSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

// After a restart, a dead owner's process id may be another program's.
const LONGEST_BUILD_MS = 15 * 60 * 1000;

/**
 * Lets one process build while the others wait. The lock is a folder that holds a file named
 * after its owner, so that removing a dead owner's file can never release a live owner's lock.
 */
export async function withBuildLock(folder, work) {
  const lock = join(folder, "lock");
  const claim = join(folder, `claim-${process.pid}`);
  mkdirSync(claim, { recursive: true });
  writeFileSync(join(claim, String(process.pid)), "");
  while (!tryRename(claim, lock)) {
    release(lock, (pid, age) => pid === process.pid || !isAlive(pid) || age > LONGEST_BUILD_MS);
    await sleep(100);
  }
  try {
    work();
  } finally {
    release(lock, (pid) => pid === process.pid);
  }
}

function tryRename(from, to) {
  try {
    renameSync(from, to);
    return true;
  } catch (error) {
    if (["ENOTEMPTY", "EEXIST", "EPERM"].includes(error.code)) return false;
    throw error;
  }
}

function release(lock, isDone) {
  try {
    for (const owner of readdirSync(lock)) {
      const file = join(lock, owner);
      if (isDone(Number(owner), Date.now() - statSync(file).mtimeMs)) rmSync(file);
    }
    rmdirSync(lock);
  } catch {
    // Someone else holds it, or has just released it.
  }
}

function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return error.code === "EPERM";
  }
}

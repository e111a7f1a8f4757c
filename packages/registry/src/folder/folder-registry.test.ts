import { execFileSync } from "node:child_process";
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { registryConformance, sampleRelease } from "@kiwi/core/testing";
import { describe, expect, it } from "vitest";
import { idsIn, note, temporaryFolder } from "../../test/helpers.js";
import { folderRegistry } from "../index.js";

function fresh() {
  const path = join(temporaryFolder(), "registry");
  return { path, registry: folderRegistry({ path }), notes: join(path, "releases/knowledge") };
}

const filesIn = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) =>
    statSync(join(folder, name)).isFile(),
  );

describe("the conformance suite", () => {
  for (const { name, run } of registryConformance(() => fresh().registry)) it(name, run);
});

it("creates nothing by reading", async () => {
  const { path, registry } = fresh();
  await registry.fetch(note("a"), "1.0.0", true);
  await registry.withdraw(note("a"), { purge: true });
  expect(await idsIn(registry)).toEqual([]);
  expect(existsSync(path)).toBe(false);
});

it("says that a chosen folder is missing, and does not create it", async () => {
  const { path } = fresh();
  const registry = folderRegistry({ path, mustExist: true });
  const missing = { code: "unavailable", message: expect.stringContaining("does not exist") };
  await expect(idsIn(registry)).rejects.toMatchObject(missing);
  await expect(registry.publish(sampleRelease("a"))).rejects.toMatchObject(missing);
  expect(existsSync(path)).toBe(false);
});

it("starts a chosen folder for a publish, unless it or its drive has gone away", async () => {
  const { path } = fresh();
  await folderRegistry({ path: join(path, "drive"), mustExist: true }).prepare?.();
  expect(existsSync(path)).toBe(false);
  const registry = folderRegistry({ path, mustExist: true });
  expect(await registry.prepare?.()).toContain("a new registry");
  await registry.publish(sampleRelease("a"));
  rmSync(path, { recursive: true });
  await registry.prepare?.();
  expect(existsSync(path)).toBe(false);
});

it("refuses a private item and a version that is none", async () => {
  const { path, registry } = fresh();
  const publish = (fields: object) => registry.publish(sampleRelease("a", fields));
  await expect(publish({ visibility: "private" })).rejects.toThrow("cannot keep an item private");
  await expect(publish({ version: "../1" })).rejects.toMatchObject({ code: "invalid_argument" });
  expect(existsSync(path)).toBe(false);
});

it("sees at once what another instance publishes and withdraws", async () => {
  const { path, registry } = fresh();
  const other = folderRegistry({ path });
  for (let round = 0; round < 12; round++) {
    const version = `1.0.${round}`;
    await other.publish(sampleRelease("a", { version }));
    if (round % 10 === 0) await new Promise((resolve) => setTimeout(resolve, 70));
    expect([await registry.latest([note("a")]), await idsIn(registry)]).toEqual([[version], ["a"]]);
    await other.withdraw(note("a"), { version });
    expect(await idsIn(registry)).toEqual([]);
  }
});

it("writes names that every file system keeps apart", async () => {
  const { path, registry } = fresh();
  for (const id of ["deploy", "Deploy", "con.x", "a:b", "crème", "x."]) {
    for (const version of ["1.0.0-RC", "1.0.0-rc"]) {
      await registry.publish(sampleRelease(id, { version }));
    }
  }
  const names = filesIn(path);
  expect(names.filter((name) => /[^a-z0-9._@~!/\\-]|\bcon\./.test(name))).toEqual([]);
  expect(names.filter((name) => name.endsWith("release.json"))).toHaveLength(12);
  expect(await registry.latest([note("crème".normalize("NFD"))])).toEqual(["1.0.0-rc"]);
});

it("lets a damaged release hide no other, names it, and notices its repair", async () => {
  const { registry, notes } = fresh();
  for (const id of ["a", "b", "c"]) await registry.publish(sampleRelease(id));
  await registry.publish(sampleRelease("a", { version: "2.0.0", text: "quince" }));
  const manifest = join(notes, "a@2.0.0/release.json");
  const whole = readFileSync(manifest);
  writeFileSync(manifest, "<<<<<<< HEAD");
  writeFileSync(join(notes, "c@1.0.0/release.json"), '{"format": 2}');
  writeFileSync(join(notes, ".DS_Store"), "");

  expect(await idsIn(registry)).toEqual(["a", "b"]);
  await expect(registry.fetch(note("a"), "2.0.0")).rejects.toThrow(`${manifest} is damaged`);
  await expect(registry.fetch(note("c"), "1.0.0")).rejects.toThrow("newer Kiwi");
  writeFileSync(manifest, whole);
  expect(await idsIn(registry, "quince")).toEqual(["a"]);
});

it("leaves no word of a purged release on the disk", async () => {
  const { path, registry } = fresh();
  await registry.publish(sampleRelease("a", { text: "quince", title: "quince" }));
  await registry.withdraw(note("a"), { purge: true });
  const texts = filesIn(path).map((name) => readFileSync(join(path, name), "utf8"));
  expect(texts.join()).not.toContain("quince");
});

it("serves a release when its downloads cannot be counted", async () => {
  const { path, registry } = fresh();
  await registry.publish(sampleRelease("a"));
  rmSync(join(path, "local"), { recursive: true });
  writeFileSync(join(path, "local"), "");
  expect(await registry.fetch(note("a"), "1.0.0", true)).toMatchObject({ id: "a" });
});

it("keeps a folder that a group shares writable for that group", async () => {
  const { path, registry, notes } = fresh();
  mkdirSync(path);
  chmodSync(path, 0o770);
  await registry.publish(sampleRelease("a"));
  expect(statSync(join(notes, "a@1.0.0")).mode & 0o777).toBe(0o770);
});

it("keeps every byte through git with autocrlf, and merges two people's releases", async () => {
  const { path, registry } = fresh();
  const settings = ["core.autocrlf=true", "user.name=Test", "user.email=test@example.com"];
  const git = (cwd: string, ...args: string[]) =>
    execFileSync("git", [...settings.flatMap((it) => ["-c", it]), ...args], { cwd, stdio: "pipe" });
  const commit = (cwd: string) => [git(cwd, "add", "."), git(cwd, "commit", "-m", "Publish")];
  const files = [{ path: "knowledge/a.md", bytes: Buffer.from("one\ntwo\n") }];
  await registry.publish(sampleRelease("a", { files }));
  git(path, "init");
  commit(path);
  const clonePath = temporaryFolder();
  git(path, "clone", ".", clonePath);
  const clone = folderRegistry({ path: clonePath });

  for (const [id, each] of Object.entries({ b: registry, c: clone })) {
    expect((await each.fetch(note("a"), "1.0.0", true))?.files).toEqual(files);
    await each.publish(sampleRelease(id));
    commit(each.location);
  }
  expect(await idsIn(clone)).toEqual(["a", "c"]);
  git(clonePath, "pull", "--no-rebase", "--no-edit");
  expect(await idsIn(clone)).toEqual(["a", "b", "c"]);
});

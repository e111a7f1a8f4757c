import assert from "node:assert/strict";
import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, extname, join } from "node:path";
import type { TypeHandler } from "../contract/handler.js";
import type { Reply } from "../contract/item.js";
import type { ItemReply, KiwiOptions, LoadReply } from "../contract/kiwi.js";
import type { RegistryBackend } from "../contract/registry.js";
import { type TestKiwi, testKiwi } from "./test-kiwi.js";

export interface ConformanceCase {
  name: string;
  run(): Promise<void>;
}

export interface HandlerConformanceOptions {
  handlers(): TypeHandler | KiwiOptions["handlers"];
  /** Which type is under test; by default the first. */
  type?: string;
  /** The parameters of a `create` that succeeds. */
  sample: Reply;
  /** A word by which a search finds the sample. */
  word: string;
  /** With a back end, publishing and installing are checked too. */
  registry?(folder: string): RegistryBackend;
}

/** A Kiwi in which the sample has been created. */
interface Bench extends TestKiwi {
  type: string;
  path: string;
  act(action: string, parameters?: Reply, id?: string): Promise<ItemReply>;
  load(more?: Reply): Promise<LoadReply>;
  idsFound(): Promise<string[]>;
}

const ID = "sample";
const DESCRIPTION = 'Says: "hello" # to all, \\ ünïcödé';

const CASES: Record<string, (bench: Bench) => Promise<void>> = {
  "is found and read after it is created": async ({ type, path, load, idsFound }) => {
    assert.deepEqual(await idsFound(), [ID]);
    const item = await load();
    assert.deepEqual([item.id, item.name, item.type, item.path], [ID, ID, type, path]);
    assert.equal(item.source, "project");
  },
  "is never overwritten by create, whatever the case of the id": async ({ act, path }) => {
    const before = readFileSync(path);
    await act("create", undefined, ID.toUpperCase()).catch((error) =>
      assert.equal(error.code, "already_exists"),
    );
    await act("create").catch((error) => assert.equal(error.code, "already_exists"));
    assert.deepEqual(readFileSync(path), before);
  },
  "takes no pattern or path for an id": async ({ act, path }) => {
    for (const id of ["*", "s?mple", "../sample"]) {
      await assert.rejects(act("delete", { confirm: true }, id), { code: "invalid_argument" });
      await assert.rejects(act("create", undefined, id), { code: "invalid_argument" });
    }
    assert.ok(existsSync(path));
  },
  "keeps any text in its metadata as text": async ({ act, load }) => {
    await act("update", { description: DESCRIPTION });
    assert.equal((await load()).metadata?.description, DESCRIPTION);
  },
  "keeps CRLF line ends and a byte order mark through an update": async ({ act, path }) => {
    writeFileSync(path, `\uFEFF${readFileSync(path, "utf8").replaceAll("\n", "\r\n")}`);
    await act("update", { description: DESCRIPTION });
    assert.match(readFileSync(path, "utf8"), /^\uFEFF/);
    assert.doesNotMatch(readFileSync(path, "utf8"), /(?<!\r)\n/);
  },
  "refuses an update from a stale hash": async ({ act, load }) => {
    const { hash } = await load();
    await act("update", { description: "First", expected_hash: hash });
    await assert.rejects(act("update", { description: "Second", expected_hash: hash }), {
      code: "conflict",
    });
  },
  "is restored byte for byte after an update and after a deletion": async ({
    act,
    path,
    idsFound,
  }) => {
    const before = readFileSync(path);
    await act("update", { description: DESCRIPTION });
    await act("restore");
    assert.deepEqual(readFileSync(path), before);
    await assert.rejects(act("delete", {}), { code: "confirmation_required" });
    await act("delete", { confirm: true });
    assert.deepEqual(await idsFound(), []);
    await act("restore", {});
    assert.deepEqual(readFileSync(path), before);
  },
  "moves to another id": async ({ act, path, idsFound }) => {
    await act("move", { to: "renamed" });
    assert.deepEqual(await idsFound(), ["renamed"]);
    assert.ok(!existsSync(path));
  },
  "follows what other programs do to its file": async ({ path, idsFound }) => {
    await idsFound();
    const renamed = join(dirname(path), `by-hand${extname(path)}`);
    renameSync(path, renamed);
    assert.deepEqual(await idsFound(), ["by-hand"]);
    rmSync(renamed);
    assert.deepEqual(await idsFound(), []);
  },
  "is not hidden by a broken file beside it": async ({ kiwi, type, path, idsFound }) => {
    writeFileSync(join(dirname(path), `broken${extname(path)}`), Buffer.from([0, 0, 0, 159, 146]));
    assert.deepEqual(await idsFound(), [ID]);
    assert.match(String((await kiwi.search({ query: "*", type })).notices), /broken/);
  },
  "is copied to the user space byte for byte, where the project's copy still wins": async ({
    load,
    path,
  }) => {
    const copy = await load({ source: "project", destination: "user" });
    assert.deepEqual(readFileSync(String(copy.path)), readFileSync(path));
    assert.equal((await load()).source, "project");
  },
  "is covered by help and by the schemas": async ({ kiwi, type }) => {
    assert.match((await kiwi.help({ query: type })).help, new RegExp(`^# ${type}`));
    assert.ok(JSON.stringify(kiwi.describe()).includes(`"${type}"`));
  },
};

async function publishesAndInstalls({ act, load, path }: Bench): Promise<void> {
  await act("publish", { version: "1.2.3" });
  const installed = await load({ destination: "user" });
  assert.equal(installed.version, "1.2.3");
  assert.deepEqual(readFileSync(String(installed.path)), readFileSync(path));
}

/** What every handler has to pass, as cases for any test runner. */
export function handlerConformance(options: HandlerConformanceOptions): ConformanceCase[] {
  const { sample, word, registry } = options;
  const shared = registry && { "is published and installed byte for byte": publishesAndInstalls };
  return Object.entries({ ...CASES, ...shared }).map(([name, check]) => ({
    name,
    async run(): Promise<void> {
      const handlers = [options.handlers()].flat(2);
      const type = options.type ?? handlers[0]?.type ?? "";
      const setting = await testKiwi({ handlers, registry });
      const { kiwi } = setting;
      const act: Bench["act"] = (action, parameters, id = ID) =>
        kiwi.execute({
          action,
          type,
          id,
          parameters: parameters ?? (action === "create" ? sample : {}),
        });
      const idsFound = async (): Promise<string[]> => {
        const { results } = await kiwi.search({ query: word, type, source: "project" });
        return [...new Set(results.map(({ id }) => id))];
      };
      try {
        const path = String((await act("create")).path);
        const load: Bench["load"] = (more) => kiwi.load({ type, id: ID, ...more });
        await check({ ...setting, type, path, act, load, idsFound });
      } finally {
        await setting.close();
      }
    },
  }));
}

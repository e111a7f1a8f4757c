import assert from "node:assert/strict";
import type { Awaitable, ItemRef } from "../contract/item.js";
import type { RegistryBackend, RegistryQuery, Release } from "../contract/registry.js";
import { sampleRelease } from "./sample-release.js";

interface Bench {
  registry: RegistryBackend;
  publish(id: string, fields?: Partial<Release>): Promise<void>;
  /** The ids that a search gives, in order. */
  found(text: string, query?: Partial<RegistryQuery>): Promise<string[]>;
  /** Each of an item's versions as `1.0.0 active`. */
  states(id: string): Promise<string[] | undefined>;
}

const note = (id: string): ItemRef => ({ type: "knowledge", id });
const CONFLICT = { code: "conflict" };
const QUERY = { types: ["knowledge"], limit: 50, offset: 0 };

/** Without the differences that no caller can see: absent keys, and the class of the bytes. */
const plain = (release: Release | undefined): unknown =>
  JSON.parse(
    JSON.stringify({
      ...release,
      visibility: undefined,
      files: release?.files.map((file) => ({ ...file, bytes: [...file.bytes] })),
    }),
  );

const CASES: Record<string, (bench: Bench) => Promise<void>> = {
  async "an empty registry answers every question with nothing"({ registry, found }) {
    assert.equal(await registry.find(note("a")), undefined);
    assert.equal(await registry.fetch(note("a"), "1.0.0"), undefined);
    assert.deepEqual(await registry.latest([note("a"), note("b")]), [undefined, undefined]);
    assert.deepEqual(await registry.withdraw(note("a"), {}), []);
    assert.deepEqual(await registry.backlinks(note("a")), []);
    assert.deepEqual(await found("*"), []);
  },

  async "a release of any type comes back as it was, byte for byte"({ registry }) {
    const release = sampleRelease("prune", {
      ...{ type: "checklist", title: "Prune 'em", description: 'A "cut"\\', category: "a/b" },
      ...{ aliases: ["trim"], tags: ["Trees"], depends: ["script:saw@^1.2"], changelog: "First" },
      facets: { contexts: ["orchard"] },
      fields: { signature: "tree: string", nested: { list: [1, true, null] } },
      links: [{ id: "saw", relationship: "extends" }],
      files: [
        { path: "checklists/prune/LIST.md", bytes: Buffer.from("\uFEFFone\r\ntwo\n") },
        { path: "checklists/prune/list.md", bytes: Uint8Array.from({ length: 256 }, (_, i) => i) },
        { path: "checklists/prune/bin/é?.sh", bytes: new Uint8Array(), executable: true },
      ],
    });
    await registry.publish(release);
    assert.deepEqual(plain(await registry.fetch(release, "1.0.0")), plain(release));
    const {
      publishedAt = "",
      author,
      ...version
    } = (await registry.find(release))?.versions[0] ?? {};
    const { hash, depends, changelog } = release;
    assert.deepEqual(version, { version: "1.0.0", state: "active", hash, depends, changelog });
    assert.equal(new Date(publishedAt).toISOString(), publishedAt);
    assert.equal(await registry.find(note("prune")), undefined);
  },

  async "a version takes the same bytes again, and no others"({ registry, publish }) {
    await publish("a");
    await publish("a");
    await assert.rejects(publish("a", { text: "Other words." }), CONFLICT);
    assert.equal((await registry.fetch(note("a"), "1.0.0"))?.text, "Some words.");
  },

  async "of eight publishers racing for a version, exactly one wins"({ registry, publish }) {
    const texts = Array.from({ length: 8 }, (_, index) => `Racer ${index}`);
    const results = await Promise.allSettled(texts.map((text) => publish("a", { text })));
    const ends = results.map((end) => (end.status === "rejected" ? end.reason.code : "won"));
    assert.deepEqual(ends.toSorted(), [...Array(7).fill("conflict"), "won"]);
    const winner = sampleRelease("a", { text: texts[ends.indexOf("won")] });
    assert.deepEqual(plain(await registry.fetch(note("a"), "1.0.0")), plain(winner));
  },

  async "latest means highest, whatever the order of publishing"({ registry, publish }) {
    const rising = ["1.9.0", "1.10.0-2", "1.10.0-10", "1.10.0-RC", "1.10.0-rc", "1.10.0-rc.1"];
    rising.push("1.10.0-rc-1", "1.10.0");
    for (const version of rising.toReversed()) await publish("a", { version });
    for (const version of rising.toReversed()) {
      assert.deepEqual(await registry.latest([note("b"), note("a")]), [undefined, version]);
      assert.equal((await registry.search({ ...QUERY, text: "words" }))[0]?.version, version);
      await registry.withdraw(note("a"), { version });
    }
    assert.deepEqual(await registry.latest([note("a")]), [undefined]);
  },

  async "a withdrawn version leaves search but can still be fetched"(bench) {
    const { registry, publish, found, states } = bench;
    await publish("a", { text: "walnut" });
    await publish("a", { version: "2.0.0", text: "quince" });
    assert.deepEqual(await found("walnut"), []);
    assert.deepEqual(await registry.withdraw(note("a"), { version: "2.0.0" }), ["2.0.0"]);
    assert.deepEqual(await registry.withdraw(note("a"), { version: "3.0.0" }), []);
    assert.deepEqual([await found("walnut"), await found("quince")], [["a"], []]);
    assert.deepEqual(await states("a"), ["1.0.0 active", "2.0.0 withdrawn"]);
    assert.equal((await registry.fetch(note("a"), "2.0.0"))?.text, "quince");
    await assert.rejects(publish("a", { version: "2.0.0", text: "quince" }), CONFLICT);
  },

  async "a purged version has no bytes, and its number stays taken"(bench) {
    const { registry, publish, found, states } = bench;
    await publish("a");
    await publish("a", { version: "2.0.0" });
    assert.deepEqual(await registry.withdraw(note("a"), { purge: true }), ["1.0.0", "2.0.0"]);
    assert.deepEqual(await registry.withdraw(note("a"), {}), []);
    assert.deepEqual(await states("a"), ["1.0.0 purged", "2.0.0 purged"]);
    assert.equal(await registry.fetch(note("a"), "1.0.0"), undefined);
    assert.deepEqual(await found("*"), []);
    await assert.rejects(publish("a"), CONFLICT);
  },

  async "ids stay apart whatever they hold, and list in code point order"(bench) {
    const ids = ["%", "../x", "Deploy", "a'b,c", "con", "deploy", "заметка", "ｚ", "🌵"];
    ids.splice(7, 0, "温".repeat(128));
    for (const id of ids.toReversed()) await bench.publish(id);
    for (const id of ids) assert.equal((await bench.registry.fetch(note(id), "1.0.0"))?.id, id);
    assert.deepEqual(await bench.found("*"), ids);
    assert.deepEqual(await bench.found("*", { offset: 2, limit: 3 }), ids.slice(2, 5));
    assert.equal(await bench.registry.find(note("*")), undefined);
  },

  async "an alias finds an item unless another has that id"({ registry, publish }) {
    await publish("02_welcome", { aliases: ["welcome", "hello"] });
    await publish("hello");
    assert.equal((await registry.find(note("welcome")))?.id, "02_welcome");
    assert.equal((await registry.find(note("hello")))?.id, "hello");
  },

  async "search knows stems, word starts, split names and unspaced text"({ publish, found }) {
    await publish("a", { text: "Watering needs authentication. Crème." });
    await publish("parseInvoice_total");
    await publish("c", { text: "明天下午检查仓库的温度记录" });
    for (const text of ["watered", "auth", "creme"]) assert.deepEqual(await found(text), ["a"]);
    assert.deepEqual(await found("invoice"), ["parseInvoice_total"]);
    assert.deepEqual(await found("温度"), ["c"]);
    assert.deepEqual(await found("zeppelin"), []);
  },

  async "a query is text and never syntax"({ publish, found }) {
    await publish("a", { text: "An invoice." });
    for (const text of ["where's the invoice?", 'invoice "x', "(invoice AND !", "invoice:*\\\0"]) {
      assert.deepEqual(await found(text), ["a"]);
    }
    for (const text of ["%", "' | '", ""]) assert.deepEqual(await found(text), []);
  },

  async "an id outranks names, which outrank descriptions and then text"({ publish, found }) {
    await publish("a", { text: "compost" });
    await publish("b", { description: "compost" });
    await publish("c", { title: "compost" });
    await publish("compost");
    assert.deepEqual(await found("compost"), ["compost", "c", "b", "a"]);
    assert.deepEqual(await found("compost", { offset: 1, limit: 2 }), ["c", "b"]);
  },

  async "all the words outrank some, and matchAll needs them"({ publish, found }) {
    await publish("a", { text: "walnut" });
    await publish("b", { text: "walnut quince" });
    assert.deepEqual(await found("walnut quince"), ["b", "a"]);
    assert.deepEqual(await found("walnut quince", { matchAll: true }), ["b"]);
  },

  async "filters ignore case and apply before the limit"({ publish, found }) {
    await publish("a", { category: "Gardens", tags: ["x"] });
    await publish("b", { type: "script" });
    const facets = { contexts: ["plot"] };
    await publish("c", { category: "Garden/Beds", tags: ["X", "Été"], facets });
    const filters: Partial<RegistryQuery>[] = [{ category: "garden" }, { tags: ["x", "éTÉ"] }];
    filters.push({ category: "GARDEN/beds" }, { facets: { contexts: "Plot" } });
    for (const text of ["*", "words"]) {
      for (const filter of filters) {
        assert.deepEqual(await found(text, { ...filter, limit: 1 }), ["c"]);
      }
      assert.deepEqual(await found(text, { category: "gard%" }), []);
      assert.deepEqual(await found(text, { types: ["script"] }), ["b"]);
      assert.deepEqual(await found(text, { types: ["script", "knowledge"] }), ["a", "b", "c"]);
    }
  },

  async "recent puts the newest first"({ publish, found }) {
    for (const id of ["b", "a", "c"]) {
      await publish(id);
      await new Promise((resolve) => setTimeout(resolve, 3));
    }
    assert.deepEqual(await found("*", { recent: true }), ["c", "a", "b"]);
    assert.deepEqual(await found("words", { recent: true }), ["c", "a", "b"]);
  },

  async "a hit shows the words that matched in a long text"({ registry, publish }) {
    const filler = "soil and rain ".repeat(2000);
    await publish("a", { text: `${filler}Pomegranate ${filler}crème ${filler}` });
    const [hit] = await registry.search({ ...QUERY, text: "creme pomegranates" });
    assert.match(hit?.text ?? "", /^(?=.*Pomegranate)(?=.*crème).{1,2000}$/s);
  },

  async "only downloads are counted"({ registry, publish }) {
    await publish("a");
    for (const download of [true, false, true]) await registry.fetch(note("a"), "1.0.0", download);
    assert.equal((await registry.search({ ...QUERY, text: "*" }))[0]?.downloadCount, 2);
  },

  async "backlinks come from latest versions, and follow aliases"({ registry, publish }) {
    await publish("soil", { aliases: ["earth"] });
    await publish("a", { links: [{ id: "soil", relationship: "extends" }] });
    await publish("b", { links: [{ id: "earth", relationship: "references" }] });
    await publish("c", { links: [{ id: "soil", relationship: "extends" }] });
    await publish("c", { version: "1.0.1" });
    assert.deepEqual(await registry.backlinks(note("soil")), [
      { id: "a", relationship: "extends" },
      { id: "b", relationship: "references" },
    ]);
  },
};

/** What every back end must do. `open` gives an empty registry that the caller may publish to. */
export const registryConformance = (
  open: () => Awaitable<RegistryBackend>,
): { name: string; run: () => Promise<void> }[] =>
  Object.entries(CASES).map(([name, check]) => ({
    name,
    async run() {
      const registry = await open();
      try {
        await check({
          registry,
          publish: (id, fields) => registry.publish(sampleRelease(id, fields)),
          found: async (text, query) =>
            (await registry.search({ ...QUERY, text, ...query })).map(({ id }) => id),
          states: async (id) =>
            (await registry.find(note(id)))?.versions.map((it) => `${it.version} ${it.state}`),
        });
      } finally {
        await registry.close?.();
      }
    },
  }));

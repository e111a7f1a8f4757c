import { existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import { fuzzing } from "../../../test/fuzzing.js";
import { shrink } from "../src/tools/replies.js";
import { note, open, snapshot, text } from "./helpers.js";

const refusedProperly = (error) => expect(error.code, error.stack).not.toBe("internal");

it("has the same index after any sequence of operations as after a rebuild", async () => {
  const id = fc.constantFrom("a", "b", "c");
  const word = fc.constantFrom("walnut", "quince", "fig [[a]]");
  const category = fc.constantFrom("", "x", "x/y");
  const space = fc.constantFrom("project", "user");
  const step = fc.record({ kind: fc.nat(9), id, other: id, word, category, space });
  const property = fc.asyncProperty(
    fc.array(step, { minLength: 5, maxLength: 25 }),
    async (steps) => {
      const { kiwi, act, write, ai, userPath, project_path, close } = await open();
      for (const { kind, id, other, word, category, space } of steps) {
        const folder = join(ai, "knowledge", category);
        const operations = [
          () => act("create", id, { content: word, category, location: space }),
          () => act("update", id, { append: word }),
          () => act("move", id, { to: other, category, destination: space }),
          () => act("delete", id, { confirm: true }),
          () => act("restore", id),
          () => act("link", id, { to: other }),
          () => write(space, join("knowledge", category, `${id}.md`), note(word)),
          () => rmSync(folder, { recursive: true, force: true }),
          () => existsSync(folder) && !existsSync(`${folder}2`) && renameSync(folder, `${folder}2`),
          () => kiwi.search({ query: word }),
        ];
        await Promise.resolve(operations[kind]()).catch(refusedProperly);
      }
      const rebuilt = await open({ userPath, projectPath: project_path });
      for (const query of ["*", "walnut fig"]) {
        const [kept, fresh] = await Promise.all(
          [kiwi, rebuilt.kiwi].map((one) => one.search({ query, limit: 100 })),
        );
        // Files with the same id and text tie, and may come in either order.
        const inOrder = ({ results }) => results.map((result) => JSON.stringify(result)).sort();
        expect([inOrder(kept), kept.notices]).toEqual([inOrder(fresh), fresh.notices]);
      }
      await Promise.all([close(), rebuilt.close()]);
    },
  );
  await fc.assert(property, fuzzing(25));
});

it("lets no id or category leave its space", async () => {
  const { act, root, ai } = await open({ files: { project: { "knowledge/seed.md": "Seed" } } });
  mkdirSync(join(root, "cache"));
  const piece = fc.constantFrom(
    "..",
    ".",
    "/",
    "\\",
    "a",
    "é",
    " ",
    "\0",
    "*",
    "~",
    ":",
    "%2e",
    "\n",
    "．",
  );
  const name = fc.array(piece, { minLength: 1, maxLength: 6 }).map((pieces) => pieces.join(""));
  const property = fc.asyncProperty(name, name, async (id, category) => {
    const attempts = [
      () => act("create", id, { content: "Text" }),
      () =>
        act("create", `n${Buffer.from(category).toString("hex")}`, { content: "Text", category }),
      () => act("move", "seed", { category }),
    ];
    for (const attempt of attempts) {
      await attempt().then(
        ({ path }) => expect(path.startsWith(join(ai, "knowledge/"))).toBe(true),
        refusedProperly,
      );
    }
  });
  await fc.assert(property, fuzzing(100));
  const strays = Object.keys(snapshot(root)).filter(
    (path) => !/^(project\/\.ai\/knowledge|home\/\.ai\/\.state|cache)\//.test(path),
  );
  expect(strays).toEqual([]);
});

it("changes only what an update asks for", async () => {
  const { act, load, write } = await open();
  const extra = fc.constantFrom(
    "# comment",
    "odd:   [1,  2]",
    "Quoted: 'it''s'",
    "when: 2031-02-14",
    "",
  );
  const value = fc
    .string({ unit: "grapheme", minLength: 1 })
    .filter((given) => given === given.trim() && !/[\0\r\n]/.test(given));
  const property = fc.asyncProperty(
    fc.uniqueArray(extra),
    fc.constantFrom("\n", "\r\n"),
    value,
    async (lines, end, title) => {
      const around = ["---", ...lines, "title: Old", "after: 1.10", "---", "", "Body  ", ""]
        .join(end)
        .split("Old");
      const path = write("project", "knowledge/a.md", around.join("Old"));
      await act("update", "a", { title });
      expect([text(path).startsWith(around[0]), text(path).endsWith(around[1])]).toEqual([
        true,
        true,
      ]);
      expect((await load("a")).metadata.title).toBe(title);
    },
  );
  await fc.assert(property, fuzzing(60));
});

it("shrinks any value to the room it is given", () => {
  const property = fc.property(
    fc.jsonValue({ stringUnit: "binary" }),
    fc.integer({ min: 4, max: 400 }),
    (value, room) => {
      expect(JSON.stringify(shrink(value, room)).length).toBeLessThanOrEqual(room);
    },
  );
  fc.assert(property, fuzzing(1000));
});

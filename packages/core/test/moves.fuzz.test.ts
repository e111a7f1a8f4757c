import { readdirSync, readFileSync } from "node:fs";
import { join, posix, relative, sep } from "node:path";
import { knowledge } from "@kiwi/knowledge";
import fc from "fast-check";
import { expect, it } from "vitest";
import { fuzzing } from "../../../test/fuzzing.js";
import { testKiwi } from "../src/testing.js";

const FOLDERS = ["", "bees", "hens", "bees/old", "Mön notes"];
const NAMES = ["setup", "pond", "Ada Marsh", "crème", "it's (new)"];
const NEW_IDS = ["setup", "pond", "Pond", "gate", "東京", "1.10"];

const stem = (path: string): string => path.replace(/\.md$/, "");
const way = (from: string, to: string): string =>
  posix.relative(`/${posix.dirname(from)}`, `/${to}`);
const encoded = (path: string): string => encodeURI(path).replace(/[()']/g, escape);

const SPELLINGS: ((from: string, to: string) => string)[] = [
  (_, to) => `[[${posix.basename(stem(to))}]]`,
  (_, to) => `[[${posix.basename(stem(to)).toUpperCase()}#Top|a label]]`,
  (_, to) => `![[${stem(to)}]]`,
  (_, to) => `[[${to}#^block]]`,
  (from, to) => `[[./${stem(way(from, to))}]]`,
  (from, to) => `[text](${encoded(way(from, to))})`,
  (from, to) => `[text](<${way(from, to)}#top>)`,
  (from) => `![picture](${encoded(way(from, "bees/hive.png"))})`,
];
const LINK = /(?<=\[\[)(?<wiki>[^\]#|]+)|(?<=\]\(<)(?<enclosed>[^>#]+)|(?<=\]\()(?<url>[^<)]+)/g;
const CODE = "`[[setup]]`\n\n```\n[text](pond.md)\n```\n";

/** What a viewer or Obsidian would open, worked out without Kiwi. */
function opened(paths: string[], from: string, { wiki, enclosed, url }: Record<string, string>) {
  const folder = posix.dirname(from);
  if (!wiki) return posix.join(folder, decodeURIComponent(enclosed ?? url ?? ""));
  const wanted = `${stem(wiki)}.md`;
  const at = (path: string) => paths.find((each) => each.toLowerCase() === path.toLowerCase());
  if (wiki.startsWith(".")) return at(posix.join(folder, wanted));
  const ending = paths
    .filter((path) => path.toLowerCase().endsWith(`/${wanted.toLowerCase()}`))
    .sort((a, b) => a.length - b.length || (a < b ? -1 : 1));
  const below = ending.find((path) => path.startsWith(`${folder}/`));
  return at(wanted) ?? at(posix.join(folder, wanted)) ?? below ?? ending[0];
}

/** For each note by its number: its bytes without the targets, and the numbers of those. */
function stateOf(root: string) {
  const paths = readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(root, join(entry.parentPath, entry.name)).replaceAll(sep, "/"));
  const texts = new Map(paths.map((path) => [path, readFileSync(join(root, path), "utf8")]));
  const numberOf = (path = "") => /Note \d+/.exec(texts.get(path) ?? "")?.[0];
  const notes = [...texts].map(([path, text]) => {
    const prose = text.slice(0, text.indexOf("`") >>> 0);
    const targets = [...prose.matchAll(LINK)].map(({ groups = {} }) =>
      numberOf(opened(paths, path, groups)),
    );
    return [numberOf(path), { rest: prose.replace(LINK, "") + text.slice(prose.length), targets }];
  });
  return Object.fromEntries(notes);
}

const links = fc.array(fc.tuple(fc.nat(), fc.constantFrom(...SPELLINGS)), { maxLength: 5 });
const notes = fc.uniqueArray(
  fc.record({
    path: fc
      .tuple(fc.constantFrom(...FOLDERS), fc.constantFrom(...NAMES))
      .map(([folder, name]) => posix.join(folder, `${name}.md`)),
    inHeader: links,
    inText: links,
    ends: fc.constantFrom(["\n"], ["\r\n"], ["\n", "\r\n", "\n"]),
    mark: fc.constantFrom("", "\ufeff"),
  }),
  { minLength: 3, maxLength: 7, selector: ({ path }) => path },
);
const moves = fc.array(
  fc.record({
    note: fc.nat(),
    to: fc.option(fc.constantFrom(...NEW_IDS), { nil: undefined }),
    category: fc.constantFrom(...FOLDERS),
    isUndone: fc.boolean(),
  }),
  { minLength: 2, maxLength: 6 },
);

/** A note that links to itself changes its folder and the case of its name. */
const RECASED = [
  [{ path: "pond.md", inHeader: [], inText: [[0, SPELLINGS[5]]], ends: ["\n"], mark: "" }],
  [{ note: 0, to: "Pond", category: "hens", isUndone: false }],
];

it("keeps every link leading where it did through any moves, and changes no other byte", async () => {
  await fc.assert(
    fc.asyncProperty(notes, moves, async (notes, moves) => {
      const paths = notes.map(({ path }) => path);
      const files = notes.map(({ path, inHeader, inText, ends, mark }, number) => {
        const spelt = (all: typeof inText) =>
          all.map(([to, spell]) => spell(path, paths[to % paths.length] ?? ""));
        const header = spelt(inHeader).map((link, at) => `key${at}:   "${link}" # why\n`);
        const text = `---\ntitle: Note ${number}\n${header.join("")}---\n${spelt(inText).join(" and\n")}\n\n${CODE}`;
        let line = 0;
        return [
          `knowledge/${path}`,
          mark + text.replace(/\n/g, () => ends[line++ % ends.length] ?? ""),
        ];
      });
      const project = { ...Object.fromEntries(files), "knowledge/bees/hive.png": "Note 99" };
      const { kiwi, close, project_path } = await testKiwi({
        handlers: [knowledge()],
        files: { project },
      });
      const root = join(project_path, ".ai/knowledge");
      const act = (action: string, path = "", parameters = {}) =>
        kiwi.execute({ action, type: "knowledge", id: `knowledge/${path}`, parameters });
      try {
        const before = stateOf(root);
        for (const { note, isUndone, ...parameters } of moves) {
          const at = note % paths.length;
          const reply = await act("move", paths[at], parameters).catch((error) => {
            if (error.code !== "already_exists") throw error;
          });
          expect(stateOf(root)).toEqual(before);
          const path = reply && relative(root, reply.path as string).replaceAll(sep, "/");
          if (!path || path === paths[at]) continue;
          if (isUndone) await act("restore", path);
          else paths[at] = path;
          expect(stateOf(root)).toEqual(before);
        }
      } finally {
        await close();
      }
    }),
    { ...fuzzing(15), examples: [RECASED] },
  );
});

// Records what this version stores, for test/releases.test.ts to open from then on.
// Run it once, as the last step before a release.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { KIWI, startKiwi, temporarySpaces } from "../bench/lib/client.js";
import { ROOT, readManifest, sourcesIn } from "./lib/workspace.js";

const spaces = temporarySpaces();
mkdirSync(spaces.userPath);
writeFileSync(
  join(spaces.userPath, "config.yaml"),
  "embeddings: off\nlimits:\n  reply_chars: 20000\n",
);
// So that the registry's author is not whoever records this.
const gitConfig = join(spaces.root, "gitconfig");
writeFileSync(gitConfig, "[user]\nname = Recorder\nemail = recorder@example.com\n");
spaces.env.GIT_CONFIG_GLOBAL = gitConfig;
const kiwi = await startKiwi(spaces);
const act = (action, type, id, parameters) =>
  kiwi.call("execute", { action, type, id, parameters });

// The registry: a directive that needs a script that needs a note, with a withdrawn version.
spaces.write("scripts/lib/units.py", "METRES_PER_FOOT = 0.3048\n");
await act("create", "knowledge", "tides", { title: "Tides", content: "High water is at noon." });
await act("create", "script", "depth", {
  content:
    "from lib.units import METRES_PER_FOOT\n\n\ndef main(feet: float) -> float:\n    return feet * METRES_PER_FOOT\n",
  depends: ["knowledge:tides@^1"],
});
await act("create", "directive", "sail", {
  content: "1. Sound the channel.",
  depends: ["script:depth"],
});
for (const [type, id] of Object.entries({
  knowledge: "tides",
  script: "depth",
  directive: "sail",
})) {
  await act("publish", type, id, { changelog: "First version" });
}

// The project: all of that installed and locked, and one item of each other type.
await kiwi.call("load", { type: "directive", id: "sail", destination: "project" });
await act("create", "context", "harbour", { description: "The harbour's papers" });
await act("create", "document", "rules", {
  content: "# Mooring\n\nVisitors use the north pontoon.",
  contexts: ["harbour"],
});
await act("create", "tool", "hail", {
  content:
    'executor_id: subprocess\ntool_type: script\ndescription: Hail\nconfig:\n  command: echo\n  args: ["[1]"]\n',
});

// The user space: revisions of an update, a move and a deletion, and an item that is held.
const mine = { location: "user" };
await act("create", "knowledge", "log", { content: "Calm.", ...mine });
await act("update", "knowledge", "log", { content: "Gale." });
await act("move", "knowledge", "log", { to: "logbook" });
await act("create", "knowledge", "scrap", { content: "Thrown overboard.", ...mine });
await act("delete", "knowledge", "scrap", { confirm: true });
await act("create", "knowledge", "held", { content: "Left\u202Eright.", ...mine });
await act("publish", "knowledge", "held");
await kiwi.call("load", { type: "knowledge", id: "held", destination: "user" });
await act("move", "knowledge", "held", { to: "still-held" });

await act("create", "knowledge", "tides", { content: "High water is at one.", ...mine });
for (const version of ["1.1.0", "1.2.0"])
  await act("publish", "knowledge", "tides", { version, ...mine });
await act("delete", "knowledge", "tides", { confirm: true, source: "registry", version: "1.2.0" });

// A followed folder, an item from a source, and old copies that are kept as differences.
spaces.write("../papers/fees.md", "A night costs twelve.");
await act("create", "document", "papers", { path: "papers" });
spaces.write(
  "../kit/knots/SKILL.md",
  "---\nname: knots\ndescription: Knots\n---\nTie a bowline.\n",
);
await kiwi.call("load", { type: "directive", id: "knots", from: "./kit", destination: "project" });
const soundings = Array.from({ length: 4000 }, (_, at) => `Sounding ${at}`).join("\n");
await act("create", "knowledge", "soundings", { content: soundings, ...mine });
for (const append of ["First.", "Second."])
  await act("update", "knowledge", "soundings", { append });

// An approval, a secret and an open run, made outside the project so that none holds its path.
await act("create", "knowledge", "approved", { content: "Up\u202Edown.", ...mine });
await act("publish", "knowledge", "approved");
await kiwi.call("load", { type: "knowledge", id: "approved", destination: "user" });
await act("create", "directive", "moor", { content: "1. Slow down.\n2. Tie up {boat}.", ...mine });
await kiwi.close();
const cli = (args, input) =>
  execFileSync(process.execPath, [KIWI, ...args], { cwd: spaces.root, env: spaces.env, input });
cli(["approve", "knowledge", "approved", "--yes"]);
cli(["secret", "set", "HARBOUR_CODE"], "made-up");
cli(["start", "moor", "boat=Tern"]);
cli(["advance", "moor", "1", "--note", "Two knots."]);

const target = join(ROOT, "test/fixtures/releases", readManifest().version);
// Nothing that names this machine's folders, and nothing that would keep git from taking the rest.
const isKept = (path) =>
  !/^(\.gitignore|\.gitattributes|projects|project-[0-9a-f]+|\.kiwi-id)$/.test(basename(path));
rmSync(target, { recursive: true, force: true });
cpSync(join(spaces.project, ".ai"), join(target, "project"), { recursive: true, filter: isKept });
cpSync(spaces.userPath, join(target, "user"), { recursive: true, filter: isKept });

const migrations = sourcesIn("packages/registry/assets").map((path) => [
  basename(path),
  createHash("sha256")
    .update(readFileSync(join(ROOT, path)))
    .digest("hex"),
]);
writeFileSync(
  join(target, "migrations.json"),
  `${JSON.stringify(Object.fromEntries(migrations), null, 2)}\n`,
);

import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, mkdirSync, readdirSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { KIWI, startKiwi, temporarySpaces } from "../../bench/lib/client.js";
import { AGREEMENT, INSTALLED_FILES, PROJECT_FILES, USER_FILES } from "./sample-items.js";
import { ROOT } from "./workspace.js";

const HOUR_MS = 3_600_000;

const CALLS = [
  ...Array(3).fill({ action: "load", type: "knowledge", id: "payment-retries" }),
  ...Array(2).fill({ action: "run", type: "script", id: "prorate" }),
  { action: "search", query: "refund a yearly plan", results: 4 },
  { action: "run", type: "directive", id: "cut_release" },
  { action: "run", type: "tool", id: "service_status" },
  { action: "load", type: "knowledge", id: "vat-rules" },
  { action: "load", type: "document", id: "processor-agreement" },
];
const RARE_CALLS = [
  { action: "run", type: "tool", id: "exchange_rates", outcome: "timeout" },
  { action: "search", query: "SEPA mandate", results: 0 },
  { action: "run", type: "script", id: "reconcile", outcome: "run_failed" },
  { action: "search", query: "rotate the signing key", results: 0 },
];

function writeAll(folder, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

/** A month of made-up calls, in the record's own format. */
function addPastActivity(userPath, project) {
  for (let day = 1; day < 30; day++) {
    const isWeekend = new Date(Date.now() - day * 24 * HOUR_MS).getUTCDay() % 6 === 0;
    for (let n = 0; n < (isWeekend ? 3 : 22 + ((day * 13) % 23) - day / 2); n++) {
      const time = new Date(Date.now() - day * 24 * HOUR_MS - n * 90_000).toISOString();
      const call = n % 11 === 10 ? RARE_CALLS[(day + n) % 4] : CALLS[(n * 3 + (n % 4) * day) % 10];
      const about = { client: n % 3 ? "claude-code" : "cursor", duration_ms: 4 + ((n * 37) % 90) };
      const entry = { format: 1, time, outcome: "ok", project, ...about, ...call };
      const path = join(userPath, ".state/activity", `${time.slice(0, 10)}.jsonl`);
      appendFileSync(path, `\n${JSON.stringify(entry)}`);
    }
  }
}

/** Items of every type, with revisions, activity, findings, a held item and an open run. */
export async function sampleLibrary() {
  const temporary = temporarySpaces();
  const spaces = { ...temporary, project: join(temporary.root, "billing") };
  const { project, userPath, root, env } = spaces;
  const ai = join(project, ".ai");
  const kiwi = (...args) =>
    execFileSync(process.execPath, [KIWI, ...args], { cwd: project, env, stdio: "pipe" });
  cpSync(join(ROOT, "examples/library"), ai, { recursive: true });
  writeAll(ai, PROJECT_FILES);
  writeAll(userPath, USER_FILES);
  writeAll(join(root, "shared-skills"), INSTALLED_FILES);
  kiwi("install", "../shared-skills");
  const paths = [ai, userPath].flatMap((folder) =>
    readdirSync(folder, { recursive: true }).map((name) => join(folder, name)),
  );
  for (const [at, path] of paths.entries()) {
    const time = new Date(Date.now() - (2 + ((at * 37) % 29) ** 2) * HOUR_MS);
    if (/\.(md|py|yaml)$/.test(path)) utimesSync(path, time, time);
  }

  const server = await startKiwi(spaces, { clientName: "claude-code" });
  const act = (action, type, id, parameters) =>
    server.call("execute", { action, type, id, parameters });
  await act("create", "context", "contracts", { description: "Agreements with our providers." });
  await act("create", "document", "processor-agreement", {
    title: "Card processor agreement",
    content: AGREEMENT,
    contexts: ["contracts"],
  });
  await act("create", "knowledge", "staging-cards", { content: "Test cards for staging." });
  await act("delete", "knowledge", "staging-cards", { confirm: true });
  const replace = { old: "a reminder", new: "a reminder, with a link to pay" };
  await act("update", "knowledge", "payment-retries", { replace });
  await act("update", "knowledge", "payment-retries", { replace: { old: "5%", new: "2%" } });
  await act("start", "directive", "close_month");
  await act("advance", "directive", "close_month", { step: 1, note: "412 payouts" });
  await act("advance", "directive", "close_month", { step: 2, note: "Three do not match" });
  await server.close();
  addPastActivity(userPath, JSON.parse(kiwi("log", "--json")).entries[0].project);
  return spaces;
}

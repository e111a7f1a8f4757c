import type { CheckArguments } from "@kiwi/core";
import { embeddingsProvider } from "../../config/embeddings.js";
import type { Settings } from "../../config/settings.js";
import { loadSettings, settingsFrom } from "../../config/settings.js";
import { type Finding, type Outcomes, ok, runCheck } from "../../doctor/finding.js";
import { checkHooks } from "../../doctor/hooks.js";
import { checkLanguage } from "../../doctor/language.js";
import * as library from "../../doctor/library-checks.js";
import { checkLocks } from "../../doctor/locks.js";
import * as machine from "../../doctor/machine-checks.js";
import { checkPrivateFiles } from "../../doctor/private-files.js";
import { isSupabase, registryFor } from "../../registry.js";
import { print, type Style } from "../../terminal.js";
import { addCommand, type KiwiCommand } from "../command.js";
import { printCheck } from "../findings.js";
import { Session } from "../session.js";

const NO_PROJECT =
  "There is no project here, so only the user space was checked. Add --project DIR.";

const STYLES: Record<Finding["status"], Style | undefined> = {
  ok: undefined,
  warning: "yellow",
  fault: "red",
};

const CHECKS: Record<string, (session: Session) => Outcomes> = {
  node: machine.checkNode,
  python: machine.checkPython,
  installer: machine.checkInstaller,
  sandbox: machine.checkConfinement,
  ocr: machine.checkOcr,
  "user space": ({ settings }) => machine.checkFolder(settings.userPath, "KIWI_USER_PATH"),
  cache: ({ settings }) => machine.checkFolder(settings.cachePath, "KIWI_CACHE_PATH"),
  project: machine.checkProject,
  locks: checkLocks,
  secrets: checkPrivateFiles,
  items: library.checkItems,
  depends: library.checkReferences,
  registry: library.checkRegistry,
  lockfile: library.checkLockfile,
  embeddings: library.checkEmbeddings,
  language: checkLanguage,
  clients: machine.checkClients,
  hooks: checkHooks,
};

/** Adds `doctor`, `check` and `index`. */
export function addMaintenanceCommands(program: KiwiCommand): void {
  addCommand(program, "doctor", {
    summary: "Check the machine, the settings and the library, and say how to fix each fault",
    examples: ["kiwi doctor"],
  }).action(doctor);

  addCommand(program, "check", {
    summary: "Find what is broken or out of date in the library, without running any of it",
    examples: ["kiwi check", "kiwi check --location project --strict", "kiwi check --remote"],
  })
    .location("check only this space (default: both)")
    .option("--remote", "also ask connected servers whether their tools have changed")
    .option("--strict", "exit with 1 for a warning too")
    .run(async (session, { strict, ...input }: CheckArguments & { strict?: boolean }) => {
      const reply = await session.call("check", input);
      if (!session.projectPath && !input.location)
        reply.notices = [...(reply.notices ?? []), NO_PROJECT];
      session.show(reply, printCheck);
      if (reply.findings.some(({ severity }) => strict || severity === "error"))
        process.exitCode = 1;
    });

  addCommand(program, "index", {
    summary: "Bring the search index, vectors included, up to date",
    examples: ["kiwi index"],
  }).run(async (session) => {
    const reply = await session.call("index", {});
    await indexRegistry(session.settings);
    session.show(reply, ({ items }) => print(`The index is up to date. Items: ${items}.`));
  });
}

/** A search waits only so long for a folder registry's first index, and says if it is out of reach. */
async function indexRegistry(settings: Settings): Promise<void> {
  const registry = registryFor(settings);
  if (isSupabase(registry)) return;
  await registry.search({ text: "*", types: [], limit: 0, offset: 0 }).catch(() => {});
  await registry.close?.();
}

async function doctor(this: KiwiCommand): Promise<void> {
  // Settings that stop every other command are one finding here. They may forbid a download.
  let settings = settingsFrom(process.env);
  const first = await runCheck("settings", async () => {
    settings = await loadSettings(process.env);
    embeddingsProvider(settings);
    return ok("config.yaml and .env are in order");
  });
  if (first.some(({ status }) => status === "fault")) settings.variables.KIWI_EMBEDDINGS = "off";
  await new Session(settings, this.optsWithGlobals()).run(async (session) => {
    const others = Object.entries(CHECKS).map(([name, check]) =>
      runCheck(name, () => check(session)),
    );
    const checks = [first, ...(await Promise.all(others))].flat();
    const healthy = checks.every(({ status }) => status !== "fault");
    session.show({ healthy, checks }, () => printFindings(checks));
    if (!healthy) process.exitCode = 1;
  });
}

function printFindings(findings: Finding[]): void {
  for (const { check, status, detail, fix } of findings) {
    print(`${status.padEnd(9)}${check.padEnd(12)}${detail}`, STYLES[status]);
    if (fix) print(`${" ".repeat(21)}${fix}`, "bold");
  }
}

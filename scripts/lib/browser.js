// Starts `kiwi ui` and a browser, for the tests, the benchmark and the pictures.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { APP, ROOT } from "./workspace.js";

export const CHROMIUM = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => join(folder, name)))
  .find((path) => existsSync(path));

/** Left alone, Chromium calls its maker's hosts at every start. */
const OFFLINE = ["background-networking", "component-update", "sync", "quic", "gpu"];

export async function launchChromium() {
  if (!CHROMIUM) throw new Error("No chromium is on the PATH. On Debian: apt-get install chromium");
  const { chromium } = await import("playwright-core");
  const args = ["--no-first-run", ...OFFLINE.map((feature) => `--disable-${feature}`)];
  return chromium.launch({ executablePath: CHROMIUM, args });
}

/** Resolves once the command has printed its address. `stop` gives its exit status and output. */
export async function startUi(
  { project, env },
  { kiwi = join(ROOT, APP, "bin/kiwi.js"), args = ["--port", "0", "--no-open"] } = {},
) {
  const child = spawn(process.execPath, [kiwi, "ui", ...args], { cwd: project, env });
  const closed = once(child, "close");
  let output = "";
  const url = await new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (text) => {
        output += text;
        const address = /(http:\S+)\n/.exec(output)?.[1];
        if (address) resolve(address);
      });
    }
    closed.then(() => reject(new Error(`kiwi ui ended: ${output}`)));
  });
  return {
    url,
    origin: new URL(url).origin,
    token: url.split("#token=")[1],
    async stop() {
      child.kill("SIGINT");
      return { status: (await closed)[0], output };
    },
  };
}

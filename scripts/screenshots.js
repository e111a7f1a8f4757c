// node scripts/screenshots.js             makes the README's picture
// node scripts/screenshots.js DIR [VIEW…]  pictures the views: light, dark and in a narrow window
import { join } from "node:path";
import { bootstrap } from "./lib/bootstrap.js";
import { launchChromium, startUi } from "./lib/browser.js";
import { ROOT } from "./lib/workspace.js";

const NOTE = "/items/knowledge/payment-retries";
const VIEWS = {
  library: "/",
  search: "/?q=failed+paym",
  "no-results": "/?q=zeppelin",
  note: NOTE,
  script: "/items/script/prorate",
  passages: "/items/document/processor-agreement?tab=passages",
  history: `${NOTE}?tab=history`,
  edit: `${NOTE}?tab=edit`,
  held: "/items/directive/invoice-export",
  "not-found": "/items/knowledge/nowhere",
  graph: "/graph",
  around: "/graph?around=directive:close_month",
  activity: "/activity",
  log: "/activity?tab=log",
  changes: "/changes",
  approvals: "/approvals",
  health: "/health",
  runs: "/runs",
};
const wide = { width: 1200, height: 760 };
const LOOKS = {
  light: { viewport: wide },
  dark: { viewport: wide, colorScheme: "dark" },
  narrow: { viewport: { width: 390, height: 760 } },
};

const [folder, ...names] = process.argv.slice(2);
await bootstrap(["app", "page"]);
const { sampleLibrary } = await import("./lib/sample-library.js");
const ui = await startUi(await sampleLibrary());
const browser = await launchChromium();

async function picture(look, pathsByView) {
  const page = await browser.newPage(LOOKS[look]);
  page.on("pageerror", console.error);
  await page.goto(ui.url, { waitUntil: "networkidle" });
  for (const [view, path] of pathsByView) {
    await page.goto(ui.origin + VIEWS[view], { waitUntil: "networkidle" });
    await page.screenshot({ path });
  }
  await page.close();
}

try {
  const views = names.length > 0 ? names : Object.keys(VIEWS);
  if (!folder) await picture("light", [["graph", join(ROOT, "docs/images/ui.png")]]);
  for (const look of folder ? Object.keys(LOOKS) : [])
    await picture(
      look,
      views.map((view) => [view, join(folder, `${view}-${look}.png`)]),
    );
} finally {
  await Promise.all([browser.close(), ui.stop()]);
}

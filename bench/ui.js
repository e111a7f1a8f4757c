// Is the web page as quick with 10,000 items as with 100? Needs chromium on the PATH.
// Usage: node bench/ui.js [--notes N] [--rounds N] [--unwatched]
import { parseArgs } from "node:util";
import { launchChromium, startUi } from "../scripts/lib/browser.js";
import { temporarySpaces, WITHOUT_WATCHES } from "./lib/client.js";
import { median, reportRatio, time } from "./lib/stats.js";

const { values } = parseArgs({
  options: {
    notes: { type: "string", default: "10000" },
    rounds: { type: "string", default: "9" },
    unwatched: { type: "boolean" },
  },
});
const SMALL = 100;
const WORDS = 20_000;

let seed = 1;
function random() {
  seed = (seed * 48_271) % 2_147_483_647;
  return seed / 2_147_483_647;
}
/** As in a language, a few words are in most notes and most words in few. */
const word = () => `w${Math.floor(WORDS ** random()).toString(36)}o`;
const words = (count) => Array.from({ length: count }, word).join(" ");

const browser = await launchChromium();

async function libraryOf(notes) {
  const spaces = temporarySpaces();
  const link = () => `[[note-${Math.floor(notes * random() ** 2)}]]`;
  for (let n = 0; n < notes; n++) {
    const text = `---\ntitle: ${words(4)}\n---\n\n${words(150)}\n\nSee ${link()} and ${link()}.\n`;
    spaces.write(`knowledge/topic-${n % 20}/note-${n}.md`, text);
  }
  const env = { ...spaces.env, ...(values.unwatched && WITHOUT_WATCHES) };
  const ui = await startUi({ ...spaces, env });
  const page = await browser.newPage();
  // The first index is not the page's work.
  await page.goto(ui.url);
  await page.locator(".row").first().waitFor({ timeout: 600_000 });
  await page.goto("about:blank");
  return { ui, page, samples: {} };
}

/** Milliseconds from the start of a navigation until every selector is there, by the page's clock. */
async function timeToShow({ ui, page }, path, ...selectors) {
  await page.goto(ui.origin + path, { waitUntil: "commit" });
  const shownAt = (all) => all.every((one) => document.querySelector(one)) && performance.now();
  const shown = await (await page.waitForFunction(shownAt, selectors)).jsonValue();
  // What the sidebar asks afterwards must not fall into another measurement.
  await page.waitForLoadState("networkidle");
  return shown;
}

/** Milliseconds from typing until the results of that query are in the page. */
const timeToFind = ({ page }, query) =>
  page.evaluate(async (text) => {
    const list = document.querySelector(".loaded");
    const start = performance.now();
    await new Promise((resolve) => {
      new MutationObserver((_, observer) => {
        if (list.ariaBusy === "true") return;
        observer.disconnect();
        resolve();
      }).observe(list, { attributeFilter: ["aria-busy"] });
      const field = Object.assign(document.querySelector("#search"), { value: text });
      field.dispatchEvent(new Event("input"));
    });
    if (list.querySelector("[role=alert]")) throw new Error(list.textContent);
    // Reading a size makes the browser lay the results out.
    return list.offsetHeight && performance.now() - start;
  }, query);

/** How long each of those searches waited for its answer, without the first view's own. */
const searchWaits = ({ page }) =>
  page.evaluate(() =>
    performance
      .getEntriesByName(`${location.origin}/api/search?quick`)
      .slice(1)
      .map(({ requestStart, responseStart }) => responseStart - requestStart),
  );

const libraries = [await libraryOf(SMALL), await libraryOf(Number(values.notes))];
try {
  for (let round = -1; round < Number(values.rounds); round++) {
    const queries = Array.from({ length: 5 }, () => words(2));
    for (const library of round % 2 ? libraries.toReversed() : libraries) {
      const add = (name, milliseconds) => {
        library.samples[name] ??= [];
        if (round >= 0) library.samples[name].push(milliseconds);
      };
      add("first view", await timeToShow(library, "/", ".row", ".pills [data-type]"));
      for (const query of queries) add("search", await timeToFind(library, query));
      for (const wait of await searchWaits(library)) add("of which the server", wait);
      if (round < 3) add("graph", await timeToShow(library, "/graph", ".node"));
      // An open page goes on asking, which would slow the other library's turn.
      await library.page.goto("about:blank");
    }
  }
  const [small, large] = libraries;
  for (const name of Object.keys(small.samples)) {
    const [few, many] = libraries.map(({ samples }) => median(samples[name]));
    const label = `${name}, ${many.toFixed(0)} ms at ${values.notes} / ${few.toFixed(0)} ms at ${SMALL}`;
    if (!["first view", "search"].includes(name))
      console.log(`${label}: ${(many / few).toFixed(2)}`);
    else reportRatio(label, many / few, 2);
  }
  await timeToShow(large, "/graph", ".node");
  const zoom = await time(() => large.page.getByLabel("Zoom in").dispatchEvent("click"));
  const drawn = await large.page.locator(".node").count();
  console.log(`the graph draws ${drawn} items, and a step of zoom takes ${zoom.toFixed(0)} ms`);
} finally {
  await Promise.all([browser.close(), ...libraries.map(({ ui }) => ui.stop())]);
}

import { CHROMIUM } from "../../../../scripts/lib/browser.js";

export const lacksChromium = !CHROMIUM && !process.env.CI;
if (lacksChromium) console.warn("Skipping the tests in a browser: no chromium is on the PATH.");

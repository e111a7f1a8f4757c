import type { TypeHandler } from "@kiwi/core/plugin";
import { contextHandler } from "./context/handler.js";
import { documentHandler } from "./document/handler.js";
import { type MultiContextOptions, settingsOf } from "./settings.js";

export { type MigrateChromaOptions, migrateChroma } from "./chroma/action.js";
export type { FileReport, Report } from "./document/report.js";
export type { MultiContextOptions };

/** The `context` and `document` types. */
export function multiContext(options: MultiContextOptions = {}): TypeHandler[] {
  const settings = settingsOf(options);
  return [documentHandler(settings, options.env), contextHandler(settings)];
}

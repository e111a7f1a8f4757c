export { createSearchEngine } from "./engine.js";
export { isIndexDamage } from "./storage/failures.js";
export { searchTerms } from "./text/words.js";
export type * from "./types.js";

export type { Finding } from "./finding.js";
export { type Review, type Trust, type TrustOptions, trust } from "./guard.js";

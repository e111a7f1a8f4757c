export type { Finding } from "./finding.js";
export { type Grants, type Review, type Trust, type TrustOptions, trust } from "./guard.js";
export { reveal } from "./invisible.js";

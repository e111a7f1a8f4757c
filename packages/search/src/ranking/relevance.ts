export const EXACT_ID = 1;
export const EXACT_ALIAS = 0.99;
const BEST_INEXACT = 0.98;

/**
 * The score that callers see. Evidence near 1 would need every word many times over, so the curve
 * lifts a good match to where people expect it. It changes no order.
 */
export const toRelevance = (evidence: number): number => BEST_INEXACT * Math.sqrt(evidence);

/** The id that a query would be, without the quotes that people put around one. */
export const nameIn = (query: string): string => query.trim().replace(/^(["'`])(.+)\1$/, "$2");

/** Options for fast-check: seeded and quick, or with `FUZZ_SECONDS`, random and that long. */
export function fuzzing(numRuns = 200) {
  const seconds = Number(process.env.FUZZ_SECONDS);
  return seconds > 0
    ? { numRuns: Number.MAX_SAFE_INTEGER, interruptAfterTimeLimit: seconds * 1000 }
    : { numRuns, seed: 20_310_214 };
}

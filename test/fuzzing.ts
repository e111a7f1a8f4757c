import fc from "fast-check";

const seconds = Number(process.env.FUZZ_SECONDS);
// Otherwise no list gets longer than about ten, whatever its `maxLength`.
if (seconds > 0) fc.configureGlobal({ defaultSizeToMaxWhenMaxSpecified: true });

/** Options for fast-check: seeded and quick, or with `FUZZ_SECONDS`, random and that long. */
export function fuzzing(numRuns = 200) {
  return seconds > 0
    ? { numRuns: Number.MAX_SAFE_INTEGER, interruptAfterTimeLimit: seconds * 1000 }
    : { numRuns, seed: 20_310_214 };
}

/** Text that is put together from these pieces. */
export const textOf = (pieces: string[], maxLength = 25) =>
  fc.array(fc.constantFrom(...pieces), { maxLength, size: "max" }).map((parts) => parts.join(""));

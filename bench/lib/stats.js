/** The value below which that share of the samples lies. */
export function quantile(samples, share) {
  const sorted = samples.toSorted((a, b) => a - b);
  const position = (sorted.length - 1) * share;
  const below = sorted[Math.floor(position)];
  return below + (sorted[Math.ceil(position)] - below) * (position % 1);
}

export const median = (samples) => quantile(samples, 0.5);

export const summarize = (samples) => ({ median: median(samples), p95: quantile(samples, 0.95) });

/** How many milliseconds the work takes. */
export async function time(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/**
 * Times each of `contenders` (name to function of the round) in turn, round after round, so that
 * the machine's moods touch them alike. Returns each one's median and p95 in milliseconds.
 */
export async function interleave(contenders, { rounds = 30, warmUp = 3 } = {}) {
  const entries = Object.entries(contenders).map(([name, work]) => ({ name, work, samples: [] }));
  for (let round = 0; round < warmUp + rounds; round++) {
    for (const { work, samples } of round % 2 ? entries.toReversed() : entries) {
      const milliseconds = await time(() => work(round));
      if (round >= warmUp) samples.push(milliseconds);
    }
  }
  return Object.fromEntries(entries.map(({ name, samples }) => [name, summarize(samples)]));
}

/** Prints a ratio beside its target. A miss makes the benchmark exit with 1. */
export function reportRatio(label, ratio, atMost) {
  const holds = ratio <= atMost;
  console.log(`${label}: ${ratio.toFixed(2)} (at most ${atMost}) ${holds ? "holds" : "MISSED"}`);
  if (!holds) process.exitCode = 1;
}

import { createReadStream, createWriteStream } from "node:fs";
import { appendFile, rm } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import type { Call, Reply } from "@kiwi/core/plugin";
import { fitText, jsonLength, messageOf } from "@kiwi/util";
import type { Masker } from "../types.js";
import { Capture } from "./capture.js";
import { parseJson, printedJson } from "./printed-json.js";

const PARTS = ["result", "stdout", "stderr"] as const;
type Part = (typeof PARTS)[number];

// Indented JSON may be many times as long as the reply that it fits into.
const HELD_CHARS = 256 * 1024;
// For what Kiwi adds to a reply: the item's id, notices, the path of the output.
const ENVELOPE_CHARS = 2_000;

/** What one run returns and prints. What does not fit in its reply goes to the call's output file. */
export class RunOutput {
  readonly result: Capture;
  readonly stdout: Capture;
  readonly stderr: Capture;
  /** In the order of the output file, into which the first is written directly. */
  readonly #spilled: Part[] = [];

  constructor(
    private readonly call: Call,
    private readonly mask: Masker,
  ) {
    const capture = (part: Part): Capture =>
      new Capture(mask, Math.max(HELD_CHARS, call.limits.reply_chars), () => {
        const { path } = call.outputFile();
        return this.#spilled.push(part) === 1 ? path : `${path}.${part}`;
      });
    this.result = capture("result");
    this.stdout = capture("stdout");
    this.stderr = capture("stderr");
  }

  end(): void {
    for (const part of PARTS) this[part].end();
  }

  /** The output's fields for a reply that also holds `others`. */
  async fields(others: Reply, printsResult: boolean): Promise<Reply> {
    const { reply_chars } = this.call.limits;
    const budget = Math.max(
      reply_chars - Math.min(ENVELOPE_CHARS, reply_chars / 2) - jsonLength(others),
      100,
    );
    const returned = parseJson(this.result.raw ?? "");
    // A program's `main` returns nothing, or its status.
    const isPrinted = printsResult && /^(null|0)?$/.test(this.result.start);
    const printed = isPrinted ? printedJson(this.stdout.raw ?? "") : undefined;
    const whole = {
      result: this.mask.value(printed === undefined ? returned : printed),
      stdout: this.stdout.start,
      stderr: this.stderr.start,
    };
    const sizes = new Map(
      PARTS.map((part) => [
        part,
        this[part].raw === undefined ? budget + 1 : jsonLength(whole[part]),
      ]),
    );
    // A result is of use only whole, so it may crowd out most of what was printed.
    const resultSize = sizes.get("result") ?? 0;
    const printedSize = (sizes.get("stdout") ?? 0) + (sizes.get("stderr") ?? 0);
    const resultFits = resultSize + Math.min(printedSize, budget / 20) <= budget;
    if (resultFits || isPrinted) sizes.delete("result");
    const shares = allocate(sizes, resultFits ? budget - resultSize : budget);

    const fields: Reply = { ...whole, result: resultFits ? whole.result : undefined };
    const cut = [...sizes].filter(([part, size]) => size > (shares.get(part) ?? 0));
    if (cut.length === 0) return fields;
    for (const [part] of cut) {
      fields[part] = fitText(this[part].start, Math.min(shares.get(part) ?? 0, HELD_CHARS));
      await this[part].save();
    }
    await this.#join();
    const { job_id, path } = this.call.outputFile();
    return { truncated: true, output_parts: this.#spilled, output_path: path, job_id, ...fields };
  }

  /** Puts the later parts behind the first, each under a heading. */
  async #join(): Promise<void> {
    const { path: target } = this.call.outputFile();
    for (const part of this.#spilled) {
      const { path, loss } = this[part];
      if (loss) this.call.notice(`The output file lacks some of ${part}: ${loss}.`);
      if (!path || path === target) continue;
      try {
        await appendFile(target, `\n==> ${part} <==\n`);
        await pipeline(createReadStream(path), createWriteStream(target, { flags: "a" }));
      } catch (error) {
        this.call.notice(`The output file lacks some of ${part}: ${messageOf(error)}.`);
      }
      await rm(path, { force: true }).catch(() => {});
    }
  }
}

/** Divides `budget` evenly, passing on to the larger sizes what the smaller leave. */
function allocate<Key>(sizes: Map<Key, number>, budget: number): Map<Key, number> {
  const shares = new Map<Key, number>();
  let left = budget;
  for (const [key, size] of [...sizes].sort((a, b) => a[1] - b[1])) {
    const share = Math.min(size, Math.floor(left / (sizes.size - shares.size)));
    shares.set(key, share);
    left -= share;
  }
  return shares;
}

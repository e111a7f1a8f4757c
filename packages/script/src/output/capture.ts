import { createWriteStream, mkdirSync, type WriteStream } from "node:fs";
import { dirname } from "node:path";
import { finished } from "node:stream/promises";
import { StringDecoder } from "node:string_decoder";
import type { Sink } from "../process/finish.js";
import type { Masker } from "../runner-types.js";

const TAIL_CHARS = 4_000;
// A loop that prints until its time is up must not fill the disk.
const MAX_FILE_BYTES = 2 * 1024 ** 3;

/** One stream of a run, masked: held in memory while it is short, and then written to a file. */
export class Capture implements Sink {
  /** The masked text, up to the piece with which it outgrew `held`. */
  start = "";
  tail = "";
  /** Where all of it is, once it has been spilled. */
  path: string | undefined;
  /** Why the file lacks the end, if it does. */
  loss: string | undefined;
  #raw = "";
  #file: WriteStream | undefined;
  readonly #decoder = new StringDecoder("utf8");
  readonly #masking: ReturnType<Masker["stream"]>;

  constructor(
    mask: Masker,
    private readonly held: number,
    private readonly newPath: () => string,
  ) {
    this.#masking = mask.stream();
  }

  /** All of it unmasked, while it is in memory. Masking JSON before parsing it could break it. */
  get raw(): string | undefined {
    return this.#file || this.loss ? undefined : this.#raw;
  }

  write(bytes: Buffer): Promise<void> | undefined {
    const piece = this.#decoder.write(bytes);
    if (this.raw !== undefined) this.#raw += piece;
    this.#add(this.#masking.write(piece));
    const file = this.#file;
    if (!file?.writableNeedDrain) return undefined;
    return new Promise((resolve) => {
      const ready = (): void => {
        file.off("drain", ready).off("close", ready);
        resolve();
      };
      file.on("drain", ready).on("close", ready);
    });
  }

  /** Takes what was held back because more might follow. */
  end(): void {
    this.#add(this.#masking.write(this.#decoder.end()) + this.#masking.end());
  }

  /** Makes sure that all of it is in a file, and closes that. */
  async save(): Promise<void> {
    if (this.raw !== undefined) this.#spill();
    if (this.#file) await finished(this.#file.end()).catch(() => {});
  }

  #add(text: string): void {
    this.tail = (text.length < TAIL_CHARS ? this.tail + text : text).slice(-TAIL_CHARS);
    if (this.raw !== undefined) {
      this.start += text;
      if (this.#raw.length > this.held) this.#spill();
    } else if ((this.#file?.bytesWritten ?? 0) > MAX_FILE_BYTES) {
      this.loss ??= "only the first 2 GB are kept";
    } else if (!this.loss) this.#file?.write(text);
  }

  #spill(): void {
    const lose = (error: unknown): void => {
      this.loss ??= `writing it failed with ${(error as NodeJS.ErrnoException).code}`;
    };
    this.#raw = "";
    try {
      this.path = this.newPath();
      mkdirSync(dirname(this.path), { recursive: true });
      this.#file = createWriteStream(this.path, { mode: 0o600, highWaterMark: 256 * 1024 });
      this.#file.on("error", lose).write(this.start);
    } catch (error) {
      lose(error);
    }
  }
}

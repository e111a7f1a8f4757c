import { fstatSync, openSync, readSync } from "node:fs";

const MAX_HEADER_BYTES = 10_000_000;

interface TensorInfo {
  dtype: string;
  data_offsets: [start: number, end: number];
}

/** A file of weights, read a part at a time so that the whole is never in memory. */
export class Safetensors {
  readonly #file: number;
  readonly #tensors: Record<string, TensorInfo | undefined>;
  readonly #dataStart: number;

  /** The file stays open until the thread ends. */
  constructor(path: string) {
    this.#file = openSync(path, "r");
    const headerBytes = Number(this.#fill(Buffer.alloc(8), 0).readBigUInt64LE());
    if (headerBytes > Math.min(MAX_HEADER_BYTES, fstatSync(this.#file).size)) {
      throw new Error(`${path} is not a safetensors file`);
    }
    this.#tensors = JSON.parse(this.#fill(Buffer.alloc(headerBytes), 8).toString());
    this.#dataStart = 8 + headerBytes;
  }

  /** Fills `target` with a tensor's values, from the one numbered `first`. */
  read(name: string, target: Float32Array, first = 0): Float32Array {
    const tensor = this.#tensors[name] ?? this.#tensors[`bert.${name}`];
    if (!tensor) throw new Error(`the weights lack ${name}`);
    if (tensor.dtype !== "F32") throw new Error(`the weights are ${tensor.dtype}, not F32`);
    const start = tensor.data_offsets[0] + first * 4;
    if (start + target.byteLength > tensor.data_offsets[1]) {
      throw new Error(`${name} is smaller than config.json and the tokenizer say`);
    }
    return this.#fill(target, this.#dataStart + start);
  }

  #fill<T extends NodeJS.ArrayBufferView>(target: T, position: number): T {
    if (readSync(this.#file, target, 0, target.byteLength, position) < target.byteLength) {
      throw new Error("the file of weights is cut short");
    }
    return target;
  }
}

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";

export function temporaryFolder(files: Record<string, Buffer> = {}) {
  const folder = mkdtempSync(join(tmpdir(), "kiwi-embeddings-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, bytes] of Object.entries(files)) writeFileSync(join(folder, name), bytes);
  return folder;
}

/** Serves on this machine until the test ends, and returns the address. */
export async function serve(listener: RequestListener) {
  const server = createServer(listener);
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

const WORDS = ["[UNK]", "[CLS]", "[SEP]", "rain", "sun", "soil", "seed", "x", "##x"];

/** A real BERT model of two small layers, with seeded random weights. */
export function tinyModel() {
  const [hidden, wide] = [32, 48];
  const config = {
    ...{ model_type: "bert", hidden_act: "gelu", hidden_size: hidden, intermediate_size: wide },
    ...{ num_attention_heads: 2, num_hidden_layers: 2, max_position_embeddings: 40 },
    layer_norm_eps: 1e-12,
  };
  let seed = 7;
  const random = () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed / 2_147_483_647 - 0.5;
  };
  const tensors: Record<string, Float32Array> = {};
  const add = (name: string, length: number, around = 0) => {
    tensors[name] = Float32Array.from({ length }, () => around + random());
  };
  const addPart = (name: string, outputs: number, inputs = 1) => {
    add(`${name}.weight`, outputs * inputs, inputs === 1 ? 1 : 0);
    add(`${name}.bias`, outputs);
  };
  add("embeddings.word_embeddings.weight", WORDS.length * hidden);
  add("embeddings.position_embeddings.weight", 40 * hidden);
  add("embeddings.token_type_embeddings.weight", 2 * hidden);
  addPart("embeddings.LayerNorm", hidden);
  for (const layer of ["encoder.layer.0", "encoder.layer.1"]) {
    for (const part of ["self.query", "self.key", "self.value", "output.dense"]) {
      addPart(`${layer}.attention.${part}`, hidden, hidden);
    }
    addPart(`${layer}.attention.output.LayerNorm`, hidden);
    addPart(`${layer}.intermediate.dense`, wide, hidden);
    addPart(`${layer}.output.dense`, hidden, wide);
    addPart(`${layer}.output.LayerNorm`, hidden);
  }
  const tokenizer = {
    added_tokens: [],
    normalizer: { type: "BertNormalizer", lowercase: true },
    pre_tokenizer: { type: "BertPreTokenizer" },
    post_processor: { type: "BertProcessing", cls: ["[CLS]", 1], sep: ["[SEP]", 2] },
    decoder: null,
    model: {
      ...{ type: "WordPiece", unk_token: "[UNK]", continuing_subword_prefix: "##" },
      vocab: Object.fromEntries(WORDS.map((word, id) => [word, id])),
    },
  };
  const json = (value: object) => Buffer.from(JSON.stringify(value));
  const files: Record<string, Buffer> = {
    "config.json": json(config),
    "tokenizer.json": json(tokenizer),
    "tokenizer_config.json": json({}),
    "model.safetensors": toSafetensors(tensors),
  };
  return { config, tensors, files };
}

function toSafetensors(tensors: Record<string, Float32Array>) {
  let end = 0;
  const entries = Object.entries(tensors).map(([name, { byteLength }]) => {
    end += byteLength;
    return [name, { dtype: "F32", data_offsets: [end - byteLength, end] }];
  });
  const header = Buffer.from(JSON.stringify(Object.fromEntries(entries)));
  const length = Buffer.alloc(8);
  length.writeUInt32LE(header.length);
  const data = Object.values(tensors).map(({ buffer }) => Buffer.from(buffer));
  return Buffer.concat([length, header, ...data]);
}

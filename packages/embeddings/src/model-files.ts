/** The files of a sentence-transformers model that Kiwi reads. */
export const MODEL_FILES = {
  config: "config.json",
  tokenizer: "tokenizer.json",
  tokenizerConfig: "tokenizer_config.json",
  pooling: "1_Pooling/config.json",
  weights: "model.safetensors",
} as const;

export const isOptional = (file: string): boolean => file === MODEL_FILES.pooling;

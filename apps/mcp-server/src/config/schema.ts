import { z } from "zod";

const count = z.int().positive().optional();
const text = z.string().min(1);

/** What `config.yaml` may hold. */
export const configSchema = z.strictObject({
  plugins: z.array(text).optional(),
  registry: text.optional(),
  embeddings: z.strictObject({}).optional(),
  trust: text.optional(),
  capabilities: z.strictObject({ deny: z.array(text).optional() }).optional(),
  limits: z
    .strictObject({
      reply_chars: z.int().min(2000).optional(),
      request_bytes: count,
      item_bytes: count,
      document_bytes: count,
      unpacked_bytes: count,
      query_chars: count,
      nesting: count,
      chain_length: count,
      concurrent_runs: count,
    })
    .optional(),
  contexts: z
    .strictObject({
      default_context: text.optional(),
      max_contexts: count,
      context_name_pattern: text.optional(),
    })
    .optional(),
});

export type Config = z.infer<typeof configSchema>;

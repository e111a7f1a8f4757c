import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";

type Chunk = Record<string, string | number>;

/** The tables of ChromaDB 0.4 that the importer reads; a slow test checks the real ones. */
const SCHEMA = `
  CREATE TABLE collections (id, name);
  CREATE TABLE segments (id, scope, collection);
  CREATE TABLE embeddings (id INTEGER PRIMARY KEY, segment_id, embedding_id);
  CREATE TABLE embedding_metadata (id INTEGER, key, string_value, int_value, float_value, PRIMARY KEY (id, key));
  CREATE TABLE max_seq_id (segment_id, seq_id);
  CREATE TABLE embeddings_queue (seq_id INTEGER PRIMARY KEY, operation, topic, id, metadata);`;

export const chunks = (document_id: string, texts: string[], more: Chunk = {}): Chunk[] =>
  texts.map((text, chunk_index) => ({
    document_id,
    filename: `${document_id}.txt`,
    chunk_index,
    "chroma:document": text,
    ...more,
  }));

/** Each record's id is its place in its collection. Queue entry 1 counts as applied already. */
export function writeStore(
  folder: string,
  collections: Record<string, Chunk[]>,
  queue: [collection: string, operation: number, id: string, metadata?: Chunk][] = [],
) {
  const database = new DatabaseSync(join(folder, "chroma.sqlite3"));
  database.exec(`${SCHEMA} BEGIN`);
  const insert = (table: string, ...values: unknown[]) =>
    database.prepare(`INSERT INTO ${table} VALUES (${values.map(() => "?")})`).run(...values)
      .lastInsertRowid;
  for (const [name, records] of Object.entries(collections)) {
    insert("collections", `id-${name}`, name);
    insert("segments", name, "METADATA", `id-${name}`);
    insert("max_seq_id", name, Buffer.from("0000000000000001", "hex"));
    for (const [at, record] of records.entries()) {
      const id = insert("embeddings", null, name, String(at));
      for (const [key, value] of Object.entries(record)) {
        const isText = typeof value === "string";
        insert("embedding_metadata", id, key, isText ? value : null, isText ? null : value, null);
      }
    }
  }
  for (const [name, operation, id, metadata = null] of queue) {
    const topic = `persistent://default/default/id-${name}`;
    insert("embeddings_queue", null, operation, topic, id, metadata && JSON.stringify(metadata));
  }
  database.exec("COMMIT");
  database.close();
  return folder;
}

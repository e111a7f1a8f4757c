/** A record's metadata, with its text under `chroma:document`. */
export type ChromaRecord = Record<string, unknown>;

export interface Collection {
  name: string;
  records: ChromaRecord[];
}

type Query = (sql: string, ...values: (string | number)[]) => Iterable<Record<string, unknown>>;

const [ADD, UPDATE, DELETE] = [0, 1, 3];

/** Eight big-endian bytes before ChromaDB 0.6, and an integer since. */
const sequenceNumber = (value: unknown): number =>
  value instanceof Uint8Array ? value.reduce((sum, byte) => sum * 256 + byte, 0) : Number(value);

function storedRecords(query: Query, collection: string): Map<unknown, ChromaRecord> {
  const records = new Map<unknown, ChromaRecord>();
  const rows = query(
    `SELECT e.embedding_id AS id, m.key, coalesce(m.string_value, m.int_value, m.float_value) AS value
     FROM segments s
     JOIN embeddings e ON e.segment_id = s.id
     LEFT JOIN embedding_metadata m ON m.id = e.id
     WHERE s.collection = ? ORDER BY e.id`,
    collection,
  );
  for (const { id, key, value } of rows) {
    records.set(id, Object.assign(records.get(id) ?? {}, { [String(key)]: value }));
  }
  return records;
}

/** A write goes to a queue first, and stays only there if ChromaDB was stopped in between. */
function applyQueue(query: Query, collection: string, records: Map<unknown, ChromaRecord>): void {
  const [applied] = query(
    `SELECT m.seq_id FROM max_seq_id m JOIN segments s ON s.id = m.segment_id
     WHERE s.collection = ? AND s.scope = 'METADATA'`,
    collection,
  );
  const waiting = query(
    `SELECT id, operation, metadata FROM embeddings_queue
     WHERE seq_id > ? AND topic LIKE '%/' || ? ORDER BY seq_id`,
    applied ? sequenceNumber(applied.seq_id) : -1,
    collection,
  );
  for (const { id, operation, metadata } of waiting) {
    if (operation === DELETE) records.delete(id);
    else if (operation !== (records.has(id) ? ADD : UPDATE)) {
      records.set(id, { ...records.get(id), ...JSON.parse(String(metadata)) });
    }
  }
}

/** Uses only the tables and columns that every ChromaDB since 0.4 has. */
export function readCollections(query: Query): Collection[] {
  return [...query("SELECT id, name FROM collections ORDER BY name")].map(({ id, name }) => {
    const records = storedRecords(query, String(id));
    applyQueue(query, String(id), records);
    return { name: String(name), records: [...records.values()] };
  });
}

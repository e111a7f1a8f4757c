"""Writes a store as KnowledgeMCP did, with the real chromadb package. It downloads nothing."""

import json
import sys

import chromadb
from chromadb.config import Settings

client = chromadb.PersistentClient(sys.argv[1], settings=Settings(anonymized_telemetry=False))
for name, records in json.load(sys.stdin).items():
    collection = client.create_collection(
        name, metadata={"hnsw:space": "cosine"}, embedding_function=None
    )
    records.append({"document_id": "removed", "chroma:document": "Removed again."})
    ids = [f"{name}_{number}" for number in range(len(records))]
    texts = [record.pop("chroma:document") for record in records]
    vectors = [[1.0, float(number)] for number in range(len(records))]
    collection.add(ids=ids, documents=texts, metadatas=records, embeddings=vectors)
    collection.delete(ids=ids[-1:])

import { isAbsolute, resolve } from "node:path";
import { type Call, KiwiError, type WritableSpaceName } from "@kiwi/core/plugin";
import {
  checkRoom,
  checkSpelling,
  listContexts,
  named,
  resolveContexts,
  sameName,
} from "../context/names.js";
import { newContext } from "../context/rules.js";
import { fileArrival, type Tools, textArrival } from "../document/arrivals.js";
import { type Arrival, type Destination, FROM_CHUNKS, takeIn } from "../document/intake.js";
import {
  type FileReport,
  type Report,
  reportFailure,
  reportOn,
  summarise,
} from "../document/report.js";
import { isSecretFile } from "../document/secrets.js";
import { resolveSource } from "../document/source.js";
import { placement } from "../placement.js";
import type { Settings } from "../settings.js";
import type { MigrateChromaOptions } from "./action.js";
import { contextOf, documentsIn, type StoredDocument } from "./documents.js";
import { readStore } from "./store.js";

/** All of them or none, and before any document, so that none is left without its context. */
async function createContexts(
  names: string[],
  space: WritableSpaceName,
  settings: Settings,
  call: Call,
): Promise<string[]> {
  return call.change("create", { type: "context", id: names[0] ?? "" }, async (change) => {
    const existing = await listContexts(call);
    const missing = names.filter((name) => !named(existing, name));
    for (const name of missing) checkSpelling(name, settings);
    checkRoom(existing, missing.length, settings);
    for (const id of missing) await change.create("context", newContext(id), space);
    return missing;
  });
}

/** The source keeps its pages and headings, which the chunks have lost; it must be unchanged. */
async function originalOf(
  { path, hash }: StoredDocument,
  store: string,
  to: Destination,
  tools: Tools,
): Promise<Arrival | undefined> {
  if (!path || !hash) return undefined;
  // KnowledgeMCP's relative paths start where it ran, which is usually above data/chromadb.
  const places = isAbsolute(path) ? [path] : ["../..", ".."].map((up) => resolve(store, up, path));
  for (const place of places) {
    const arrival = await resolveSource(place, tools.call)
      .then((source) => fileArrival(source, to, tools))
      .catch(() => undefined);
    if (arrival?.hash === hash) return arrival;
  }
  return undefined;
}

async function importDocument(
  stored: StoredDocument,
  store: string,
  space: WritableSpaceName,
  tools: Tools,
): Promise<FileReport> {
  const { call } = tools;
  const { name, id: formerId } = stored;
  if (isSecretFile(name)) return { file: name, status: "skipped", reason: "a .env or key file" };
  const contexts = (await resolveContexts(stored.contexts, call)).map(({ id }) => id);
  const to: Destination = { space, contexts, ocr: "auto", metadata: { source_file: name } };
  const take = async (arrival: Arrival): Promise<FileReport> => {
    const outcome = await takeIn({ ...arrival, name, formerId }, to, call);
    return reportOn(name, { ...outcome, duplicate: false });
  };

  const original = await originalOf(stored, store, to, tools);
  // An original that cannot be read here, such as a scan without tesseract, still has its chunks.
  const report = original && (await take(original).catch(() => call.signal.throwIfAborted()));
  if (report) return report;
  const chunks = textArrival(name, stored.text, FROM_CHUNKS);
  const hash = stored.hash ?? chunks.hash;
  return take({ ...chunks, hash, read: async () => ({ ...(await chunks.read()), hash }) });
}

/** Each document is one write and is known again afterwards, so a second run only goes on. */
async function importAll(
  { path, location }: MigrateChromaOptions,
  settings: Settings,
  tools: Tools,
): Promise<Report> {
  const { call } = tools;
  const space = placement(call, { location });
  const store = await resolveSource(path, call);
  call.progress({ message: "Reading the store" });
  const collections = await readStore(store, call);
  const foreign = collections.filter((each) => !contextOf(each)).map(({ name }) => name);
  if (foreign.length === collections.length) {
    throw new KiwiError({
      code: "invalid_item",
      message: `The store in ${store} is not KnowledgeMCP's: it has ${foreign.length > 0 ? `only the collections ${foreign.join(", ")}` : "no collections"}.`,
      hint: "Name a store with collections called context_NAME or knowledge_base_documents.",
    });
  }
  if (foreign.length > 0) call.notice(`Left out, as not KnowledgeMCP's: ${foreign.join(", ")}.`);

  const names = collections
    .flatMap((collection) => contextOf(collection) ?? [])
    .filter((name, at, all) => all.findIndex((other) => sameName(other, name)) === at);
  const contexts_created = await createContexts(names, space, settings, call);

  const documents = documentsIn(collections);
  const files: FileReport[] = [];
  for (const stored of documents) {
    const progress = (): void =>
      call.progress({ done: files.length, total: documents.length, message: stored.name });
    progress();
    const imported = importDocument(stored, store, space, { ...tools, progress });
    files.push(await imported.catch((error) => reportFailure(stored.name, error, call)));
  }
  return { contexts_created, ...summarise(files, names, call) };
}

/** A call that is lent to a program has no reply for notices to go in, so the report holds them. */
export async function importStore(
  options: MigrateChromaOptions,
  settings: Settings,
  tools: Tools,
): Promise<Report> {
  const notices: string[] = [];
  const call: Call = { ...tools.call, notice: (text) => void notices.push(text) };
  const report = await importAll(options, settings, { ...tools, call });
  return notices.length > 0 ? { ...report, notices } : report;
}

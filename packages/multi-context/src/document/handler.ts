import {
  type Call,
  defineAction,
  defineHandler,
  type Entry,
  type Reply,
  type TypeHandler,
} from "@kiwi/core/plugin";
import { Extractor } from "@kiwi/extract";
import * as z from "zod";
import { importChromaAction } from "../chroma/action.js";
import { contextsOf } from "../context/members.js";
import { followerOf } from "../follow/follower-of.js";
import type { Settings } from "../settings.js";
import { documentFormat } from "./format.js";

const GUIDE = `Kiwi reads PDF, Word, PowerPoint, Excel, ODT, RTF, EPUB, mail (EML, MSG), notebooks, CSV, HTML, Markdown and plain text, and scans and images if tesseract is installed.

\`\`\`js
execute({ action: "create", type: "document", id: "boiler", parameters: { content: "Keep the pressure at 1.5 bar." } })
search({ query: "boiler pressure", type: "document" })
load({ type: "document", id: "boiler", offset: 0 })
\`\`\`

- \`create\` takes \`content\` or \`path\` (a file, a folder or a list of them; absolute, or relative to the project), \`contexts\`, \`ocr\` (\`auto\`, \`force\`, \`off\`), \`language\` (for OCR, as in \`deu+eng\`) and \`encoding\` (for text that is not UTF-8, as in \`windows-1252\`; it is kept for later reads). For a folder or a list, ids come from the files' names, and adding it again reports only what changed. A hidden file, one in a hidden folder and one that only its owner can read are \`forbidden\`.
- A document follows its source in the project, and a folder of the project stays followed unless it is added with \`follow: false\`. \`stale: true\` says that a text may differ from its source's: it is still being read, was edited by hand, or its source lies outside the project and has changed.
- A result is a passage, with its \`page\` and \`heading\`. \`load\` at its \`offset\` reads on from there, and \`search\` with \`id\` stays within one document.
- \`update\` takes \`contexts\`, or \`refresh: true\` to read the source again, with \`path\` if it has moved, or \`encoding\`.`;

const run = defineAction({
  summary: "Return the document's text.",
  effect: "read",
  fromRegistry: true,
  parameters: z.object({}),
  perform: ({ item }) => ({ title: item.title, content: item.content }),
});

async function details(entry: Entry, call: Call): Promise<Reply> {
  const { source_file, source_key, stale } = entry.fields;
  const isStale =
    stale ||
    (source_key
      ? await (await loadStaleness()).hasChangedOutside(entry, call)
      : followerOf(call)?.overlays.stale.has(entry.path));
  return { contexts: contextsOf(entry), source_file, stale: isStale || undefined };
}

let staleness: Promise<typeof import("../follow/staleness.js")> | undefined;
const loadStaleness = () => (staleness ??= import("../follow/staleness.js"));
const deletions = () => import("../follow/deletions.js");

export function documentHandler(settings: Settings, env?: NodeJS.ProcessEnv): TypeHandler {
  const extractor = new Extractor(env);
  // Following has processes of its own, so that it neither waits for an addition nor holds one up.
  const background = new Extractor(env);
  return defineHandler({
    type: "document",
    summary: "The text of a PDF, Office, web or text file, searched passage by passage.",
    usage: "create {path (file or folder) or content, contexts}, update {refresh: true}",
    guide: GUIDE,
    files: { folder: "documents", extensions: [".md"] },
    format: documentFormat,
    facets: ["source_hash", "source_path", "source_key"].map((key) => ({ key, hidden: true })),
    actions: { run, import_chroma: importChromaAction(settings, extractor) },
    wrapParameters: ["path", "refresh", "ocr", "language", "encoding", "follow"],
    // All that adding takes is imported on first use, to keep the server's start short.
    wrap: {
      async create(request) {
        const { createDocuments } = await import("./create.js");
        return createDocuments(request, settings, extractor);
      },
      async update(request, next) {
        const { updateDocument } = await import("./refresh.js");
        return updateDocument(request, next, extractor);
      },
      delete: async (request, next) => (await deletions()).deleteDocument(request, next),
      move: async (request, next) => (await deletions()).moveDocument(request, next),
      restore: async (request, next) => (await deletions()).restoreDocument(request, next),
    },
    async follow(project, call) {
      const { DocumentFollower } = await import("../follow/follower.js");
      return new DocumentFollower(project, call, background);
    },
    async onDelete({ entry, change, call }) {
      await (await deletions()).stopFollowing(entry, change, call);
      return undefined;
    },
    details,
    problems: async (item, call) => (await import("./problems.js")).documentProblems(item, call),
    async close() {
      await Promise.all([extractor.close(), background.close()]);
    },
  });
}

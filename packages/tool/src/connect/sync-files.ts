import {
  type Call,
  type Change,
  isKiwiError,
  KiwiError,
  type WritableSpaceName,
} from "@kiwi/core/plugin";
import type { Config } from "../config.js";
import type { Definition, Tool } from "../definition.js";
import { yamlTool } from "../format/yaml-tool.js";
import { READER_NAME } from "../mcp/resources.js";
import type { RemoteTool } from "../mcp/server.js";
import { changesTo, idsFor, isWrittenFor, newFile, remoteNameOf } from "./tool-file.js";
import { chosenTools } from "./tool-filter.js";

export interface Target {
  server: string;
  location: WritableSpaceName;
}

export interface Listing {
  tools: RemoteTool[];
  /** The patterns that choose among them, which each file keeps. */
  filter?: string[];
  settings: Config;
  /** Whether the settings also replace those of the files that exist. */
  hasNewSettings: boolean;
}

/** Each list holds ids. */
export type Report = Record<"tools" | "added" | "changed" | "removed", string[]>;

export function checkServerName(server: string): void {
  if (/^[\p{L}\p{N}_][\p{L}\p{M}\p{N}._-]{0,59}$/u.test(server)) return;
  throw new KiwiError({
    code: "invalid_argument",
    message: `${JSON.stringify(server.slice(0, 100))} cannot be a server's name.`,
    hint: 'Use up to 60 letters, digits, ".", "_" and "-", as in "github".',
  });
}

/** The files whose ids are those of a server's tools, whoever wrote them. */
export async function filesOf(call: Call, { server, location }: Target): Promise<Tool[]> {
  const prefix = `${server}__`.toLowerCase();
  const entries = await call.list({ type: "tool", spaces: [location], shadowed: true });
  const named = entries.filter(({ id }) => id.toLowerCase().startsWith(prefix));
  return Promise.all(named.map((entry) => call.read<Definition>(entry)));
}

/** Those of them that `connect` wrote. */
export const writtenFor = async (call: Call, target: Target): Promise<Tool[]> =>
  (await filesOf(call, target)).filter((file) => isWrittenFor(target.server, file));

/** Makes a space's files agree with what the server lists now. */
export async function syncFiles(
  call: Call,
  change: Change,
  target: Target,
  { tools: listed, filter, settings, hasNewSettings }: Listing,
): Promise<Report> {
  const { server, location } = target;
  const tools = chosenTools(call, listed, filter);
  const files = await filesOf(call, target);
  const written = files.filter((file) => isWrittenFor(server, file));
  const byName = new Map(written.map((file) => [remoteNameOf(file), file]));
  const ours = new Set(written.map(({ id }) => id.toLowerCase()));
  const taken = new Set(files.map(({ id }) => id.toLowerCase()));
  const report: Report = { tools: [], added: [], changed: [], removed: [] };

  // A name that is an id as it stands has the first claim to it.
  const isPlain = ({ name }: RemoteTool): number => Number(idsFor(server, name)[0].endsWith(name));
  for (const tool of tools.toSorted((a, b) => isPlain(b) - isPlain(a))) {
    const file = byName.get(tool.name);
    byName.delete(tool.name);
    const [plain, unique] = idsFor(server, tool.name);
    const id = file?.id ?? (ours.has(plain.toLowerCase()) ? unique : plain);
    try {
      if (file) {
        report.tools.push(id);
        const metadata = changesTo(file, tool, hasNewSettings ? settings : undefined, filter);
        if (Object.keys(metadata).length === 0) continue;
        await change.edit(file, { metadata });
        report.changed.push(id);
      } else if (taken.has(id.toLowerCase())) {
        call.notice(`Left "${id}" as it is, since connect did not write it.`);
      } else {
        const content = await newFile(server, tool, settings, filter);
        await yamlTool.parse({ id, path: `${id}.yaml`, text: content });
        await change.create(
          "tool",
          { id, content, metadata: { category: `mcp/${server}` } },
          location,
        );
        ours.add(id.toLowerCase());
        report.tools.push(id);
        report.added.push(id);
        if (tool.name === READER_NAME && id !== plain)
          call.notice(`"${plain}" is the server's own tool. Its resources are read by "${id}".`);
      }
    } catch (error) {
      // One odd tool should not cost the user the others.
      const concernsOneTool =
        isKiwiError(error) && ["invalid_item", "too_large", "already_exists"].includes(error.code);
      if (!concernsOneTool) throw error;
      call.notice(`Skipped "${id}": ${error.message}`);
    }
  }
  for (const gone of byName.values()) {
    await change.remove(gone);
    report.removed.push(gone.id);
  }
  return report;
}

import { basename, dirname, extname } from "node:path";
import { type Call, type Entry, toText } from "@kiwi/core/plugin";
import type { Definition, Tool } from "./definition.js";

// One release of the earlier Kiwi described a script in a `tool.yaml` beside it.

const isManifest = ({ path }: Entry): boolean => /^tool\.ya?ml$/i.test(basename(path));

async function neighboursOf(call: Call, tool: Tool): Promise<Entry[]> {
  const all = await call.list({ type: "tool", spaces: [tool.space.name], shadowed: true });
  return all.filter(({ path }) => dirname(path) === dirname(tool.path));
}

async function admitted(call: Call, entry: Entry | undefined): Promise<Tool | undefined> {
  const tool = entry && (await call.read<Definition>(entry));
  if (tool) await call.authorize(tool, "run");
  return tool;
}

/** The manifest that describes a script which names no executor itself. */
export async function manifestOf(call: Call, script: Tool): Promise<Tool | undefined> {
  if (script.data.language === "yaml" || script.data.executor) return undefined;
  return admitted(call, (await neighboursOf(call, script)).find(isManifest));
}

/** The script beside a YAML tool: its `entrypoint`, or else the one that a manifest must mean. */
export async function scriptOf(call: Call, tool: Tool): Promise<Tool | undefined> {
  const entrypoint = toText(tool.data.config.entrypoint);
  if (!entrypoint && !isManifest(tool)) return undefined;
  const scripts = (await neighboursOf(call, tool)).filter(
    ({ path }) => !/^\.ya?ml$/i.test(extname(path)),
  );
  if (entrypoint)
    return admitted(
      call,
      scripts.find(({ path }) => basename(path) === basename(entrypoint)),
    );
  const named = scripts.find(({ id }) => id === "main" || tool.aliases.includes(id));
  return admitted(call, named ?? (scripts.length === 1 ? scripts[0] : undefined));
}

import { type Call, type Entry, isKiwiError, type SpaceName } from "@kiwi/core/plugin";
import { isPrimitive, lastSegment } from "./builtins.js";
import type { Definition, Tool } from "./definition.js";

const ORDER: SpaceName[] = ["project", "user", "builtin"];

const onwardFrom = (space: SpaceName): SpaceName[] => ORDER.slice(ORDER.indexOf(space));

/** Finds the files that a chain names, never in a space before that of the file which names them. */
export class Lookup {
  readonly #shipped = new Map<string, Tool>();

  /** Takes an id, or a path of which only the end need still be true. */
  async named(call: Call, id: string, from: SpaceName): Promise<Tool | undefined> {
    const options = { spaces: onwardFrom(from) };
    const entry =
      (await call.find("tool", id, options)) ??
      (id.includes("/") ? await call.find("tool", lastSegment(id), options) : undefined);
    return entry && call.read<Definition>(entry);
  }

  /** The file that says it overrides a built-in, else the built-in. */
  async builtin(call: Call, name: string, from: SpaceName): Promise<Tool> {
    let spaces = onwardFrom(from).slice(0, -1);
    while (spaces.length > 0) {
      const copies = await copiesOf(call, name, spaces);
      for (const copy of copies) {
        const tool = await call.read<Definition>(copy).catch(unlessBroken);
        if (tool?.data.overrides && !isPrimitive(name)) return tool;
        const why = isPrimitive(name)
          ? "a primitive cannot be replaced"
          : "it does not say that it overrides the built-in (overrides: true, or __overrides__ = True)";
        call.notice(`Passed over ${copy.path} and used the built-in ${name}: ${why}.`);
      }
      spaces = copies[0] ? onwardFrom(copies[0].space.name).slice(1, -1) : [];
    }
    return this.shipped(call, name);
  }

  async shipped(call: Call, name: string): Promise<Tool> {
    const tool =
      this.#shipped.get(name) ??
      (await call.read<Definition>(await call.get("tool", name, { spaces: ["builtin"] })));
    this.#shipped.set(name, tool);
    return tool;
  }
}

function unlessBroken(error: unknown): undefined {
  if (!isKiwiError(error) || error.code !== "invalid_item") throw error;
}

/** Those of the first space that has any. A stale copy does no harm even when broken, or doubled. */
async function copiesOf(call: Call, name: string, spaces: SpaceName[]): Promise<Entry[]> {
  try {
    const entry = await call.find("tool", name, { spaces });
    return entry ? [entry] : [];
  } catch (error) {
    if (!isKiwiError(error) || !["ambiguous", "invalid_item"].includes(error.code)) throw error;
    const all = await call.list({ type: "tool", spaces, shadowed: true });
    const copies = all.filter(({ id }) => id === name);
    const first = spaces.find((space) => copies.some((copy) => copy.space.name === space));
    return copies.filter((copy) => copy.space.name === first);
  }
}

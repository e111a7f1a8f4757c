import type { Stats } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import type { PublishedVersion } from "@kiwi/core/plugin";
import { byVersion } from "../versions.js";
import { statIfPresent } from "./disk.js";
import { markerOf, parseReleaseName } from "./names.js";

export interface Slot extends Pick<PublishedVersion, "version" | "state"> {
  folder: string;
}

/** Each item's versions, lowest first, by its `safeName`. */
export type Slots = ReadonlyMap<string, Slot[]>;

export const NO_SLOTS: Slots = new Map();

/** Some synced drives never change a folder's time, so no listing is believed for longer. */
const BELIEVED_MS = 30_000;

/** Until its time is a tick old, a folder can change again and keep that time. */
const hasSettled = ({ mtimeMs }: Stats): boolean =>
  Date.now() - mtimeMs > (mtimeMs % 1000 === 0 ? 2500 : 50);

async function readSlots(folder: string): Promise<Slots> {
  const names = new Set(await readdir(folder));
  const slots = new Map<string, Slot[]>();
  for (const name of names) {
    const parsed = parseReleaseName(name);
    if (!parsed) continue;
    const marked = (["purged", "withdrawn"] as const).find((it) => names.has(markerOf(name, it)));
    const versions = slots.get(parsed.key) ?? [];
    versions.push({
      version: parsed.version,
      state: marked ?? "active",
      folder: join(folder, name),
    });
    slots.set(parsed.key, versions);
  }
  for (const versions of slots.values()) versions.sort(byVersion);
  return slots;
}

/** One type's folder. Any change adds a name to it, so one `stat` tells whether there was one. */
export class Shelf {
  #last?: { stamp: string; until: number; slots: Slots };

  constructor(private readonly folder: string) {}

  async slots(): Promise<Slots> {
    const stats = await statIfPresent(this.folder);
    if (!stats) return NO_SLOTS;
    const stamp = [stats.ino, stats.mtimeMs, stats.ctimeMs, stats.size, stats.nlink].join();
    if (this.#last?.stamp === stamp && Date.now() < this.#last.until) return this.#last.slots;
    const until = hasSettled(stats) ? Date.now() + BELIEVED_MS : 0;
    const slots = await readSlots(this.folder);
    this.#last = { stamp, until, slots };
    return slots;
  }
}

export const activeSlots = (slots: Slot[] = []): Slot[] =>
  slots.filter(({ state }) => state === "active").reverse();

import { foldCase, groupBy } from "@kiwi/util";
import type { Entry } from "../../contract/item.js";
import { toEntry } from "../../library/indexed-spaces.js";
import type { Library } from "../../library/library.js";
import type { IndexedSpace } from "../../library/open-indexes.js";
import { distinct } from "../../library/resolve.js";

/** All that the index knows of a space. */
export interface ListedSpace extends IndexedSpace {
  /** The items, by their ids. One that is in two places, or gives way to a namesake, counts once. */
  namesakes: Entry[][];
  /** The files that cannot be parsed. */
  broken: Entry[];
  /** Of every file that is meant as an item. */
  paths: Set<string>;
}

export function listSpace({ handlers }: Library, within: IndexedSpace): ListedSpace {
  const { space, index, indexer } = within;
  const types = handlers.types.filter((type) => indexer(type).hasFolder);
  const rows = index.list({ types, unlisted: true });
  const broken = index.problems(types).map((row) => toEntry(space, row));
  const namesakes = [...groupBy(rows, ({ type, id }) => `${type} ${foldCase(id)}`).values()].map(
    (group) => {
      const own = group[1] ? distinct(handlers.get(group[1].type).files, space, group) : group;
      return own.map((row) => toEntry(space, row));
    },
  );
  const paths = new Set([...rows, ...broken].map(({ path }) => path));
  return { ...within, namesakes, broken, paths };
}

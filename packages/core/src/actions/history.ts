import { timeOfRevision } from "@kiwi/store";
import { oneLine, shorten } from "@kiwi/util";
import * as z from "zod";
import { toKiwiError } from "../contract/errors.js";
import { location } from "../contract/tools.js";
import { highestFirst } from "../contract/versions.js";
import { mayShow } from "../library/guards.js";
import { findEntry, notFound } from "../library/resolve.js";
import { timelineOf } from "../library/timelines.js";
import { commonAction } from "./common.js";

const LONGEST_AUTHOR = 200;

export const history = commonAction({
  summary:
    "Lists an item's revisions, newest first, and its published versions, with who made each. `load` reads either.",
  effect: "read",
  parameters: z.strictObject({ location }),
  async perform({ library, handler: { type }, id, parameters }) {
    const timeline = await timelineOf(library, { type, id }, parameters);
    const local =
      timeline?.address ?? (await findEntry(library, type, id, { spaces: ["builtin"] }));
    const ref = { type, id: local?.id ?? id };
    const published = await library.registry
      .queryWithTimeout((backend) => backend.find(ref))
      .catch((error) => {
        if (!local) throw error;
        library.notices.add(`Published versions are not listed. ${toKiwiError(error).message}`);
      });
    if (!local && !published) throw await notFound(library, type, id);

    const versions = await highestFirst(published?.versions ?? []);
    const scanned = async (text?: string): Promise<string | undefined> =>
      !text || (await mayShow(library, text)) ? text : "Left out: the scan flagged it.";
    return {
      id: local?.id ?? published?.id,
      revisions: (timeline?.past ?? []).map(({ revision, about }) => ({
        revision,
        time: timeOfRevision(revision),
        action: about.action,
        client: about.client,
      })),
      versions: await Promise.all(
        versions.map(async ({ version, publishedAt, author, changelog, state }) => ({
          version,
          time: publishedAt,
          author: await scanned(author && shorten(oneLine(author), LONGEST_AUTHOR)),
          changelog: await scanned(changelog),
          state: state === "active" ? undefined : state,
        })),
      ),
    };
  },
});

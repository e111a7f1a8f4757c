import { type Format, markdownFormat, toText } from "@kiwi/core/plugin";
import { type Header, headerLinks } from "./header-links.js";
import { DEFAULT_RELATIONSHIP, distinct } from "./names.js";
import { wikilinks } from "./wikilinks.js";

/** A note's header as it is written, without the defaults that `metadata` has. */
export type Note = Header;

export const DEFAULT_ENTRY_TYPE = "learning";

const markdown = markdownFormat();

export const noteFormat: Format<Note> = {
  ...markdown,

  async parse(file) {
    const parsed = await markdown.parse(file);
    const { data: header, content } = parsed;
    const title = toText(header.title);
    const mentioned = wikilinks(content).map(({ id }) => ({
      id,
      relationship: DEFAULT_RELATIONSHIP,
    }));
    return {
      ...parsed,
      metadata: {
        ...header,
        title: title ?? file.id,
        description: toText(header.description) ?? title,
        entry_type: toText(header.entry_type) ?? DEFAULT_ENTRY_TYPE,
      },
      links: distinct([...headerLinks(header), ...mentioned]),
    };
  },
};

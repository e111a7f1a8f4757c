import { basename } from "node:path";
import { type Format, markdownFormat, type SourceFile, toList, toText } from "@kiwi/core/plugin";
import { isRecord } from "@kiwi/util";
import { type Arguments, readArguments } from "./arguments.js";
import { withChecksAsDepends } from "./dependencies.js";
import { headerInputs, type Values } from "./inputs.js";
import { proseSteps } from "./prose-steps.js";
import { skillSteps } from "./skill-steps.js";
import type { Element, Span } from "./xml.js";
import { findRoot, withoutMarkup, xmlInputs, xmlMetadata, xmlSteps } from "./xml-directive.js";
import { applySplices, type Splice, splicesFor } from "./xml-edit.js";

export interface Directive extends Arguments {
  steps: string[];
  /** Where each step stands in the content. */
  spans: Span[];
}

export const SKILL_FILE = "SKILL.md";

/** YAML 1.1 reads yes and on as true, and so do those who write them. */
export const isOnlyForPeople = (metadata: Values): boolean =>
  /^\s*(true|yes|y|on|1)\b/i.test(String(metadata["disable-model-invocation"]));

const markdown = markdownFormat(undefined, {
  textKeys: ["subcategory", "contexts"],
  inputKeys: ["inputs"],
});

const isSkill = ({ path }: { path: string }): boolean =>
  basename(path).toLowerCase() === SKILL_FILE.toLowerCase();

/** XML in a skill can only be an example. */
function rootOf({ path, text }: SourceFile, body: string): Element | undefined {
  return isSkill({ path }) ? undefined : findRoot(text, text.lastIndexOf(body));
}

/** A skill keeps its version one level down. */
const skillMetadata = ({ metadata }: Values): Values => (isRecord(metadata) ? metadata : {});

/** Changes each key where the file declares it, and puts a new one in the header. */
async function editMetadata(file: SourceFile, metadata: Values, id?: string): Promise<string> {
  const { data: fields, content } = await markdown.parse(file);
  const root = rootOf(file, content);
  const splices: Splice[] = [];
  const header: Values = {};
  for (const [key, value] of Object.entries(metadata)) {
    const inXml = root ? splicesFor(file.text, root, key, value) : [];
    const inSkill = key === "version" && key in skillMetadata(fields);
    splices.push(...inXml);
    if (inSkill) header.metadata = { ...skillMetadata(fields), version: value };
    if (key in fields || !(inSkill || inXml.length > 0)) header[key] = value;
  }
  if (id && root && !("name" in metadata) && xmlMetadata(file.text, root).name === file.id) {
    splices.push(...splicesFor(file.text, root, "name", id));
  }
  return markdown.edit(
    { ...file, text: applySplices(file.text, splices) },
    { metadata: header, id },
  );
}

export const directiveFormat: Format<Directive> = {
  revision: 2,

  async parse(file) {
    const { text, id } = file;
    const { metadata: fields, content, aliases } = await markdown.parse(file);
    const root = rootOf(file, content);
    const xml = root ? xmlMetadata(text, root) : {};
    const { inputs, ...header } = Object.fromEntries(
      Object.entries(fields).filter(([, value]) => value !== null && value !== ""),
    );
    const metadata: Values = { version: skillMetadata(fields).version, ...xml, ...header };
    const declared = inputs || !root ? headerInputs(inputs) : xmlInputs(text, root);
    const inXml = root ? xmlSteps(text, root, text.lastIndexOf(content)) : [];
    const { names, inputs: typed } = readArguments(header, content);
    const prose = isSkill(file) ? skillSteps : proseSteps;
    const steps = inXml.length > 0 ? inXml : prose(content);
    const searched = root ? withoutMarkup(content) : content;
    const whenToUse = [header.when_to_use, header["when-to-use"]]
      .flat()
      .map(toText)
      .join(" ")
      .trim();
    const { subcategory, tech_stack, quality_score } = metadata;
    return {
      metadata: withChecksAsDepends(metadata),
      content,
      data: { steps: steps.map(({ name }) => name), spans: steps, names },
      aliases: toList([aliases, xml.name, xml.aliases].flat()).filter((name) => name !== id),
      inputs: [...new Map([...typed, ...declared].map((input) => [input.name, input])).values()],
      searchText: whenToUse ? `${whenToUse}\n\n${searched}` : root && searched,
      definition: root && { start: root.start, end: root.end },
      onlyForPeople: isOnlyForPeople(metadata),
      shown: { subcategory, tech_stack, quality_score },
    };
  },

  async create({ id, content, metadata }) {
    const text = await markdown.create({ id, content, metadata: {} });
    const given = Object.entries(metadata).filter(([, value]) => value !== undefined);
    return editMetadata({ id, path: `${id}.md`, text }, Object.fromEntries(given));
  },

  async edit(file, { content, metadata = {}, id }) {
    return editMetadata({ ...file, text: await markdown.edit(file, { content }) }, metadata, id);
  },
};

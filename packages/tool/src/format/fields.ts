import {
  inputsFromSchema,
  inputType,
  KiwiError,
  type Parsed,
  type SourceFile,
  toList,
  toText,
} from "@kiwi/core/plugin";
import { isRecord, isTrue, lineAt } from "@kiwi/util";
import { isBuiltin, overrideKind } from "../builtins.js";
import { asConfig, type Config, withLowerKeys } from "../config.js";
import type { Definition } from "../definition.js";
import { upgradeDefinition } from "./legacy.js";

/** A tool's keys as YAML spells them. The other languages are translated to these. */
export type Fields = Record<string, unknown>;

/** Settings that the dialects put either at the top level or in `config`. */
const ALSO_AT_TOP = ["retry", "timeout", "entrypoint", "mcp_url", "mcp_tool", "mcp_tool_name"];
const SCHEMA_KEYS = ["properties", "$schema", "$ref", "anyOf", "oneOf", "allOf"];

export const invalidTool = (message: string, hint: string, line?: number): KiwiError =>
  new KiwiError({
    code: "invalid_item",
    message: `${message}${line ? ` (line ${line})` : ""}.`,
    hint,
    details: { line },
  });

/** Turns a tool's keys into all that core and the chain need to know of it. */
export function describeTool(
  fields: Fields,
  file: SourceFile,
  language: Definition["language"],
): Parsed<Definition> {
  checkShapes(fields, file.text);
  const { parameters, input_schema, config_schema, executor: olderExecutor, ...declared } = fields;
  const kind = toText(fields.tool_type)?.toLowerCase();
  const executor = toText(fields.executor_id ?? olderExecutor);
  const requires = toList(fields.requires);
  // An executor's `config_schema` describes the config of the tools above it.
  const isExecutor = kind === "runtime" || kind === "primitive";
  const schema = schemaOf(parameters) ?? input_schema ?? (isExecutor ? undefined : config_schema);
  const connected = asConfig(fields.connected);
  const server = toText(connected.server);
  const tools = Array.isArray(connected.tools) ? connected.tools.map(String) : undefined;
  const config = configOf(fields);
  const definition: Definition = {
    language,
    kind,
    executor,
    overrides: isTrue(fields.overrides),
    requires,
    needs: toList(fields.env),
    config,
    entrypoint: toText(config.entrypoint),
    envConfig: withLowerKeys(fields.env_config),
    schema: isRecord(schema) ? schema : undefined,
    destructive: isTrue(fields.destructive),
    connected: server ? { server, digest: toText(connected.digest), tools } : undefined,
  };

  return {
    metadata: {
      ...declared,
      executor,
      executor_id: executor,
      requires: requires.length > 0 ? requires : undefined,
    },
    content: file.text,
    inputs: inputsFromSchema(schema),
    unlisted: isTrue(fields.unlisted) || undefined,
    overrides: definition.overrides && isBuiltin(file.id) ? overrideKind(file.text) : undefined,
    origin: server && `the MCP server ${server}`,
    data: upgradeDefinition(definition, file),
  };
}

function checkShapes(fields: Fields, text: string): void {
  const wrong = (key: string, shape: string): KiwiError => {
    const line = lineAt(text, Math.max(0, text.search(new RegExp(`^_{0,2}${key}`, "im"))));
    return invalidTool(`"${key}" must be ${shape}`, "Fix that key; help shows an example.", line);
  };
  for (const key of ["config", "env_config", "input_schema", "config_schema"]) {
    if (!isRecord(fields[key] ?? {})) throw wrong(key, "a map");
  }
  if (typeof (fields.executor_id ?? "") === "object") throw wrong("executor_id", "one id");
  if (isRecord(fields.requires)) throw wrong("requires", "a list of capabilities");
  if (isRecord(fields.env)) throw wrong("env", "a list of names; values go in config.env");
  const parameters = fields.parameters ?? [];
  const isNamed = (entry: unknown): boolean => Boolean(toText(withLowerKeys(entry).name ?? entry));
  if (Array.isArray(parameters) ? !parameters.every(isNamed) : !isRecord(parameters)) {
    throw wrong("parameters", "a list in which each entry has a name");
  }
}

function configOf(fields: Fields): Config {
  const atTop = ALSO_AT_TOP.filter((key) => key in fields).map((key) => [key, fields[key]]);
  return { ...Object.fromEntries(atTop), ...withLowerKeys(fields.config) };
}

/** A parameter's type as a schema has it. It takes null by `nullable`, or in a list of types. */
function typeOf({ type, nullable }: Config): Config {
  const names = [type].flat().map(String);
  const types = names.map((name) => (names.length > 1 && name === "null" ? name : inputType(name)));
  if (isTrue(nullable)) types.push("null");
  return types.includes("any") ? {} : { type: types.length === 1 ? types[0] : types };
}

/** YAML reads `default: 8080` as a number, whatever the type beside it. */
const defaultOf = ({ type, default: value }: Config): unknown =>
  /^str(?:ing)?$/i.test(String(type)) && /^(?:number|boolean)$/.test(typeof value)
    ? String(value)
    : value;

/** The JSON Schema of `parameters`, which may be a list, a map by name, or a schema already. */
function schemaOf(parameters: unknown): Config | undefined {
  if (parameters === undefined || parameters === null) return undefined;
  const map = asConfig(parameters);
  if (map.type === "object" || SCHEMA_KEYS.some((key) => key in map)) return map;
  const entries: Config[] = Array.isArray(parameters)
    ? parameters.map((entry) => (isRecord(entry) ? withLowerKeys(entry) : { name: entry }))
    : Object.entries(map).map(([name, entry]) => ({
        ...(isRecord(entry) ? withLowerKeys(entry) : { type: entry }),
        name,
      }));
  const properties = entries.map((entry) => [
    String(entry.name),
    {
      ...typeOf(entry),
      ...(Array.isArray(entry.enum) && { enum: entry.enum }),
      ...(isTrue(entry.allow_options) && { allow_options: true }),
      description: entry.description,
      default: defaultOf(entry),
    },
  ]);
  return {
    type: "object",
    properties: Object.fromEntries(properties),
    required: entries.filter((entry) => isTrue(entry.required)).map(({ name }) => String(name)),
  };
}

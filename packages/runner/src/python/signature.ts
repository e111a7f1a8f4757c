import type { Input } from "@kiwi/core/plugin";
import { attempt, isBigInteger } from "@kiwi/util";
import { literalOf, type Scope } from "./literals.js";
import { sourceOf, splitOnce, splitTokens, statementsOf, type Token } from "./tokens.js";
import type { Parameter, PythonInput } from "./types.js";

type Annotation = Pick<
  PythonInput,
  "type" | "choices" | "nullable" | "builds" | "items" | "schema"
>;

const NAMES_BY_TYPE: [Input["type"], RegExp][] = [
  ["string", /^(str|Path|date|datetime|time|Decimal|UUID)$/],
  ["integer", /^int$/],
  ["number", /^float$/],
  ["boolean", /^bool$/],
  ["array", /^(list|tuple|set|frozenset|sequence|iterable|collection)$/i],
  ["object", /^(dict|mapping|mutablemapping)$/i],
];
const BUILT = /^(Path|date|datetime|time|Decimal|UUID|bytes|[Tt]uple|[Ss]et|[Ff]rozen[Ss]et)$/;
const NONE: Annotation = { type: "any", nullable: true, choices: [] };

export const typeNamed = (name: string): Input["type"] =>
  NAMES_BY_TYPE.find(([, names]) => names.test(name))?.[0] ?? "any";

export function typeOfValue(value: unknown): Input["type"] {
  if (value === null || value === undefined) return "any";
  if (Array.isArray(value)) return "array";
  return Number.isInteger(value) ? "integer" : (typeof value as Input["type"]);
}

/** A big integer's value is text, so only its tokens show what it is. */
const typeOfLiteral = (tokens: Token[] | undefined, value: unknown): Input["type"] =>
  isBigInteger(value) && tokens?.[0]?.kind !== "string" ? "integer" : typeOfValue(value);

const FORMATS = new Map([
  ["date", "date"],
  ["time", "time"],
  ["datetime", "date-time"],
  ["UUID", "uuid"],
]);

const schemaOf = ({ type, choices, schema }: Annotation): Record<string, unknown> =>
  schema ?? { type, enum: choices };

/** What a type's brackets say of the values inside, so that a big integer there arrives as one. */
function schemaWithin(
  name: string,
  type: Input["type"],
  inner: Annotation[],
): Annotation["schema"] {
  if (FORMATS.has(name)) return { type, format: FORMATS.get(name) };
  const parts = inner.map(schemaOf);
  if (parts.length === 0) return undefined;
  if (type === "object") return { type, additionalProperties: parts[1] };
  return parts.length > 1 ? { type, prefixItems: parts } : { type, items: parts[0] };
}

function unionOf(members: Annotation[]): Annotation {
  const [first, ...others] = members.filter((member) => member !== NONE);
  const nullable = members.some((member) => member.nullable);
  if (first && others.length === 0) return { ...first, nullable };
  const numeric = [first, ...others].every((member) =>
    /^(integer|number)$/.test(`${member?.type}`),
  );
  const schema = { anyOf: members.filter((member) => member !== NONE).map(schemaOf) };
  return { type: numeric ? "number" : "any", nullable, schema };
}

export function annotationOf(tokens: Token[]): Annotation {
  const quoted = tokens[0]?.kind === "string" && literalOf(tokens);
  if (typeof quoted === "string") {
    return annotationOf(attempt(() => [...statementsOf(quoted)][0]?.tokens) ?? []);
  }
  const members = splitTokens(tokens, "|");
  if (members.length > 1) return unionOf(members.map(annotationOf));
  const name = tokens.findLast((token) => token.kind === "name")?.text ?? "";
  const inner = splitTokens(tokens.at(-1)?.inside ?? [], ",");
  if (name === "None") return NONE;
  if (name === "Any" || name === "object") return { type: "any", nullable: true };
  if (name === "Optional") return unionOf([...inner.map(annotationOf), NONE]);
  if (name === "Union") return unionOf(inner.map(annotationOf));
  if (name === "Annotated" || (name === "" && inner.length === 1)) {
    return annotationOf(inner[0] ?? []);
  }
  if (name === "Literal") {
    const choices = inner.map((choice) => literalOf(choice));
    const types = new Set(
      choices.flatMap((it, at) => (it === null ? [] : typeOfLiteral(inner[at], it))),
    );
    const type = (types.size === 1 && [...types][0]) || "any";
    const nullable = choices.includes(null);
    return choices.includes(undefined) ? { type } : { type, choices, nullable };
  }
  const type = typeNamed(name);
  // Only the running script can tell whether a class of its own is an Enum.
  const own = type === "any" && /^\p{Lu}/u.test(name) ? `class ${sourceOf(tokens)}` : undefined;
  const builds = BUILT.test(name) ? name.toLowerCase() : own;
  const held = /^(array|object)$/.test(type) ? inner.filter(([first]) => first?.text !== ".") : [];
  const parts = held.map(annotationOf);
  const items = type === "array" && inner.length === 1 ? parts[0] : undefined;
  const schema = schemaWithin(name, type, parts);
  return { type, builds, items: items && !items.builds ? items.type : undefined, schema };
}

/** Reads what stands between the parentheses of a `def`. */
export function parametersOf(tokens: Token[], scope: Scope): Parameter[] {
  const parameters: Parameter[] = [];
  for (const part of splitTokens(tokens, ",")) {
    const [declaration, fallback] = splitOnce(part, "=");
    const [[first, second], annotation] = splitOnce(declaration, ":");
    if (first?.text === "/") {
      for (const earlier of parameters) earlier.kind = "positional";
      continue;
    }
    const kind = first?.text === "**" ? "keywords" : first?.text === "*" ? "rest" : "named";
    const name = (kind === "named" ? first : second)?.text;
    if (!name) continue;
    const value = literalOf(fallback, scope);
    const typed = annotation
      ? annotationOf(annotation)
      : {
          type: typeOfLiteral(fallback, value),
          inferred: true,
          ...(value === null && { nullable: true }),
        };
    const input = { name, ...typed, required: !fallback, default: value ?? undefined };
    parameters.push({ input, kind });
  }
  return parameters;
}

const unused = (name) =>
  `export function ${name}() { throw new Error("${name} was left out of Kiwi's bundle."); }`;

/** Modules that every start would load, though Kiwi never calls them, and what stands in. */
const REPLACEMENTS = [
  // The SDK builds this for checking answers to elicitation, which Kiwi does not ask for.
  [
    /sdk[\\/]dist[\\/]esm[\\/]validation[\\/]ajv-provider\.js$/,
    "export class AjvJsonSchemaValidator {}",
  ],
  // The SDK's way to JSON Schema from zod 3. Kiwi's schemas come ready-made.
  [/zod-to-json-schema[\\/]dist[\\/]esm[\\/]index\.js$/, unused("zodToJsonSchema")],
  [/zod[\\/]v4[\\/]locales[\\/]index\.js$/, 'export { default as en } from "./en.js";'],
];

export const trimDependencies = {
  name: "trim-dependencies",
  setup(build) {
    for (const [filter, contents] of REPLACEMENTS) build.onLoad({ filter }, () => ({ contents }));
  },
};

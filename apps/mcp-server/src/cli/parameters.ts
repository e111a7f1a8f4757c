import type { Input } from "@kiwi/core/plugin";
import { jsonObject, wrongCall } from "./command.js";

/** Reads `name=value` words, over the object that `--params` gave. */
export function parametersFrom(
  words: string[],
  params: string | undefined,
  inputs: Input[] = [],
): Record<string, unknown> {
  const pairs = words.map((word) => {
    const [, name, text = ""] = /^([^=]+)=(.*)$/s.exec(word) ?? [];
    if (!name)
      throw wrongCall(
        `"${word}" is not a parameter.`,
        "Write each as name=value, or all as --params JSON.",
      );
    const isText = inputs.some((input) => input.name === name && input.type === "string");
    return [name, isText ? text : meant(text)];
  });
  return {
    ...(params === undefined ? {} : jsonObject(params, "--params")),
    ...Object.fromEntries(pairs),
  };
}

/** A shell knows only text. It is taken as JSON where nothing is lost by that: 1.10 stays text. */
function meant(text: string): unknown {
  try {
    const value: unknown = JSON.parse(text);
    return /^[[{]/.test(text) || String(value) === text ? value : text;
  } catch {
    return text;
  }
}

/** The options that were given, without those that are absent. */
export const given = (options: Record<string, unknown>): Record<string, unknown> =>
  Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));

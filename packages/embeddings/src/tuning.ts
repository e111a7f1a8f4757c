/** What sets one model apart from the next. Its card says which prefixes it expects. */
export interface Tuning {
  queryPrefix?: string;
  passagePrefix?: string;
  /** With `english`, text in other languages is ranked by keyword alone. */
  language?: "english" | "any";
}

export function withPrefix(tuning: Tuning, texts: string[], kind: "query" | "passage"): string[] {
  const prefix = (kind === "query" ? tuning.queryPrefix : tuning.passagePrefix) ?? "";
  return texts.map((text) => prefix + text);
}

/** Names a model together with the settings that change what is stored for a text. */
export const modelKey = (name: string, { passagePrefix = "", language }: Tuning): string =>
  [name, language === "english" && "English only", passagePrefix && `prefix "${passagePrefix}"`]
    .filter(Boolean)
    .join(", ");

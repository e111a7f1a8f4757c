import { asText, type Part } from "../template.js";

/** Whether an argument is the text that a shell will run, as in `bash -c TEXT`. */
export const isShellScript = (command: string, before: unknown): boolean =>
  /(?:^|[\\/])(?:ba|da|z|k)?sh(?:\.exe)?$/.test(command) &&
  /^-[a-z]{0,8}c[a-z]{0,8}$/.test(String(before));

const REFERENCES: Record<string, (name: string) => string> = {
  "": (name) => `"$${name}"`,
  '"': (name) => `\${${name}}`,
  "'": (name) => `'"$${name}"'`,
};

/** Keeps values out of a shell's script: each goes into a variable, to which the script refers. */
export function shellScript(parts: Part[], variables: Record<string, string>): string {
  let quote = "";
  const texts = parts.map((part, index) => {
    if (typeof part !== "string") {
      const name = `KIWI_VALUE_${index}`;
      variables[name] = asText(part.value);
      return REFERENCES[quote]?.(name);
    }
    for (let at = 0; at < part.length; at++) {
      const character = part.charAt(at);
      if (character === "\\" && quote !== "'") at++;
      else if (character === quote) quote = "";
      else if (!quote && `"'`.includes(character)) quote = character;
    }
    return part;
  });
  return texts.join("");
}

const UNITS: [Intl.RelativeTimeFormatUnit, number][] = [
  ["year", 365 * 86_400],
  ["month", 30 * 86_400],
  ["day", 86_400],
  ["hour", 3_600],
  ["minute", 60],
];

const relative = new Intl.RelativeTimeFormat("en");

export function ago(time: string): string {
  const seconds = (Date.now() - Date.parse(time)) / 1000;
  const unit = UNITS.find(([, length]) => Math.abs(seconds) >= length);
  return unit ? relative.format(-Math.trunc(seconds / unit[1]), unit[0]) : "just now";
}

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** `dead_link` as "Dead link". */
export const sentenceCase = (name: string): string =>
  name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");

export const typeLabel = (type: string): string =>
  type === "knowledge" ? "Knowledge" : `${sentenceCase(type)}s`;

export const lastName = (path: string): string => path.split(/[\\/]/).at(-1) ?? path;

export const SOURCES: Record<string, string> = {
  project: "This project",
  user: "Your user space",
  builtin: "Built in",
};

/** An excerpt of Markdown, without the marks that only a renderer needs. */
export const withoutMarks = (text: string): string =>
  text
    .replace(/!?\[\[(?:[^[\]|]*\|)?([^[\]]*)\]\]|!?\[([^[\]]*)\]\([^()]*\)/g, "$1$2")
    .replace(/(?<=^|[\s…])(?:#{1,6}|>) |\*\*|`+|"""/g, "");

/** `update` as "updated". */
export const pastTense = (action: string): string => action.replace(/e?$/, "ed");

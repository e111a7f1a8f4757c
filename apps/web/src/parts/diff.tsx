import { Paged } from "./paging.js";

const LINES_A_PAGE = 600;

interface Line {
  kind: "added" | "removed" | "same" | "gap" | "file";
  text: string;
  number?: number;
  /** For one line that took the place of one other: that other. */
  twin?: string;
}

/** A hunk's head gives its length, which alone tells a removed `-- x` from the next file's name. */
function linesOf(diff: string): Line[] {
  const lines: Line[] = [];
  let [oldLeft, newLeft, number] = [0, 0, 0];
  for (const text of diff.split("\n")) {
    const sign = text.charAt(0);
    if (sign === "\\") continue;
    if (oldLeft > 0 || newLeft > 0) {
      if (sign !== "+") oldLeft--;
      if (sign !== "-") newLeft--;
      const kind = sign === "+" ? "added" : sign === "-" ? "removed" : "same";
      lines.push({ kind, text: text.slice(1), number: sign === "-" ? undefined : number++ });
      continue;
    }
    const hunk = /^@@ -\d+(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/.exec(text);
    if (hunk) {
      [oldLeft, newLeft, number] = [Number(hunk[1] ?? 1), Number(hunk[3] ?? 1), Number(hunk[2])];
      if (lines.length > 0 && lines.at(-1)?.kind !== "file") lines.push({ kind: "gap", text: "⋯" });
    } else if (text && !/^={5}|^(?:---|\+\+\+) \/dev\/null/.test(text)) {
      const name = text.replace(/^(?:---|\+\+\+) ([^\t]*).*/, "$1");
      if (lines.at(-1)?.text !== name) lines.push({ kind: "file", text: name });
    }
  }
  return lines.map((line, at) => ({ ...line, twin: twinOf(lines, at) }));
}

function twinOf(lines: Line[], at: number): string | undefined {
  const start = lines[at]?.kind === "added" ? at - 1 : at;
  const [before, old, now, after] = [-1, 0, 1, 2].map((step) => lines[start + step]);
  const isPair = old?.kind === "removed" && now?.kind === "added";
  if (!isPair || before?.kind === "removed" || after?.kind === "added") return undefined;
  return (start === at ? now : old).text;
}

/** A paragraph is often one line, so the words that changed in it stand out. */
function Words({ text, twin }: Line) {
  if (twin === undefined) return <>{text}</>;
  const [own = [], other = []] = [text, twin].map((line) => line.split(/(\s+)/));
  const most = Math.min(own.length, other.length);
  let [start, end] = [0, 0];
  while (start < most && own[start] === other[start]) start++;
  while (start + end < most && own.at(-1 - end) === other.at(-1 - end)) end++;
  return (
    <>
      {own.slice(0, start).join("")}
      <mark>{own.slice(start, own.length - end).join("")}</mark>
      {own.slice(own.length - end).join("")}
    </>
  );
}

const TAGS = { added: "ins", removed: "del", same: "span", gap: "span", file: "strong" } as const;

/** Shows a unified diff. */
export const Diff = ({ diff }: { diff: string }) => (
  <Paged rows={linesOf(diff)} size={LINES_A_PAGE}>
    {(lines) => (
      <div class="diff">
        {lines.map((line, at) => {
          const { kind, number } = line;
          const Tag = TAGS[kind];
          return (
            <div key={at} class={kind} data-number={number}>
              <Tag>
                <Words {...line} />
              </Tag>
            </div>
          );
        })}
      </div>
    )}
  </Paged>
);

export interface Statement {
  text: string;
  offset: number;
}

const MAX_LINES = 30;
const MAX_CHARS = 4000;
const OVERLAP = 500;

function openBrackets(line: string): number {
  let open = 0;
  for (const [bracket] of line.matchAll(/[()[\]{}]/g)) open += "([{".includes(bracket) ? 1 : -1;
  return open;
}

/** A long one is cut into overlapping pieces, which bounds what any pattern can cost. */
function* pieces(text: string, start: number, end: number): Generator<Statement> {
  for (let offset = start; offset < end; offset += MAX_CHARS - OVERLAP) {
    yield { text: text.slice(offset, Math.min(end, offset + MAX_CHARS)), offset };
    if (offset + MAX_CHARS >= end) return;
  }
}

/** Roughly the statements of any language: lines, joined while a call or a pipe goes on. */
export function* statements(text: string): Generator<Statement> {
  let start = 0;
  let end = -1;
  let open = 0;
  let count = 0;
  for (const line of text.split("\n")) {
    end += line.length + 1;
    const ending = line.trimEnd().slice(-8);
    // A function's body is a block of statements, not one.
    const opensBlock = /(?:\)|=>|\belse|\btry) ?\{$/.test(ending);
    open = opensBlock ? 0 : open + openBrackets(line);
    const continues =
      open > 0 || /(?:\\|&&)$/.test(ending) || (ending.endsWith("|") && !line.startsWith("|"));
    if (continues && ending && ++count < MAX_LINES && end < text.length) continue;
    yield* pieces(text, start, end);
    start = end + 1;
    open = 0;
    count = 0;
  }
}

const BINDINGS = [
  /(?<![\w$.-])([A-Za-z_$][\w$]{0,60})(?:: ?[\w[\], |.]{1,60}?)? ?[+:]?=(?![=>])/,
  /\bas +(\w{1,60}) *:/,
  /\bfor +(?:\w{1,60}, ?)?(\w{1,60}) +in\b/,
  /\b(\w{1,60})\.(?:append|update|push|extend|write)\(/,
  /\.then\(\(?(\w{1,60})/,
];

/** The variables that a statement gives a value to. */
export const boundBy = (statement: string): string[] =>
  BINDINGS.flatMap((binding) => binding.exec(statement)?.[1] ?? []);

export const wordsOf = (statement: string): string[] =>
  statement.match(/(?<![\w./"'-])[A-Za-z_]\w*(?!\w| ?=[^=])/g) ?? [];

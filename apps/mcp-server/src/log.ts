import { printable } from "./printable.js";

/** The server's log is standard error: standard output carries the protocol. */
export function log(text: string): void {
  process.stderr.write(`kiwi: ${printable(text)}\n`);
}

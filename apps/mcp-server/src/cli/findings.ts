import { isAbsolute, relative } from "node:path";
import type { CheckReply, Finding } from "@kiwi/core";
import { oneLine } from "@kiwi/util";
import { print } from "../terminal.js";

/** As compilers name a place, so that a terminal or a CI log makes a link of it. */
export function placeOf({ path, line }: Finding): string {
  const near = relative(process.cwd(), path);
  return oneLine(`${near.startsWith("..") || isAbsolute(near) ? path : near}:${line}`);
}

const counted = (count: number, noun: string): string =>
  `${count} ${noun}${count === 1 ? "" : "s"}`;

export function printCheck({ items, findings }: CheckReply): void {
  for (const finding of findings) {
    const { severity, kind, message, hint } = finding;
    const style = severity === "error" ? "red" : "yellow";
    print(`${placeOf(finding)}: ${severity}: ${oneLine(message)} (${kind})`, style);
    print(`  ${oneLine(hint)}`);
  }
  const errors = findings.filter(({ severity }) => severity === "error").length;
  const found = `${counted(errors, "error")}, ${counted(findings.length - errors, "warning")}`;
  if (findings.length > 0) print();
  print(`Checked ${counted(items, "item")}: ${findings.length > 0 ? found : "nothing is wrong"}.`);
}

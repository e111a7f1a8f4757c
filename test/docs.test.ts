// Runs the examples in the README and in docs/. docs/contributing.md says how they are marked up.
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import {
  ROOT,
  type Sandbox,
  type Server,
  sandbox,
  writeFiles,
} from "../apps/mcp-server/test/helpers/sandbox.js";
import { type Block, blocksOf, PAGES } from "./helpers/doc-blocks.js";

const TOOLS = ["search", "load", "execute", "help"];
const AsyncFunction = (async () => {}).constructor as FunctionConstructor;

/** Someone who follows one page from the top. */
class Reader {
  #server?: Server;
  #config?: string;

  constructor(readonly box: Sandbox) {
    symlinkSync(join(ROOT, "examples/node_modules"), join(box.root, "node_modules"), "junction");
  }

  async follow({ language, code, marks }: Block) {
    const text = code.replaceAll("/path/to/project", this.box.project);
    if (typeof marks.test === "string")
      expect(existsSync(join(ROOT, marks.test)), `${marks.test} exists`).toBe(true);
    else if (typeof marks.title === "string") this.write(marks.title, text);
    else if (language === "sh") await this.runCommands(text, marks.fails);
    else if (language === "js") await this.makeCalls(text, marks.fails);
    else
      expect(language, "commands go in sh blocks").not.toMatch(
        /^(bash|shell|console|zsh|javascript)$/,
      );
  }

  write(path: string, text: string) {
    if (path.startsWith("~/")) writeFiles(this.box.home, { [path.slice(2)]: text });
    else writeFiles(this.box.project, { [path]: text });
  }

  async runCommands(script: string, fails: unknown) {
    const { status, stdout, stderr } = await this.box.shell(script);
    expect(status === 0, `exit status ${status}\n${stdout}${stderr}`).toBe(!fails);
    if (typeof fails === "string") expect(stdout + stderr).toContain(fails);
  }

  async makeCalls(program: string, fails: unknown) {
    const server = await this.server();
    let last: Promise<unknown> = Promise.resolve();
    const tools = TOOLS.map((name) => (input: object) => {
      last = last.then(async () => {
        const { isError, reply, text } = await server.call(name, input);
        if (isError) throw new Error(text);
        return reply;
      });
      return last;
    });
    const run = new AsyncFunction(...TOOLS, "project_path", program);
    const outcome = run(...tools, this.box.project).then(() => last);
    if (!fails) await outcome;
    else await expect(outcome).rejects.toThrow(fails === true ? '"code":' : `"code":"${fails}"`);
  }

  /** Started again when the configuration has changed, as a person would. */
  async server() {
    const path = join(this.box.userPath, "config.yaml");
    const config = existsSync(path) ? readFileSync(path, "utf8") : "";
    if (!this.#server || config !== this.#config) this.#server = await this.box.serve();
    this.#config = config;
    return this.#server;
  }
}

describe.each(PAGES)("%s", (page) => {
  it("shows only commands and calls that work", async () => {
    const reader = new Reader(sandbox({ ownHome: true }));
    for (const block of blocksOf(page)) {
      await reader.follow(block).catch((error) => {
        throw new Error(`${page}:${block.line}: ${error.message}`, { cause: error });
      });
    }
  });

  it("links only to files that exist, and never to the npm scope", () => {
    const text = readFileSync(join(ROOT, page), "utf8");
    const prose = text.replace(/^ *(`{3,}).*?^ *\1 *$/gms, "").replace(/`[^`\n]*`/g, "");
    const targets = [...prose.matchAll(/\]\((?![a-z]+:|#)([^)#]+)/g)].map(([, target]) => target);

    expect(targets.filter((target) => !existsSync(join(ROOT, dirname(page), target)))).toEqual([]);
    expect(text).not.toMatch(
      /\b(npx|dlx|(npm|pnpm|yarn) (i|install|add))( -\S+)* (@kiwi\/|kiwi-mcp(\s|@))/,
    );
  });
});

import { testKiwi } from "@kiwi/core/testing";
import { allowSecrets } from "@kiwi/runner";
import { type ToolOptions, tool } from "@kiwi/tool";
import { onTestFinished } from "vitest";

type Files = Record<string, string | Uint8Array | object>;
type Options = Omit<Parameters<typeof testKiwi>[0], "handlers" | "files">;

/** Paths are below `tools/`, unless they start with a dot. An object is written as YAML. */
const inSpace = (files: Files = {}) =>
  Object.fromEntries(
    Object.entries(files).map(([path, content]) => [
      path.startsWith(".") ? path : `tools/${path}`,
      typeof content === "string" || content instanceof Uint8Array
        ? content
        : Object.entries(content)
            .map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`)
            .join(""),
    ]),
  );

/** A Kiwi with the tool handler alone, which is closed with the test. */
export async function toolKiwi(
  project?: Files,
  {
    user,
    env,
    allowed,
    deny,
    idleSeconds,
    showSignInPage,
    ...options
  }: { user?: Files; allowed?: string[] } & ToolOptions & Options = {},
) {
  const { PATH, HOME } = process.env;
  const spaces = await testKiwi({
    handlers: [tool({ env: { PATH, HOME, ...env }, deny, idleSeconds, showSignInPage })],
    files: { project: inSpace(project), user: inSpace(user) },
    ...options,
  });
  onTestFinished(spaces.close);
  if (allowed) await allowSecrets(spaces.userPath, spaces.project_path, allowed);
  const act =
    (action: string) =>
    // biome-ignore lint/suspicious/noExplicitAny: tests look deep into replies
    (id: string, parameters: object = {}): Promise<any> =>
      spaces.kiwi.execute({ action, type: "tool", id, parameters: { ...parameters } });
  return {
    ...spaces,
    run: act("run"),
    connect: act("connect"),
    disconnect: act("disconnect"),
    create: act("create"),
    update: act("update"),
    load: (id: string) => spaces.kiwi.load({ type: "tool", id }),
  };
}

/** The reply of a call that must fail. */
export const failure = (call: Promise<unknown>) =>
  call.then(
    (reply) => Promise.reject(new Error(`It succeeded: ${JSON.stringify(reply)}`)),
    (error) => error.toJSON(),
  );

/** A tool that prints its arguments as JSON. */
export const printsArguments = (args: unknown[], more: object = {}) => ({
  executor_id: "subprocess",
  config: {
    command: process.execPath,
    args: ["-p", "JSON.stringify(process.argv.slice(1))", "--", ...args],
  },
  ...more,
});

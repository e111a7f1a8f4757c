import { type TestKiwiOptions, testKiwi } from "@kiwi/core/testing";
import { directive } from "@kiwi/directive";
import { onTestFinished } from "vitest";

export const AGENT = { caller: "agent", paged: true } as const;

export const RELEASE = `---
inputs: [{name: version, required: true}, {name: to, enum: [staging, prod], default: prod}]
---
Work on main.

1. **Bump.** Set {version}.
2. **Tag.** Tag it.
3. **Ship.** Ship to {to}.

Report {version}.
`;

/** A Kiwi with these files in its project, called as over MCP. */
export async function runsKiwi(
  project: Record<string, string> = { "directives/release.md": RELEASE },
  options: Partial<TestKiwiOptions> = {},
) {
  const box = await testKiwi({ handlers: [directive()], files: { project }, ...options });
  onTestFinished(box.close);
  // biome-ignore lint/suspicious/noExplicitAny: tests read replies as JSON
  const act = (action: string, id: string, parameters = {}, more = {}): Promise<any> =>
    box.kiwi.execute({ action, type: "directive", id, parameters, ...more }, AGENT);
  const fails = (...args: Parameters<typeof act>) =>
    act(...args).then(
      (reply) => Promise.reject(new Error(`It succeeded: ${JSON.stringify(reply)}`)),
      (error) => error.toJSON(),
    );
  return { ...box, act, fails };
}

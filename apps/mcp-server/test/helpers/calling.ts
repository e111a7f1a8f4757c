import type { toolsOf } from "./clients.js";

/** A script that imports `kiwi`, with this body for `main`. */
export const python = (body: string) =>
  `import kiwi\n\ndef main():\n        ${body.replace(/^\n */, "")}\n`;

/** Evaluates `code`, and gives its value or its error. */
export const ATTEMPT = `import kiwi

def main(code: str):
    try:
        return eval(code)
    except kiwi.Error as error:
        return {"code": error.code, "error": str(error), "hint": error.hint}
`;

export function runner(server: ReturnType<typeof toolsOf>) {
  const request = (id: string, parameters = {}, type = "script") => ({
    action: "run",
    type,
    id,
    parameters,
  });
  const run = (...args: Parameters<typeof request>) => server.execute(request(...args));
  return {
    request,
    run,
    fails: (...args: Parameters<typeof request>) => server.fails("execute", request(...args)),
    attempt: async (code: string, id = "attempt") => (await run(id, { code })).result,
  };
}

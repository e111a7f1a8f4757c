import { once } from "node:events";
import { openInBrowser } from "../../browser.js";
import { print } from "../../terminal.js";
import { addCommand, type KiwiCommand } from "../command.js";
import type { Session } from "../session.js";
import { port } from "./serve.js";

async function ui(session: Session, options: { port?: number; open: boolean }): Promise<void> {
  const [{ serveUi }, { trust }] = await Promise.all([
    import("../../ui/serve-ui.js"),
    import("@kiwi/trust"),
  ]);
  const { projectPath, settings, callOptions } = session;
  const guard = trust({ userPath: settings.userPath, mode: settings.config.trust });
  const page = await serveUi({ kiwi: await session.kiwi(), guard, projectPath }, options.port);
  session.show({ url: page.url, project: projectPath }, () => {
    print(`The library of ${projectPath ?? "your user space"} is at\n\n  ${page.url}\n`);
    print("Whoever has this address can read and edit it. Ctrl+C stops the page.", "dim");
  });
  if (options.open) await openInBrowser(page.oneTimeUrl);
  if (!callOptions.signal.aborted) await once(callOptions.signal, "abort");
  page.close();
}

export function addUiCommand(program: KiwiCommand): void {
  addCommand(program, "ui", {
    summary: "Browse, review and edit the library in a web page",
    examples: ["kiwi ui", "kiwi ui --port 8080 --no-open"],
  })
    .option("--port <port>", "on 127.0.0.1 (default: 5494, or a free one)", port)
    .option("--no-open", "only print the address")
    .run(ui);
}

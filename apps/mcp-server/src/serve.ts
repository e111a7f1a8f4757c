import { openKiwi } from "./compose.js";
import { loadSettings } from "./config/settings.js";

export interface ServeOptions {
  project?: string;
  plugin?: string[];
}

export async function serve({ project, plugin }: ServeOptions): Promise<void> {
  await openKiwi(await loadSettings(process.env), { projectPath: project, plugins: plugin });
}

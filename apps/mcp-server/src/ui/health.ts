import { dirname, relative } from "node:path";
import type { Finding, Output, Space } from "./protocol.js";
import { type Visit, withCall } from "./visit.js";

/** The findings of `check`, each with the way to its file. */
export async function check(visit: Visit): Promise<Output<"check">> {
  const reply = await visit.kiwi.check({}, visit.reading);
  return withCall(visit, async (call) => {
    const findings: Finding[] = [];
    for (const finding of reply.findings) {
      const { type, id, path } = finding;
      const source = finding.source as Space;
      const entry = await call.find(type, id, { spaces: [source] }).catch(() => undefined);
      const isOther = entry && entry.path !== path;
      const file = isOther ? relative(dirname(entry.path), path).replaceAll("\\", "/") : undefined;
      findings.push({ ...finding, item: entry && { type, id, source, file } });
    }
    return { ...reply, findings };
  });
}

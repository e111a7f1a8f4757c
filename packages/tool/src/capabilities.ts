import { type Chain, chainError } from "./chain.js";

/** `net`, `net.*` and `*` each cover `net.call`. */
function covers(pattern: string, capability: string): boolean {
  const stem = pattern.toLowerCase().replace(/\.?\*$/, "");
  const name = capability.toLowerCase();
  return stem === "" || name === stem || name.startsWith(`${stem}.`);
}

/** The entry of `deny` that refuses a capability. To need `fs.*` is to need `fs.write` too. */
export const denialOf = (capability: string, deny: string[]): string | undefined =>
  deny.find(
    (denied) =>
      covers(denied, capability) || (capability.endsWith("*") && covers(capability, denied)),
  );

export const DENIAL_HINT =
  "Use another tool, or ask the person who keeps capabilities.deny in config.yaml.";

/** Refuses a chain in which any link needs what is denied. `implied` is what its primitive does. */
export function checkCapabilities(chain: Chain, implied: string[], deny: string[]): void {
  if (deny.length === 0) return;
  const needs = [
    ...chain.links.map(({ id, data }) => ({ id, requires: data.requires })),
    { id: chain.primitive, requires: implied },
  ];
  for (const { id, requires } of needs) {
    const denied = requires.find((capability) => denialOf(capability, deny));
    if (!denied) continue;
    const cause = `"${id}" requires the capability ${denied}, which is denied`;
    throw chainError(
      "forbidden",
      { links: chain.links, last: chain.primitive },
      cause,
      DENIAL_HINT,
    );
  }
}

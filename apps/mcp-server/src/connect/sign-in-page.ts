import { openInBrowser } from "../browser.js";
import { print, warn } from "../terminal.js";

/**
 * The address as it may be handed to the system, if at all. On Windows `open` puts it between
 * PowerShell's double quotes, where `$` and a backtick are code, and a URL may hold both.
 */
export function inertAddress(address: string): string | undefined {
  const { href, protocol, host } = new URL(address);
  if (!/^https?:$/.test(protocol) || !/^[\w.:[\]-]+$/.test(host)) return undefined;
  return href.replace(/[^\w.~:/?#[\]@&=+%,*-]/g, (sign) => {
    return `%${sign.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`;
  });
}

/** Prints the address in any case, since nobody can tell whether a browser did open. */
export async function showSignInPage(
  { server, url }: { server: string; url: string },
  { browser, json }: { browser: boolean; json?: boolean },
): Promise<void> {
  const address = browser ? inertAddress(url) : undefined;
  const lead = address ? "Opening your browser. If it does not open, go to" : "Open this address";
  // Standard output holds only the reply, where that is JSON.
  (json ? warn : print)(`${server} asks you to sign in. ${lead}:\n${url}`);
  if (address) await openInBrowser(address);
}

import type { ItemAddress } from "@kiwi/protocol";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";

type Query = Record<string, string | number | undefined>;

const here = (): string => location.pathname + location.search;
const listeners = new Set<(address: string) => void>();
let shown = here();
let hasUnsavedText = false;

const mayLeave = (): boolean => !hasUnsavedText || confirm("Leave, and lose your unsaved text?");

function show(address: string): void {
  shown = address;
  for (const listener of listeners) listener(shown);
}

export function navigate(address: string, { replace = false, force = false } = {}): void {
  if (!force && !mayLeave()) return;
  show(address);
  if (!replace) scrollTo(0, 0);
  // Last, since Safari throws when a fast typist changes the address too often.
  history[replace ? "replaceState" : "pushState"](null, "", address);
}

addEventListener("popstate", () => {
  if (here() === shown) return;
  if (mayLeave()) show(here());
  else history.pushState(null, "", shown);
});

addEventListener("beforeunload", (event) => hasUnsavedText && event.preventDefault());

addEventListener("click", (event) => {
  const link = (event.target as Element).closest("a");
  const address = link?.getAttribute("href");
  const isPlain = !(
    event.button ||
    event.ctrlKey ||
    event.metaKey ||
    event.shiftKey ||
    event.altKey
  );
  if (!address?.startsWith("/") || link?.hasAttribute("target") || !isPlain) return;
  if (event.defaultPrevented) return;
  event.preventDefault();
  if (address !== shown) navigate(address);
});

export function useAddress(): URL {
  const [address, setAddress] = useState(shown);
  useLayoutEffect(() => {
    listeners.add(setAddress);
    return () => listeners.delete(setAddress);
  }, []);
  return new URL(location.origin + address);
}

/** While this is true, every way out of the view asks first. */
export function useUnsavedText(isUnsaved: boolean): void {
  useLayoutEffect(() => {
    hasUnsavedText = isUnsaved;
    return () => {
      hasUnsavedText = false;
    };
  }, [isUnsaved]);
}

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Kiwi`;
  }, [title]);
}

export function withQuery(path: string, query: Query): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== "");
  const text = new URLSearchParams(given.map(([key, value]) => [key, String(value)])).toString();
  return text ? `${path}?${text}` : path;
}

/** The present address with these parts of its query changed. A list starts from its top again. */
export function changed(query: Query): string {
  const { pathname, searchParams } = new URL(location.origin + shown);
  return withQuery(pathname, { ...Object.fromEntries(searchParams), offset: undefined, ...query });
}

export const itemHref = ({ type, id, source }: ItemAddress, query: Query = {}): string =>
  withQuery(`/items/${encodeURIComponent(type)}/${encodeURIComponent(id)}`, { source, ...query });

export const offsetIn = (query: URLSearchParams): number =>
  Math.max(0, Number.parseInt(query.get("offset") ?? "", 10) || 0);

/** Text that is not validly encoded is taken as it stands. */
export function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

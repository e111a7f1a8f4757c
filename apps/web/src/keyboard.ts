import { navigate } from "./router.js";

const isTyping = (target: EventTarget | null): boolean =>
  target instanceof Element && target.matches("input, textarea, select");

/** The library starts with its search in focus, where the shortcut would be typed as a query. */
const isEmptySearch = (target: EventTarget | null): boolean =>
  target instanceof HTMLInputElement && target.id === "search" && target.value === "";

/** `/` and Ctrl+K lead to the search from anywhere. */
export function searchShortcut(event: KeyboardEvent): void {
  const isChord = event.key === "k" && (event.ctrlKey || event.metaKey);
  const isSlash = event.key === "/" && (!isTyping(event.target) || isEmptySearch(event.target));
  if (!isChord && !isSlash) return;
  event.preventDefault();
  if (location.pathname !== "/") navigate("/");
  const field = document.querySelector<HTMLInputElement>("#search");
  field?.focus();
  field?.select();
}

/** The arrow keys go from the search's field through its results. */
export function moveThroughResults(event: KeyboardEvent): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step || event.isComposing) return;
  const stops = [...document.querySelectorAll<HTMLElement>("#search, .row-link")];
  const at = stops.indexOf(event.target as HTMLElement);
  if (at < 0) return;
  event.preventDefault();
  stops[at + step]?.focus();
}

// Local storage belongs to one origin, port included. A cookie would go to every port of the host.
// A browser may refuse it, and then a value lasts as long as the tab.
const inTab = new Map<string, string>();

export function recall(key: string): string | undefined {
  try {
    return inTab.get(key) ?? localStorage.getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(key: string, value: string): void {
  try {
    localStorage.setItem(key, value);
  } catch {
    inTab.set(key, value);
  }
}

/** Never fails, since nobody can tell whether a browser did open: print the address as well. */
export async function openInBrowser(address: string): Promise<void> {
  const { default: open } = await import("open");
  await open(address).then(
    (child) => child.on("error", () => {}),
    () => {},
  );
}

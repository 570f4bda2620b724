// What the address bar keeps, as `#tab?name=value`. Browsers send none of it to any server.

/** @returns {{ tab: string, values: URLSearchParams }} */
export function readAddress() {
  const [tab, values] = location.hash.slice(1).split("?");
  return { tab, values: new URLSearchParams(values) };
}

/** @param {{ tab?: string, values?: Record<string, string> }} changes */
export function changeAddress(changes) {
  const { tab, values } = readAddress();
  for (const [name, value] of Object.entries(changes.values ?? {})) values.set(name, value);
  history.replaceState(null, "", `#${changes.tab ?? tab}${values.size ? `?${values}` : ""}`);
}

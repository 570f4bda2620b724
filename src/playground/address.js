// What the address bar keeps, as `#tab?name=value`. Browsers send none of it to any server.

/** @returns {{ tab: string, values: URLSearchParams }} */
export function readAddress() {
  const [tab, values] = location.hash.slice(1).split("?");
  return { tab, values: new URLSearchParams(values) };
}

/** @param {{ tab?: string, values?: Record<string, string | null> }} changes An empty value is left out. */
export function changeAddress(changes) {
  const { tab, values } = readAddress();
  for (const [name, value] of Object.entries(changes.values ?? {})) {
    if (value) values.set(name, value);
    else values.delete(name);
  }
  const hash = `#${changes.tab ?? tab}${values.size ? `?${values}` : ""}`;
  // Browsers limit how often the address may change.
  if (hash !== location.hash) history.replaceState(null, "", hash);
}

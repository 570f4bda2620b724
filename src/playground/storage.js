// What outlives a reload of this browser tab.

/**
 * @param {string} name
 * @returns {any} `null` if nothing is saved.
 */
export const load = (name) => JSON.parse(sessionStorage.getItem(`wayfare:${name}`) ?? "null");

/**
 * @param {string} name
 * @param {unknown} value
 * @returns {boolean} Whether there was room.
 */
export function save(name, value) {
  try {
    sessionStorage.setItem(`wayfare:${name}`, JSON.stringify(value));
    return true;
  } catch {
    // It is too large to keep, and an older one must not come back in its place.
    sessionStorage.removeItem(`wayfare:${name}`);
    return false;
  }
}

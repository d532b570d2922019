// Small values that this device keeps, read and written at once. Where the browser forbids that,
// they last as long as the page.

/** Each copy of the app on a host has its own storage. */
export const STORAGE_NAME = `oddsbones ${new URL(".", location.href).pathname}`;
const PREFIX = `${STORAGE_NAME} `;

/** @param {string} key */
export function readLocal(key) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value null removes it
 * @returns {boolean} whether it was kept
 */
export function writeLocal(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @param {string} start */
export function localKeys(start) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + start));
    return keys.map((key) => key.slice(PREFIX.length)).sort();
  } catch {
    return [];
  }
}

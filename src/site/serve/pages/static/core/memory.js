// What the browser remembers. Keys hold the site's path, since several sites may share an origin behind a proxy.

/** @param {string[]} parts */
export function keyOf(...parts) {
  return JSON.stringify(["judge", location.pathname, ...parts]);
}

/** @param {string} key */
export function recall(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** False if storage is full or switched off. @param {string} key @param {string | null} value Null forgets. */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, value);
    return true;
  } catch {
    return false;
  }
}

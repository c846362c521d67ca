// What outlasts a reload. A tab finds its own values first, so two tabs can hold two games of one kind.

const VERSION = 1;
const STORES = /** @type {const} */ (["sessionStorage", "localStorage"]);

/**
 * @param {string} key
 * @returns {any} null if nothing readable is kept
 */
export function recall(key) {
  for (const store of STORES) {
    try {
      const kept = JSON.parse(window[store].getItem(`zeka.${key}`) ?? "null");
      if (kept?.version === VERSION) return kept.value;
    } catch {
      // Storage is forbidden, or the value is damaged.
    }
  }
  return null;
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function keep(key, value) {
  for (const store of STORES) {
    try {
      window[store].setItem(`zeka.${key}`, JSON.stringify({ version: VERSION, value }));
    } catch {
      // Storage is forbidden or full. The game goes on without it.
    }
  }
}

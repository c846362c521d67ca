// What outlasts a reload. What the browser will not take is held until the page is closed.

const VERSION = 1;
const PREFIX = "zeka.";

export class Store {
  /** @type {Map<string, string>} */
  unsaved = new Map();

  /** @param {"localStorage" | "sessionStorage"} name */
  constructor(name) {
    this.name = name;
  }

  /**
   * @template T
   * @param {(storage: Storage) => T} act
   * @returns {T | null} null if the storage is forbidden or full, or a value is damaged
   */
  attempt(act) {
    try {
      return act(window[this.name]);
    } catch {
      return null;
    }
  }

  /**
   * @param {string} key
   * @returns {any} null if nothing readable is kept
   */
  recall(key) {
    const unsaved = this.unsaved.get(key);
    const kept = unsaved
      ? JSON.parse(unsaved)
      : this.attempt((storage) => JSON.parse(storage.getItem(PREFIX + key) ?? "null"));
    return kept?.version === VERSION ? kept.value : null;
  }

  /**
   * @param {string} key
   * @param {unknown} value
   * @returns {boolean} whether it will outlast a reload
   */
  keep(key, value) {
    const text = JSON.stringify({ version: VERSION, value });
    const isKept = this.attempt((storage) => storage.setItem(PREFIX + key, text)) !== null;
    if (isKept) this.unsaved.delete(key);
    else this.unsaved.set(key, text);
    return isKept;
  }

  /** @param {string} key */
  forget(key) {
    this.unsaved.delete(key);
    this.attempt((storage) => storage.removeItem(PREFIX + key));
  }

  /** @param {string} start */
  keys(start) {
    const stored = (this.attempt(Object.keys) ?? []).filter((key) => key.startsWith(PREFIX));
    const all = new Set([...stored.map((key) => key.slice(PREFIX.length)), ...this.unsaved.keys()]);
    return [...all].filter((key) => key.startsWith(start));
  }

  /**
   * Calls `listener` with each key that another tab changes.
   * @param {(key: string) => void} listener
   * @param {AbortSignal} signal
   */
  watch(listener, signal) {
    addEventListener("storage", ({ key }) => listener(key?.slice(PREFIX.length) ?? ""), { signal });
  }
}

/** For all tabs. */
export const shared = new Store("localStorage");
/** For this tab. */
export const own = new Store("sessionStorage");

/**
 * Whether a kept value has the shape of `model`, in which null stands for anything.
 * @param {any} value
 * @param {any} model
 * @returns {boolean}
 */
export function fits(value, model) {
  if (model === null) return true;
  if (typeof model !== "object") return typeof value === typeof model;
  return value?.constructor === model.constructor && Object.keys(model).every((key) => fits(value[key], model[key]));
}

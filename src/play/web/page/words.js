// The page's language, and its texts in that language.

import { shared } from "./storage.js";
import { KINDS, LEVEL_NAMES, WORDS } from "./texts.js";

/** @typedef {keyof typeof WORDS} Key */

const wishes = [shared.recall("language"), ...navigator.languages].map((wish) =>
  String(wish).slice(0, 2).toLowerCase(),
);
/** @type {Lang} */
let current = wishes.find((wish) => wish === "en" || wish === "tr") ?? "en";

export function language() {
  return current;
}

/** @param {Lang} chosen */
export function chooseLanguage(chosen) {
  current = chosen;
  shared.keep("language", chosen);
}

/** The language of chess notation: the page's, until the user picks one. @returns {Lang} */
export function notation() {
  const chosen = shared.recall("notation");
  return chosen === "en" || chosen === "tr" ? chosen : current;
}

/** @param {string} phrase */
export function capitalised(phrase) {
  return phrase.startsWith("zeka") ? phrase : phrase.charAt(0).toLocaleUpperCase(current) + phrase.slice(1);
}

/** @param {string[]} pair */
function pick([english, turkish]) {
  return current === "tr" ? turkish : english;
}

/**
 * @param {Key} key
 * @param {(string | number)[]} values for `{0}`, `{1}` and so on
 */
export function say(key, ...values) {
  return pick(WORDS[key]).replace(/\{(\d)\}/g, (_, index) => String(values[index]));
}

/** @param {number} level from 1 */
export function levelName(level) {
  return pick(LEVEL_NAMES[level - 1] ?? LEVEL_NAMES[0]);
}

/**
 * @param {Layout} layout
 * @param {Man} man
 */
export function manName(layout, [letter, kind]) {
  return `${say(layout.colours[letter === "w" ? 0 : 1])} ${pick(layout.lettered[kind] ?? KINDS[kind])}`;
}

/**
 * What a screen reader says for a cell.
 * @type {(layout: Layout, scene: Scene, cell: string) => string}
 */
export function cellName(layout, { men, stones }, cell) {
  if (!(cell in stones)) return cell in men ? `${cell}: ${manName(layout, men[cell])}` : cell;
  const owner = say(layout.colours[cell[0] === "w" ? 0 : 1]);
  return cell[1] === "s" ? say("store", owner, stones[cell]) : say("pit", owner, cell.slice(1), stones[cell]);
}

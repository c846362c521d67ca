// Addresses that carry a game's moves.

import { sessionOf } from "./session.js";
import { newTree } from "./tree.js";

/** @param {GameRecord} record */
export function linkTo({ game, fen, moves }) {
  const query = new URLSearchParams({ ...(fen && { fen }), moves: moves.join(" ") });
  return new URL(`#/${game}?${query}`, location.href).href;
}

/**
 * The game that an address carries, if any.
 * @param {string} game
 * @param {URLSearchParams} query
 */
export function linkedGame(game, query) {
  if (!query.has("fen") && !query.has("moves")) return null;
  return { ...sessionOf(newTree(game, query.get("fen"), query.get("moves")?.match(/\S+/g) ?? [])), isPlayed: true };
}

/**
 * The part after `#`, if the text is a link to a board of zeka's on any host.
 * @param {string} text
 */
export function hashIn(text) {
  return /^(?:https?:\/\/\S*?)?(#\/[\w-]+(?:\?.*)?)$/.exec(text.trim())?.[1];
}

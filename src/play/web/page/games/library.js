// Every game that was played or loaded. A game has one owner, the tab that opened it last, and no other writes it.

import { fits, own, shared } from "../storage.js";
import { isBlank, newId, sessionOf } from "./session.js";
import { newTree } from "./tree.js";

/** @typedef {import("./session.js").Session} Session */

const TAB = newId();
const MODEL = sessionOf(newTree("", null));

/** @param {string} id */
export function keyOf(id) {
  return `saved.${id}`;
}

/**
 * The engine judges its moves.
 * @param {string} id
 * @returns {Session | null}
 */
export function findGame(id) {
  /** @type {Session} */
  const kept = shared.recall(keyOf(id));
  return fits(kept, MODEL) && kept.line.every((node) => node in kept.tree.nodes) ? kept : null;
}

/** The newest first. */
export function allGames() {
  const games = shared.keys(keyOf("")).flatMap((key) => findGame(key.slice(keyOf("").length)) ?? []);
  return games.filter((session) => !isBlank(session)).sort((a, b) => b.changed - a.changed);
}

/**
 * Keeps a game as this tab's. False if the browser will not take it.
 * @param {Session} session
 */
export function keepGame(session) {
  if (session.owner !== TAB) Object.assign(session, { owner: TAB, claims: session.claims + 1 });
  return shared.keep(keyOf(session.id), session);
}

/**
 * Whether another tab has opened or deleted a game since this one kept it. An earlier owner hears of its loss late, and
 * what it writes until then does not count.
 * @param {Session} session
 */
export function isTaken({ id, owner, claims }) {
  const kept = shared.recall(keyOf(id));
  return owner === TAB && (!kept || (kept.owner !== TAB && kept.claims >= claims));
}

/** @param {string} id */
export function deleteGame(id) {
  shared.forget(keyOf(id));
}

/**
 * The game of this kind that this tab had open last, or else any tab.
 * @param {string} game
 */
export function lastGame(game) {
  return findGame(own.recall(`open.${game}`)) ?? findGame(shared.recall(`open.${game}`));
}

/** @param {Session} session */
export function noteOpen({ id, tree }) {
  const before = lastGame(tree.game);
  if (before?.owner === TAB && before.id !== id && isBlank(before)) deleteGame(before.id);
  for (const store of [own, shared]) store.keep(`open.${tree.game}`, id);
}

/**
 * The address at which a kept game opens.
 * @param {Session} session
 */
export function addressOf({ id, tree }) {
  return `#/${tree.game}?saved=${id}`;
}

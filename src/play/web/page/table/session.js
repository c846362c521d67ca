// One game at the table: its record, who plays it and how, and all else that a reload must keep.

import { keep, recall } from "../storage.js";
import { say } from "../words.js";

export const LEVELS = 8;

/**
 * @typedef {object} Terms
 * @property {"engine" | "friend"} opponent
 * @property {number} level
 * @property {"0" | "1" | "lot"} side
 * @property {number} minutes 0 for no clock
 * @property {number} increment in seconds
 * @property {boolean} school
 */

/**
 * @typedef {object} Session
 * @property {GameRecord} record
 * @property {Terms} terms
 * @property {Side} near the side of the user, or of the first of two friends
 * @property {boolean} isFlipped
 * @property {[number, number]} left each clock's milliseconds
 * @property {[number, number][]} leftBefore the same before each move
 * @property {[number, number]} penalties
 * @property {string[]} touched the cells touched in this turn
 * @property {number[]} sets the near player's points in the sets before this one
 * @property {Pick<Session, "record" | "left" | "leftBefore"> | null} shelved the game that a side line has left
 * @property {"moves" | "study" | "rules" | "share"} tab
 */

/** @param {Side} side */
export function other(side) {
  return side === 0 ? 1 : 0;
}

/** @type {Terms} */
export const USUAL_TERMS = { opponent: "engine", level: 2, side: "0", minutes: 0, increment: 0, school: false };

/**
 * @param {string} game
 * @param {string | null} fen
 * @param {Terms} terms
 * @returns {Session}
 */
export function newSession(game, fen, terms) {
  const near = terms.side === "1" || (terms.side === "lot" && Math.random() < 0.5) ? 1 : 0;
  const time = terms.minutes * 60_000;
  return {
    record: { game, fen, moves: [], school: terms.school, stop: null },
    terms,
    near,
    isFlipped: near === 1,
    left: [time, time],
    leftBefore: [],
    penalties: [0, 0],
    touched: [],
    sets: [],
    shelved: null,
    tab: "moves",
  };
}

/**
 * A game from outside, on a board where both sides can be moved.
 * @param {GameRecord} record
 * @param {Terms} terms
 * @returns {Session}
 */
export function studySession(record, terms) {
  return { ...newSession(record.game, null, { ...USUAL_TERMS, level: terms.level, opponent: "friend" }), record };
}

/**
 * The next set of a match, which the other player starts.
 * @param {Session} session
 * @param {number} points the near player's in the set that is over
 * @returns {Session}
 */
export function nextSet({ record, terms, near, isFlipped, sets, tab }, points) {
  return {
    ...newSession(record.game, null, terms),
    near: other(near),
    isFlipped: !isFlipped,
    sets: [...sets, points],
    tab,
  };
}

/**
 * The near player's points in each finished set.
 * @param {Session} session
 * @param {Shown["result"]} result
 */
export function setPoints({ sets, near }, result) {
  return result ? [...sets, result.winner === null ? 0.5 : Number(result.winner === near)] : sets;
}

/**
 * @param {Session} session
 * @param {Side} side
 */
export function isEngine({ terms, near }, side) {
  return terms.opponent === "engine" && side !== near;
}

/**
 * @param {Card} card
 * @param {Session} session
 * @param {Side} side
 */
export function playerName(card, session, side) {
  if (session.terms.opponent === "engine") return side === session.near ? say("you") : "zeka";
  return card.sets > 1 ? say("player", side === session.near ? 1 : 2) : say(card.layout.colours[side]);
}

/**
 * Goes back to the position and the times after `ply` moves.
 * @param {Session} session
 * @param {number} ply
 */
export function rewind(session, ply) {
  session.record = { ...session.record, moves: session.record.moves.slice(0, ply), stop: null };
  session.left = [...(session.leftBefore[ply] ?? session.left)];
  session.leftBefore = session.leftBefore.slice(0, ply);
}

/**
 * The number of moves that stay when a person's last act is taken back; null if there is none.
 * @param {Session} session
 * @param {Shown | null} shown
 */
export function undoPoint(session, shown) {
  const { moves, stop } = session.record;
  if (stop && stop.why !== "flag") return moves.length;
  const ply = shown?.sheet.slice(0, moves.length).findLastIndex(({ side }) => !isEngine(session, side)) ?? -1;
  return ply < 0 ? null : ply;
}

/** @param {Session} session */
export function keepSession(session) {
  keep(`game.${session.record.game}`, session);
}

/**
 * The kept session of a game, if it has the shape of one. The engine judges its record.
 * @param {string} game
 * @returns {Session | null}
 */
export function recallSession(game) {
  const kept = recall(`game.${game}`);
  /** @type {(value: any, model: any) => boolean} */
  const fits = (value, model) =>
    model === null ||
    (typeof model === "object"
      ? value?.constructor === model.constructor && Object.keys(model).every((key) => fits(value[key], model[key]))
      : typeof value === typeof model);
  return fits(kept, newSession(game, null, USUAL_TERMS)) && kept.record.game === game ? kept : null;
}

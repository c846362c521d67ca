// One game at the table: its moves, who plays it and how, and all else that a reload must keep.

import { say } from "../words.js";
import { mainLine, newTree, recordOf, setTag, tagOf } from "./tree.js";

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
 * @property {string} id
 * @property {string} name the user's, if they have given one
 * @property {number} changed when the game last changed
 * @property {string} owner the tab that may change it
 * @property {number} claims how often a tab has taken it
 * @property {string} score its result, for the library's list
 * @property {Tree} tree
 * @property {number[]} line the moves that are on the board
 * @property {boolean} isPlayed whether a move at its end goes on with the game, rather than beside it
 * @property {Terms} terms
 * @property {Side} near the side of the user, or of the first of two friends
 * @property {boolean} isFlipped
 * @property {[number, number]} left each clock's milliseconds
 * @property {[number, number][]} leftBefore the same before each move
 * @property {[number, number]} penalties
 * @property {Record<string, string[]>} touched by the moves so far, the cells touched in a turn that is not yet made
 * @property {number[]} sets the near player's points in the sets before this one
 * @property {string[]} earlierSets their ids
 * @property {"moves" | "study" | "review" | "rules" | "share"} tab
 * @property {{key: string, plies: ReviewedPly[]} | null} review from the last position back
 */

/** @param {Side} side */
export function other(side) {
  return side === 0 ? 1 : 0;
}

/** @type {Terms} */
export const USUAL_TERMS = { opponent: "engine", level: 2, side: "0", minutes: 0, increment: 0, school: false };

export function newId() {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/**
 * A game from outside, on a board where both sides can be moved.
 * @param {Tree} tree
 * @returns {Session}
 */
export function sessionOf(tree) {
  const line = mainLine(tree);
  return {
    id: newId(),
    name: "",
    changed: Date.now(),
    owner: "",
    claims: 0,
    score: tagOf(tree, "Result")?.replace("*", "") ?? "",
    tree,
    line,
    isPlayed: line.length === 0,
    terms: { ...USUAL_TERMS, opponent: "friend" },
    near: 0,
    isFlipped: false,
    left: [0, 0],
    leftBefore: [],
    penalties: [0, 0],
    touched: {},
    sets: [],
    earlierSets: [],
    tab: "moves",
    review: null,
  };
}

/**
 * @param {string} game
 * @param {string | null} fen
 * @param {Terms} terms
 * @returns {Session}
 */
export function newSession(game, fen, terms) {
  const near = terms.side === "1" || (terms.side === "lot" && Math.random() < 0.5) ? 1 : 0;
  const time = terms.minutes * 60_000;
  const tree = { ...newTree(game, fen), school: terms.school };
  // Swedish dates are year, month and day.
  setTag(tree, "Date", new Date().toLocaleDateString("sv").replaceAll("-", "."));
  return { ...sessionOf(tree), terms, near, isFlipped: near === 1, left: [time, time] };
}

/**
 * The next set of a match, which the other player starts.
 * @param {Session} session
 * @param {number} points the near player's in the set that is over
 * @returns {Session}
 */
export function nextSet({ id, tree, terms, near, isFlipped, sets, earlierSets, tab }, points) {
  const next = newSession(tree.game, null, terms);
  for (const [name, theirs] of [
    ["White", "Black"],
    ["Black", "White"],
    ["Event", "Event"],
  ]) {
    const value = tagOf(tree, theirs);
    if (value) setTag(next.tree, name, value);
  }
  return {
    ...next,
    near: other(near),
    isFlipped: !isFlipped,
    sets: [...sets, points],
    earlierSets: [...earlierSets, id],
    tab,
  };
}

/**
 * Whether there is nothing in it to keep.
 * @param {Session} session
 */
export function isBlank({ name, tree, sets }) {
  const [root] = tree.nodes;
  const hasTags = tree.tags.some(([tag]) => tag !== "Date");
  return !(name || hasTags || tree.fen || tree.stop || root.comment || root.children.length || sets.length);
}

/**
 * Names the game's last position, as a key of `touched`.
 * @param {Session} session
 */
export function turnKey({ tree }) {
  return recordOf(tree, mainLine(tree)).moves.join(" ");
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
 * The tag that names a side's player.
 * @param {Card} card
 * @param {Side} side
 */
export function playerTag(card, side) {
  return (card.layout.colours[0] === "black" ? other(side) : side) === 0 ? "White" : "Black";
}

/**
 * @param {Card} card
 * @param {Session} session
 * @param {Side} side
 */
export function playerName(card, session, side) {
  const named = tagOf(session.tree, playerTag(card, side));
  if (named) return named;
  if (session.terms.opponent === "engine") return side === session.near ? say("you") : "zeka";
  return card.sets > 1 ? say("player", side === session.near ? 1 : 2) : say(card.layout.colours[side]);
}

/** @type {(card: Card, session: Session) => string} */
export function gameName(card, session) {
  const players = `${playerName(card, session, 0)} – ${playerName(card, session, 1)}`;
  return session.name || (card.sets > 1 ? `${players}, ${say("set", session.sets.length + 1)}` : players);
}

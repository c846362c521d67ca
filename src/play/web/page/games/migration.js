// Version 1 of the page's storage had one game of each kind, in both stores. Each becomes a game of the library.

import { fits, own, shared } from "../storage.js";
import { keepGame, noteOpen } from "./library.js";
import { sessionOf, USUAL_TERMS } from "./session.js";
import { newTree, tryMove } from "./tree.js";

const RECORD = { game: "", fen: null, moves: [], school: false, stop: null };
const MODEL = {
  record: RECORD,
  terms: USUAL_TERMS,
  left: [0, 0],
  leftBefore: [],
  penalties: [0, 0],
  touched: [],
  sets: [],
};

/**
 * @param {any} old
 * @returns {import("./session.js").Session}
 */
function converted(old) {
  // A side line was played in place of the game, which waited on a shelf.
  const { record, left, leftBefore } = fits(old.shelved?.record, RECORD) ? old.shelved : old;
  const tree = { ...newTree(record.game, record.fen, record.moves), school: record.school, stop: record.stop };
  /** @type {string[]} */
  const moves = old.record.moves;
  const line = moves.reduce((line, move) => tryMove(tree, line, move), /** @type {number[]} */ ([]));
  const { terms, near, isFlipped, penalties, sets, tab } = old;
  const touched = { [moves.join(" ")]: old.touched };
  return {
    ...sessionOf(tree),
    line,
    isPlayed: true,
    terms,
    near,
    isFlipped,
    left,
    leftBefore,
    penalties,
    touched,
    sets,
    tab,
  };
}

export function migrate() {
  /** By its text, whether a game is safe in the library. @type {Map<string, boolean>} */
  const moved = new Map();
  for (const store of [shared, own]) {
    for (const key of store.keys("game.")) {
      const old = store.recall(key);
      const text = JSON.stringify(old);
      if (fits(old, MODEL) && !moved.has(text)) {
        const session = converted(old);
        moved.set(text, keepGame(session));
        noteOpen(session);
      }
      if (moved.get(text)) store.forget(key);
    }
  }
}

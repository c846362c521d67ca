// Games as text: into the library from a file or the clipboard, and out again.

import { ask, Refusal } from "../api.js";
import { html } from "../dom.js";
import { notation, say } from "../words.js";
import { findGame, keepGame } from "./library.js";
import { gameName, playerName, sessionOf } from "./session.js";

/** @typedef {import("./session.js").Session} Session */

/** It fits the server's limit on a question, with room for escapes. */
const MOST_BYTES = 900_000;

/**
 * A game as PGN, after the earlier sets of its match.
 * @param {Card} card
 * @param {Session} session
 * @param {AbortSignal} [signal]
 */
export async function textOf(card, session, signal) {
  let text = "";
  for (const set of [...session.earlierSets.flatMap((id) => findGame(id) ?? []), session]) {
    const names = [playerName(card, set, 0), playerName(card, set, 1)];
    const sets = card.sets > 1 ? set.sets.map((points) => 2 * points) : null;
    text += (await ask("write", { tree: set.tree, names, sets, side: set.near, notation: notation() }, signal)).text;
  }
  return text;
}

/** @type {(card: Card, session: Session) => Promise<void>} */
export async function download(card, session) {
  const href = URL.createObjectURL(new Blob([await textOf(card, session)], { type: "application/x-chess-pgn" }));
  html("a", { href, download: `${gameName(card, session)}.${card.extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Puts the games of a text or a file in the library, and returns the one to show.
 * @param {string} game what they are unless they say so
 * @param {string | File} source
 * @param {AbortSignal} signal
 */
export async function loadGames(game, source, signal) {
  const isBytes = source instanceof File;
  if ((isBytes ? source.size : source.length) > MOST_BYTES) throw new Refusal(say("tooLarge", MOST_BYTES / 1000));
  // The engine knows the encodings, so it gets the bytes.
  const text = isBytes
    ? Array.from(new Uint8Array(await source.arrayBuffer()), (byte) => String.fromCharCode(byte)).join("")
    : source;
  const { games, shown, warnings } = await ask("load", { game, text, isBytes, notation: notation() }, signal);
  /** @type {Session[]} */
  const sessions = [];
  let isKept = true;
  for (const { tree, near, sets } of games) {
    const before = sessions.at(-1);
    const earlierSets = before && before.sets.length + 1 === sets.length ? [...before.earlierSets, before.id] : [];
    const session = { ...sessionOf(tree), near, sets: sets.map((halves) => halves / 2), earlierSets };
    sessions.push(session);
    isKept = keepGame(session) && isKept;
  }
  const others = games.length > shown + 1 ? [say("allInLibrary", games.length)] : [];
  return {
    session: sessions[shown],
    notes: [...others, ...(isKept ? [] : [say("notKept")]), ...games[shown].warnings, ...warnings],
  };
}

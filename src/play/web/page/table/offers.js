// Ending a game in words: resigning, and offering a draw.

import { ask } from "../api.js";
import { say } from "../words.js";
import { playerName } from "./session.js";

/** @typedef {import("./table.js").Table} Table */

/**
 * The person who presses a button: the user, or the friend whose turn it is.
 * @param {Table} table
 */
function actor({ card, session, shown }) {
  const isFriendly = session.terms.opponent === "friend";
  const side = isFriendly ? (shown?.lastTurn ?? 0) : session.near;
  return { side, isFriendly, name: playerName(card, session, side) };
}

/** @param {Table} table */
export function resign(table) {
  const { side, isFriendly, name } = actor(table);
  table.tell({
    text: isFriendly ? say("resigns", name) : say("reallyResign"),
    choices: [
      { name: "confirm", act: () => table.stop("resignation", side), isPrimary: true },
      { name: "cancel", act: () => table.tell(null) },
    ],
  });
}

/** @param {Table} table */
export function offerDraw(table) {
  const { side, isFriendly, name } = actor(table);
  const agree = () => table.stop("agreement", side);
  if (isFriendly) {
    return table.tell({
      text: say("offers", name),
      choices: [
        { name: "accept", act: agree, isPrimary: true },
        { name: "decline", act: () => table.tell(null) },
      ],
    });
  }
  table.attempt(async (signal) => {
    const { accepted } = await ask("offer", { record: table.session.record, side }, signal);
    if (accepted) agree();
    else table.tell({ text: say("declined") });
  });
}

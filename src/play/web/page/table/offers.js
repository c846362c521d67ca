// Ending a game in words: resigning, and offering a draw.

import { ask } from "../api.js";
import { other, playerName } from "../games/session.js";
import { mainLine, recordOf } from "../games/tree.js";
import { say } from "../words.js";

/** @typedef {import("./table.js").Table} Table */

/**
 * Friends share the buttons, so the page cannot know who pressed one.
 * @param {Table} table
 * @param {string} text
 * @param {(side: Side) => void} act
 */
function askWho(table, text, act) {
  const players = /** @type {const} */ ([0, 1]).map((side) => ({
    name: `side${side}`,
    label: playerName(table.card, table.session, side),
    act: () => act(side),
  }));
  table.status.ask(text, players);
}

/** @param {Table} table */
export function resign(table) {
  const { session, referee } = table;
  if (session.terms.opponent === "friend")
    return askWho(table, say("whoResigns"), (side) => referee.stop("resignation", side));
  table.status.ask(say("reallyResign"), [
    { name: "confirm", act: () => referee.stop("resignation", session.near), isPrimary: true },
  ]);
}

/** @param {Table} table */
export function offerDraw(table) {
  const { card, session, referee } = table;
  if (session.terms.opponent === "friend") {
    return askWho(table, say("whoOffers"), (side) => {
      const text = say("offers", playerName(card, session, side), playerName(card, session, other(side)));
      table.status.ask(
        text,
        [{ name: "accept", act: () => referee.stop("agreement", side), isPrimary: true }],
        "decline",
      );
    });
  }
  // The offer stands while zeka moves, so it is not called off with the position on the board.
  table.aside(async () => {
    const { tree, near } = session;
    const { accepted } = await ask("offer", { record: recordOf(tree, mainLine(tree)), side: near }, table.visit);
    if (table.session !== session) return;
    if (accepted) referee.stop("agreement", near);
    else table.tell({ text: say("declined") });
  });
}

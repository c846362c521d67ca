// The line that says how the game stands and what the player should do next.

import { button, fill, html } from "../dom.js";
import { say } from "../words.js";
import { pointsText } from "./seat.js";
import { isEngine, other, playerName, setPoints } from "./session.js";

/** @typedef {import("./table.js").Table} Table */
/** @typedef {{name: import("../words.js").Key, act: () => unknown, isPrimary?: boolean}} Choice */
/** @typedef {{title?: string, text?: string | null, isBad?: boolean, choices?: Choice[]}} Notice */

/**
 * @param {Table} table
 * @param {Side | null} winner
 */
function winnerText({ card, session }, winner) {
  if (winner === null) return say("draw");
  const isUser = session.terms.opponent === "engine" && winner === session.near;
  return isUser ? say("youWin") : say("wins", playerName(card, session, winner));
}

/**
 * @param {Table} table
 * @param {NonNullable<Shown["result"]>} result
 * @returns {Notice}
 */
function ending(table, result) {
  const { card, session } = table;
  const notice = { title: winnerText(table, result.winner), text: result.reason };
  /** @type {Choice} */
  const again = {
    name: card.sets > 1 ? "newMatch" : "playAgain",
    act: () => table.begin(session.terms, null),
    isPrimary: true,
  };
  if (card.sets === 1) return { ...notice, choices: [again] };
  const points = setPoints(session, result);
  if (points.length < card.sets)
    return { ...notice, choices: [{ name: "nextSet", act: () => table.beginNextSet(), isPrimary: true }] };
  const near = points.reduce((sum, set) => sum + set);
  const far = card.sets - near;
  const winner = near === far ? null : near > far ? session.near : other(session.near);
  const score = [Math.max(near, far), Math.min(near, far)].map(pointsText).join("–");
  return { title: winnerText(table, winner), text: say("matchOver", score), choices: [again] };
}

/**
 * What the move in the making needs next.
 * @param {Table} table
 * @param {Shown} shown
 * @returns {Notice}
 */
function instruction({ board, ply }, shown) {
  const { gesture } = board;
  const [acts, way] = [new Set(gesture.next.map((leg) => leg.act)), gesture.ending];
  if (gesture.made.some((leg) => leg.act !== "pick")) {
    const act = /** @type {const} */ (["remove", "choose", "promote"]).find((act) => acts.has(act));
    /** @type {Choice[]} */
    const stop = way ? [{ name: "endMove", act: () => board.finish(way), isPrimary: true }] : [];
    return {
      text: say(act ?? (way ? "mayGoOn" : "mustGoOn")),
      choices: [...stop, { name: "cancel", act: () => board.restart() }],
    };
  }
  const pass = board.ways.find(({ legs }) => legs.length === 0);
  /** @type {Choice[]} */
  const choices = pass ? [{ name: "pass", act: () => board.finish(pass), isPrimary: board.ways.length === 1 }] : [];
  if (pass && board.ways.length === 1) return { text: say("mustPass"), choices };
  if (shown.obligation) return { text: shown.obligation };
  if (shown.check) return { text: say("check") };
  if (acts.size === 1 && acts.has("remove")) return { text: say("remove") };
  if (shown.sheet[ply - 1]?.side === shown.turn) return { text: say("moveAgain"), choices };
  if (shown.change?.touched.length === 0 && Object.keys(shown.change.taken).length === 0)
    return { text: say("passed"), choices };
  if (acts.size === 1 && acts.has("place") && gesture.depth === 0) return { text: say("place"), choices };
  return { choices };
}

/**
 * @param {Table} table
 * @param {Shown} shown
 * @returns {Notice}
 */
function standing(table, shown) {
  const { card, session, ply } = table;
  if (ply === session.record.moves.length && shown.result) return ending(table, shown.result);
  const name = playerName(card, session, shown.turn);
  const usual = table.board.ways.length > 0 ? instruction(table, shown) : {};
  if (ply < session.record.moves.length) {
    const back = { name: /** @type {const} */ ("toLastMove"), act: () => table.goTo(Infinity) };
    return {
      ...usual,
      title: say("reviewing", ply, session.record.moves.length),
      choices: [...(usual.choices ?? []), back],
    };
  }
  if (isEngine(session, shown.turn)) return { title: say("thinking") };
  return { ...usual, title: session.terms.opponent === "engine" ? say("yourMove") : say("toMove", name) };
}

export class Status {
  words = html("div", { role: "status" });
  choices = html("div", { class: "choices" });
  element = html("section", { class: "status" }, this.words, this.choices);
  /** Shown in place of the usual text until the game goes on. @type {Notice | null} */
  notice = null;

  /** @param {Table} table */
  draw(table) {
    const usual = table.shown ? standing(table, table.shown) : {};
    const { title, text, isBad, choices = [] } = { ...usual, ...this.notice };
    /** @type {Choice[]} */
    const unshelve = table.session.shelved ? [{ name: "backToGame", act: () => table.unshelve() }] : [];
    const sentence = text && text[0].toLocaleUpperCase(document.documentElement.lang) + text.slice(1);
    fill(this.words, html("h2", {}, title), html("p", { class: isBad && "error" }, sentence));
    const toButton = (/** @type {Choice} */ { name, act, isPrimary }) =>
      button({ name, class: isPrimary && "primary", onclick: act }, say(name));
    fill(this.choices, ...[...choices, ...unshelve].map(toButton));
  }
}

// The lines that say how the game stands, what the last moves did, and what the player should do next.

import { button, fill, html } from "../dom.js";
import { download } from "../games/files.js";
import { other, playerName, setPoints } from "../games/session.js";
import { forkOf, isOnMainLine, mainLine } from "../games/tree.js";
import { capitalised, say } from "../words.js";
import { pointsText } from "./seat.js";
import { usualTerms } from "./setup.js";

/** @typedef {import("./table.js").Table} Table */
/** @typedef {{name: string, label?: string, act: () => unknown, isPrimary?: boolean}} Choice without a label, the name is a key of the texts */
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
    act: () => table.begin(session.isPlayed ? session.terms : usualTerms(card), null),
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
function instruction({ board }, shown) {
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
  if (shown.pitfalls.length > 0)
    return { text: shown.pitfalls.map(([, warning]) => warning).join("; "), isBad: true, choices };
  if (acts.size === 1 && acts.has("place") && gesture.depth === 0) return { text: say("place"), choices };
  return { choices };
}

/**
 * The board is somewhere else than at the end of the game.
 * @param {Table} table
 * @param {Shown} shown
 * @param {Notice} usual
 * @returns {Notice}
 */
function browsing(table, shown, usual) {
  const { tree, line } = table.session;
  const choices = usual.choices ?? [];
  if (!isOnMainLine(tree, line)) {
    const back = { name: "backToGame", act: () => table.goTo(forkOf(tree, line)) };
    const ended = shown.result && { text: `${winnerText(table, shown.result.winner)}: ${shown.result.reason}` };
    return { ...usual, ...ended, title: say("sideLine"), choices: [...choices, back] };
  }
  const main = mainLine(tree);
  return {
    ...usual,
    ...(table.referee.isStrict && { text: say("noSideLines") }),
    title: say("reviewing", line.length, main.length),
    choices: [...choices, { name: "toLastMove", act: () => table.goTo(mainLine(tree)) }],
  };
}

/**
 * @param {Table} table
 * @returns {Notice}
 */
function situation(table) {
  const { card, session, shown, standing } = table;
  if (!shown || !standing) return {};
  if (table.isAtEnd && standing.result) return ending(table, standing.result);
  const usual = table.board.ways.length > 0 ? instruction(table, shown) : {};
  if (!table.isAtEnd) return browsing(table, shown, usual);
  if (table.referee.isEngineToMove) return { title: say("thinking") };
  const title =
    session.terms.opponent === "engine" ? say("yourMove") : say("toMove", playerName(card, session, shown.turn));
  return {
    ...usual,
    title,
    choices: [...(usual.choices ?? []), ...(session.isPlayed ? [] : [{ name: "playOn", act: () => table.playOn() }])],
  };
}

export class Status {
  words = html("div", { role: "status" });
  choices = html("div", { class: "choices" });
  story = html("ol", { class: "story", "aria-live": "polite" });
  unkept = html("p", { class: "unkept", role: "alert", hidden: true });
  element = html("section", { class: "status" }, this.unkept, this.words, this.choices, this.story);
  /** Shown in place of the usual text until the game goes on. @type {Notice | null} */
  notice = null;
  /** Shown until it is answered, whatever zeka plays meanwhile. @type {Notice | null} */
  question = null;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    const save = () => table.aside(() => download(table.card, table.session));
    fill(this.unkept, `${say("notKept")} `, button({ onclick: save }, say("download")));
  }

  /**
   * @param {string} text
   * @param {Choice[]} answers
   * @param {string} refusal the name of the answer that does nothing
   */
  ask(text, answers, refusal = "cancel") {
    /** @type {(choice: Choice) => Choice} */
    const closing = (choice) => ({
      ...choice,
      act: () => {
        this.question = null;
        choice.act();
        this.draw();
      },
    });
    this.question = { text, isBad: false, choices: [...answers, { name: refusal, act: () => {} }].map(closing) };
    this.draw();
  }

  /** @param {Shown} shown */
  tellStory({ story }) {
    const { card, session } = this.table;
    /** @param {Shown["story"][number]} told */
    const item = ({ side, sentences }) =>
      html("li", {}, html("b", {}, `${playerName(card, session, side)}: `), sentences.join(" "));
    // A move's first sentence says where it went, which the scoresheet shows too. What followed from it matters more.
    const earlier = story.slice(0, -1).map((told) => ({ ...told, sentences: told.sentences.slice(1) }));
    const eventful = earlier.filter(({ sentences }) => sentences.length > 0);
    const items = [...(eventful.length > 0 ? eventful : story.slice(-2, -1)), ...story.slice(-1)].map(item);
    if (items.map((told) => told.textContent).join("") !== this.story.textContent) fill(this.story, ...items);
    this.story.scrollTop = this.story.scrollHeight;
  }

  /** @param {Choice[]} choices */
  offer(choices) {
    const focused = this.choices.querySelector(":focus-visible")?.getAttribute("name");
    const buttons = choices.map(({ name, label, act, isPrimary }) =>
      button(
        { name, class: isPrimary && "primary", onclick: act },
        label ?? say(/** @type {import("../words.js").Key} */ (name)),
      ),
    );
    fill(this.choices, ...buttons);
    // Whoever plays by keyboard must not be left nowhere.
    if (focused)
      (buttons.find(({ name }) => name === focused) ?? (this.question && buttons.at(-1)) ?? this.table.board).focus();
  }

  draw() {
    const { table } = this;
    /** @type {Notice} */
    const elsewhere = {
      title: say("elsewhere"),
      choices: [{ name: "goOnHere", act: () => table.takeOver(), isPrimary: true }],
    };
    const {
      title,
      text,
      isBad,
      choices = [],
    } = table.isElsewhere ? elsewhere : { ...situation(table), ...this.notice, ...this.question };
    // A phrase that begins with a move keeps its small letter.
    const sentence = text && (/^[a-z]\d/.test(text) ? text : capitalised(text));
    fill(this.words, html("h2", {}, title), html("p", { class: isBad && "error" }, sentence));
    this.offer(choices);
  }
}

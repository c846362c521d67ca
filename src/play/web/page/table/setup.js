// The dialog that sets a new game's terms.

import { button, field, html, segments, tickBox } from "../dom.js";
import { LEVELS, USUAL_TERMS } from "../games/session.js";
import { fits, shared } from "../storage.js";
import { levelName, say } from "../words.js";

/** @typedef {import("../games/session.js").Terms} Terms */

const CLOCKS = ["0+0", "1+0", "3+2", "5+0", "10+0", "10+5", "15+10", "30+0", "45+0", "60+30"];

/**
 * The terms that were last chosen for a game.
 * @param {Card} card
 * @returns {Terms}
 */
export function usualTerms(card) {
  const kept = shared.recall(`terms.${card.id}`);
  return fits(kept, USUAL_TERMS) ? kept : USUAL_TERMS;
}

/** @type {typeof segments} */
function menu(legend, name, chosen, options) {
  const select = html("select", { name, "aria-label": legend });
  select.append(...options.map(([value, label]) => html("option", { value, selected: value === chosen }, label)));
  return html("fieldset", {}, html("legend", {}, legend), select);
}

/** @param {string} clock */
function clockName(clock) {
  const [minutes, increment] = clock.split("+").map(Number);
  return minutes === 0 ? say("noClock") : say(increment > 0 ? "minutesAndSeconds" : "minutes", minutes, increment);
}

/**
 * @param {Element} parent
 * @param {Card} card
 * @param {Terms} terms
 * @param {boolean} canGoOn whether the position on the board could start a game
 * @param {(terms: Terms, isFromHere: boolean) => void} onStart
 */
export function openSetup(parent, card, terms, canGoOn, onStart) {
  const levels = Array.from({ length: LEVELS }, (_, index) => [
    String(index + 1),
    `${index + 1} · ${levelName(index + 1)}`,
  ]);
  const level = menu(say("level"), "level", String(terms.level), levels);
  const sides = [...card.layout.colours.map((colour, side) => [String(side), say(colour)]), ["lot", say("byLot")]];
  const clock = `${terms.minutes}+${terms.increment}`;
  const number = { type: "number", required: true, step: "any" };
  const custom = html(
    "fieldset",
    { class: "pair" },
    field({ ...number, name: "minutes", min: 0.1, max: 600, value: terms.minutes || 5 }, say("minutesEach")),
    field({ ...number, name: "increment", min: 0, max: 600, value: terms.increment }, say("secondsAMove")),
  );
  const form = html(
    "form",
    { method: "dialog" },
    html("h2", {}, say(card.sets > 1 ? "newMatch" : "newGame")),
    segments(say("opponent"), "opponent", terms.opponent, [
      ["engine", "zeka"],
      ["friend", say("friend")],
    ]),
    level,
    segments(say("yourSide"), "side", terms.side, sides),
    menu(say("clock"), "clock", CLOCKS.includes(clock) ? clock : "custom", [
      ...CLOCKS.map((clock) => [clock, clockName(clock)]),
      ["custom", say("customClock")],
    ]),
    custom,
    card.hasTouchMove &&
      tickBox(
        { name: "school", checked: terms.school },
        say(card.isChess ? "schoolRules" : "touchMove"),
        say(card.isChess ? "schoolRulesNote" : "touchMoveNote"),
      ),
    canGoOn && tickBox({ name: "here" }, say("fromHere")),
    html(
      "footer",
      {},
      button({ onclick: () => dialog.close() }, say("cancel")),
      html("button", { class: "primary", autofocus: true }, say("start")),
    ),
  );
  /** @type {HTMLDialogElement} */
  const dialog = html("dialog", { onclose: () => dialog.remove() }, form);
  const showParts = () => {
    const data = new FormData(form);
    level.hidden = data.get("opponent") !== "engine";
    custom.hidden = custom.disabled = data.get("clock") !== "custom";
  };
  form.addEventListener("change", showParts);
  form.addEventListener("submit", () => {
    const data = new FormData(form);
    const times = custom.hidden ? String(data.get("clock")).split("+") : [data.get("minutes"), data.get("increment")];
    const [minutes, increment] = times.map(Number);
    const players = { opponent: data.get("opponent"), side: data.get("side"), level: Number(data.get("level")) };
    const chosen = /** @type {Terms} */ ({ ...players, minutes, increment, school: data.has("school") });
    shared.keep(`terms.${card.id}`, chosen);
    onStart(chosen, data.has("here"));
  });
  showParts();
  parent.append(dialog);
  dialog.showModal();
}

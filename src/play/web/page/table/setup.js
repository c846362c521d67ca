// The dialog that sets a new game's terms.

import { button, html } from "../dom.js";
import { levelName, say } from "../words.js";
import { LEVELS } from "./session.js";

/** @typedef {import("./session.js").Terms} Terms */

const CLOCKS = ["0+0", "1+0", "3+2", "5+0", "10+0", "10+5", "15+10", "30+0", "45+0", "60+30"];

/**
 * @param {string} legend
 * @param {string} name
 * @param {string} chosen
 * @param {string[][]} options each a value and its label
 */
function choices(legend, name, chosen, options) {
  const radios = options.map(([value, label]) =>
    html(
      "label",
      {},
      html("input", { type: "radio", name, value, checked: value === chosen }),
      html("span", {}, label),
    ),
  );
  return html("fieldset", {}, html("legend", {}, legend), html("div", { class: "segments" }, ...radios));
}

/** @type {typeof choices} */
function menu(legend, name, chosen, options) {
  const select = html("select", { name, "aria-label": legend });
  select.append(...options.map(([value, label]) => html("option", { value, selected: value === chosen }, label)));
  return html("fieldset", {}, html("legend", {}, legend), select);
}

/**
 * @param {string} name
 * @param {boolean} checked
 * @param {string} label
 * @param {string} [note]
 */
function tickBox(name, checked, label, note) {
  const words = html("span", {}, label, note && html("small", {}, note));
  return html("label", { class: "tick" }, html("input", { type: "checkbox", name, checked }), words);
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
  const form = html(
    "form",
    { method: "dialog" },
    html("h2", {}, say(card.sets > 1 ? "newMatch" : "newGame")),
    choices(say("opponent"), "opponent", terms.opponent, [
      ["engine", "zeka"],
      ["friend", say("friend")],
    ]),
    level,
    choices(say("yourSide"), "side", terms.side, sides),
    menu(
      say("clock"),
      "clock",
      `${terms.minutes}+${terms.increment}`,
      CLOCKS.map((clock) => [clock, clockName(clock)]),
    ),
    card.hasTouchMove &&
      tickBox(
        "school",
        terms.school,
        say(card.isChess ? "schoolRules" : "touchMove"),
        say(card.isChess ? "schoolRulesNote" : "touchMoveNote"),
      ),
    canGoOn && tickBox("here", false, say("fromHere")),
    html(
      "footer",
      {},
      button({ onclick: () => dialog.close() }, say("cancel")),
      html("button", { class: "primary", autofocus: true }, say("start")),
    ),
  );
  /** @type {HTMLDialogElement} */
  const dialog = html("dialog", { onclose: () => dialog.remove() }, form);
  const showLevel = () => (level.hidden = new FormData(form).get("opponent") !== "engine");
  form.addEventListener("change", showLevel);
  form.addEventListener("submit", () => {
    const data = new FormData(form);
    const [minutes, increment] = String(data.get("clock")).split("+").map(Number);
    const chosen = { opponent: data.get("opponent"), side: data.get("side"), level: Number(data.get("level")) };
    onStart(/** @type {Terms} */ ({ ...chosen, minutes, increment, school: data.has("school") }), data.has("here"));
  });
  showLevel();
  parent.append(dialog);
  dialog.showModal();
}

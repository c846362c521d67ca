// Diagrams for paper: one at once, or several on a sheet that is kept.

import { figurine, Painter } from "../board/painter.js";
import { button, fill, html } from "../dom.js";
import { newId } from "../games/session.js";
import { fits, shared } from "../storage.js";
import { say } from "../words.js";
import { cardsOf } from "./library.js";

/** @typedef {{game: string, scene: Scene, turn: Side, isFlipped: boolean}} Diagram */
/** @typedef {{title: string, tasks: (Diagram & {id: string, text: string})[]}} Sheet */

/** @returns {Sheet} */
function recallSheet() {
  const [kept, empty] = [shared.recall("worksheet"), { title: "", tasks: [] }];
  return fits(kept, empty) ? kept : empty;
}

/**
 * Changes the sheet as it is kept now, for another tab may have added to it. False if the browser will not take it.
 * @param {(sheet: Sheet) => unknown} change
 */
function changeSheet(change) {
  const sheet = recallSheet();
  change(sheet);
  return shared.keep("worksheet", sheet);
}

/**
 * @param {Card} card
 * @param {Diagram} diagram
 */
function figureOf({ layout, name }, { scene, turn, isFlipped }) {
  const picture = new Painter(layout, isFlipped).picture(scene);
  picture.classList.add("paper");
  const hands = (scene.hands ?? []).flat().map((man) => figurine(layout, man));
  return html(
    "figure",
    { class: "diagram" },
    picture,
    html("figcaption", {}, `${name}. ${say("toMove", say(layout.colours[turn]))}.`),
    hands.length > 0 && html("p", { class: "held-men" }, `${say("inHand")}: `, ...hands),
  );
}

/**
 * The buttons that print a position and that add it to the worksheet.
 * @param {Card} card
 * @param {() => Diagram | null} current
 */
export function diagramButtons(card, current) {
  const note = html("a", { href: "#/worksheet", role: "status" });
  const printOne = () => {
    const diagram = current();
    if (!diagram) return;
    const printout = html("div", { class: "printout" }, figureOf(card, diagram));
    document.querySelector(".printout")?.remove();
    document.body.append(printout);
    addEventListener("afterprint", () => printout.remove(), { once: true });
    print();
  };
  const add = () => {
    const diagram = current();
    if (!diagram) return;
    const isKept = changeSheet(({ tasks }) => tasks.push({ ...diagram, id: newId(), text: "" }));
    fill(note, isKept ? say("onWorksheet", recallSheet().tasks.length) : say("notKept"));
  };
  return html(
    "div",
    { class: "choices" },
    button({ name: "print", onclick: printOne }, say("print")),
    button({ name: "addToWorksheet", onclick: add }, say("addToWorksheet")),
    note,
  );
}

/** @param {AbortSignal} signal */
export async function worksheet(signal) {
  const sheet = recallSheet();
  const cardOf = await cardsOf(
    sheet.tasks.map(({ game }) => game),
    signal,
  );
  const error = html("p", { class: "error", role: "alert" });
  /** @param {(sheet: Sheet) => unknown} change */
  const keep = (change) => fill(error, !changeSheet(change) && say("notKept"));
  /** @param {Sheet["tasks"][number]} task */
  const item = (task) => {
    const text = html(
      "textarea",
      { name: "task", rows: 2, placeholder: say("task"), "aria-label": say("task") },
      task.text,
    );
    text.addEventListener("input", () =>
      keep(({ tasks }) => Object.assign(tasks.find(({ id }) => id === task.id) ?? {}, { text: text.value })),
    );
    const remove = () => {
      keep((sheet) => (sheet.tasks = sheet.tasks.filter(({ id }) => id !== task.id)));
      element.remove();
    };
    /** @type {HTMLElement} */
    const element = html(
      "li",
      {},
      figureOf(cardOf(task.game), task),
      text,
      button({ name: "delete", onclick: remove }, say("delete")),
    );
    return element;
  };
  const title = html("input", {
    name: "title",
    value: sheet.title,
    placeholder: say("title"),
    "aria-label": say("title"),
  });
  title.addEventListener("input", () => keep((sheet) => (sheet.title = title.value)));
  if (sheet.tasks.length === 0)
    return html("div", { class: "worksheet" }, html("p", { class: "lead" }, say("noDiagrams")));
  return html(
    "div",
    { class: "worksheet" },
    html("header", {}, title, button({ name: "print", class: "primary", onclick: () => print() }, say("print"))),
    error,
    html("ol", {}, ...sheet.tasks.map(item)),
  );
}

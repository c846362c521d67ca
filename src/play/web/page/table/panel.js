// The column beside the board: the buttons, and the tabs with their pages.

import { button, fill, html, icon } from "../dom.js";
import { rulesOf, sizesOf } from "../gallery.js";
import { say } from "../words.js";
import { offerDraw, resign } from "./offers.js";
import { undoPoint } from "./session.js";

/** @typedef {import("./table.js").Table} Table */

const TABS = /** @type {const} */ (["moves", "study", "rules", "share"]);

export class Panel {
  page = html("div", { class: "tab-page" });

  /** @param {Table} table */
  constructor(table) {
    const { card, sheet, study, share, status } = table;
    /** @type {(name: import("../words.js").Key, picture: string, onclick: () => unknown) => HTMLButtonElement} */
    const action = (name, picture, onclick) => button({ name, onclick }, icon(picture), say(name));
    this.actions = {
      fresh: action("new", "new", () => table.setUp()),
      undo: action("undo", "undo", () => table.undo()),
      hint: action("hint", "hint", () => table.hint()),
      flip: action("flip", "flip", () => table.flip()),
      offer: action("offer", "draw", () => offerDraw(table)),
      resign: action("resign", "resign", () => resign(table)),
    };
    /** @type {(name: "first" | "back" | "forward" | "last", ply: () => number) => HTMLButtonElement} */
    const step = (name, ply) =>
      button({ name, "aria-label": say(`${name}Step`), onclick: () => table.goTo(ply()) }, icon(name));
    const steps = [
      step("first", () => 0),
      step("back", () => table.ply - 1),
      step("forward", () => table.ply + 1),
      step("last", () => Infinity),
    ];
    this.tabs = TABS.map((name) => button({ name, onclick: () => table.openTab(name) }, say(name)));
    this.pages = {
      moves: [sheet.element],
      study: [study.element, sheet.element],
      rules: [html("div", { class: "prose" }, html("p", {}, card.summary), rulesOf(card), sizesOf(card))],
      share: [share.element],
    };
    this.element = html(
      "aside",
      { class: "panel" },
      status.element,
      html("div", { class: "actions" }, ...Object.values(this.actions)),
      html("nav", { class: "tabs" }, ...this.tabs),
      this.page,
      html("nav", { class: "steps" }, ...steps),
    );
  }

  /** @param {Table} table */
  draw(table) {
    const { tab } = table.session;
    this.tabs.forEach((choice) => choice.setAttribute("aria-pressed", String(choice.name === tab)));
    if (this.page.dataset.tab !== tab) fill(this.page, ...(this.pages[tab] ?? this.pages.moves));
    this.page.dataset.tab = tab;
    this.actions.undo.disabled = undoPoint(table.session, table.shown) === null;
    this.actions.hint.disabled = table.board.ways.length === 0;
    this.actions.offer.disabled = this.actions.resign.disabled = !table.shown || table.shown.result !== null;
  }
}

// The column beside the board: the buttons, and the tabs with their pages.

import { button, fill, html, icon } from "../dom.js";
import { isOnMainLine } from "../games/tree.js";
import { edit } from "../screens/editor.js";
import { say } from "../words.js";
import { STEPS } from "./keys.js";
import { offerDraw, resign } from "./offers.js";

/** @typedef {import("./table.js").Table} Table */

const TABS = /** @type {const} */ (["moves", "study", "review", "rules", "share"]);

export class Panel {
  page = html("div", { class: "tab-page" });

  /** @param {Table} table */
  constructor(table) {
    const { card, sheet, study, review, lessons, share, status } = table;
    /** @type {(name: import("../words.js").Key, picture: string, onclick: () => unknown) => HTMLButtonElement} */
    const action = (name, picture, onclick) => button({ name, onclick }, icon(picture), say(name));
    const openEditor = () => {
      if (!table.shown) return;
      const { scene, turn, switches } = table.shown;
      edit(card, { scene, turn, switches, isFlipped: table.session.isFlipped });
    };
    this.actions = {
      fresh: action("new", "new", () => table.setUp()),
      editor: action("arrange", "editor", openEditor),
      undo: action("undo", "undo", () => table.undo()),
      hint: action("hint", "hint", () => table.hint()),
      flip: action("flip", "flip", () => table.flip()),
      offer: action("offer", "draw", () => offerDraw(table)),
      resign: action("resign", "resign", () => resign(table)),
    };
    const steps = /** @type {const} */ (["first", "back", "forward", "last"]).map((name) =>
      button(
        { name, "aria-label": say(`${name}Step`), onclick: () => table.goTo(STEPS[name](table.session)) },
        icon(name),
      ),
    );
    this.tabs = TABS.map((name) => button({ name, onclick: () => table.openTab(name) }, say(name)));
    this.pages = {
      moves: [sheet.element],
      study: [study.element, sheet.element],
      review: [review.element],
      rules: [lessons.element],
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
  draw({ session, referee, board, isAtEnd, isElsewhere }) {
    const { tab, tree, line } = session;
    this.tabs.forEach((choice) => choice.setAttribute("aria-pressed", String(choice.name === tab)));
    if (this.page.dataset.tab !== tab) fill(this.page, ...(this.pages[tab] ?? this.pages.moves));
    this.page.dataset.tab = tab;
    this.page.inert = isElsewhere;
    this.actions.undo.disabled = isElsewhere || (isAtEnd ? referee.undoPoint === null : isOnMainLine(tree, line));
    this.actions.hint.disabled = board.ways.length === 0;
    this.actions.offer.disabled = this.actions.resign.disabled = !referee.isOpen;
  }
}

// The scoresheet, with a field for typing a move.

import { button, fill, html } from "../dom.js";
import { keep, recall } from "../storage.js";
import { language, say } from "../words.js";

/** The language of chess notation: the page's, until the user picks one. @returns {Lang} */
export function notation() {
  const chosen = recall("notation");
  return chosen === "en" || chosen === "tr" ? chosen : language();
}

export class Sheet {
  rows = html("div", { class: "sheet" });
  field = html("input", {
    name: "move",
    placeholder: say("typeMove"),
    "aria-label": say("typeMove"),
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });

  /**
   * @param {Card} card
   * @param {{goTo: (ply: number) => void, type: (text: string) => void, refresh: () => void}} table
   */
  constructor(card, table) {
    this.table = table;
    const options = [
      ["en", "Nf3 · English"],
      ["tr", "Af3 · Türkçe"],
    ];
    const letters = html(
      "select",
      { name: "notation", "aria-label": say("notation") },
      ...options.map(([value, label]) => html("option", { value, selected: value === notation() }, label)),
    );
    letters.addEventListener("change", () => {
      keep("notation", letters.value);
      table.refresh();
    });
    const form = html("form", { class: "typing" }, this.field, card.isChess && letters);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.field.value.trim()) table.type(this.field.value.trim());
    });
    this.element = html("div", { class: "scoresheet" }, this.rows, form);
  }

  /**
   * @param {Shown} shown
   * @param {number} ply how many of the moves are on the board
   */
  draw({ sheet, result }, ply) {
    /** @type {Node[]} */
    const cells = [];
    sheet.forEach(({ number, side, text }, index) => {
      if (number !== sheet[index - 1]?.number) cells.push(html("span", { class: "number" }, `${number}.`));
      const attributes = { class: `side-${side}`, tabindex: -1, "aria-current": index + 1 === ply && "step" };
      cells.push(button({ ...attributes, onclick: () => this.table.goTo(index + 1) }, text));
    });
    fill(
      this.rows,
      ...cells,
      result && html("p", {}, result.score),
      !result && cells.length === 0 && html("p", {}, say("noMoves")),
    );
    const current = this.rows.querySelector("[aria-current]");
    this.rows.scrollTop = current instanceof HTMLElement ? current.offsetTop - this.rows.clientHeight / 2 : 0;
  }
}

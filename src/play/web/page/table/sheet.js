// The scoresheet with its comments and variations, and a field for typing a move.

import { button, fill, html } from "../dom.js";
import { wordsOf } from "../games/comments.js";
import { endOf } from "../games/tree.js";
import { shared } from "../storage.js";
import { notation, say } from "../words.js";
import { Notes, signOf } from "./notes.js";

/** @typedef {import("./table.js").Table} Table */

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
  /** By node, for finding the line to a move that is clicked. @type {Map<number, number>} */
  parents = new Map();

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.notes = new Notes(table);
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
      shared.keep("notation", letters.value);
      table.refresh();
    });
    const form = html("form", { class: "typing" }, this.field, table.card.isChess && letters);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.field.value.trim()) table.type(this.field.value.trim());
    });
    this.element = html("div", { class: "scoresheet" }, this.rows, this.notes.element, form);
  }

  /** @param {number} id */
  goTo(id) {
    const line = [];
    for (let at = id; at !== 0; at = this.parents.get(at) ?? 0) line.push(at);
    this.table.goTo(line.reverse());
  }

  /**
   * @param {number} id
   * @param {WrittenMove} written
   * @param {string} number
   */
  move(id, { side, text }, number = "") {
    const { tree, line } = this.table.session;
    const attributes = { class: `side-${side}`, tabindex: -1, "aria-current": id === endOf(line) && "step" };
    return button(
      { ...attributes, onclick: () => this.goTo(id) },
      number + text + (tree.nodes[id].marks ?? []).map(signOf).join(""),
    );
  }

  /** @param {string | undefined} comment */
  comment(comment) {
    return wordsOf(comment) && html("span", { class: "comment" }, wordsOf(comment));
  }

  /**
   * The line that begins with the first of `choices`. Each move comes with what is written after it.
   * @param {number[]} choices
   * @param {WrittenMove[]} moves
   * @returns {{id: number, asides: Element[]}[]}
   */
  entries(choices, moves) {
    const { nodes } = this.table.session.tree;
    const entries = [];
    for (let [id, ...others] = choices; id in moves; [id, ...others] = nodes[id].children) {
      const asides = [this.comment(nodes[id].comment), ...others.map((first) => this.variation(first, moves))];
      entries.push({ id, asides: asides.flatMap((aside) => aside || []) });
    }
    return entries;
  }

  /**
   * @param {number} first
   * @param {WrittenMove[]} moves
   */
  variation(first, moves) {
    const parts = this.entries([first], moves).flatMap(({ id, asides }, index, all) => {
      const { number, side } = moves[id];
      const follows = side === 1 && moves[all[index - 1]?.id]?.side === 0 && all[index - 1].asides.length === 0;
      return [this.move(id, moves[id], follows ? "" : `${number}${side === 0 ? ". " : "… "}`), ...asides];
    });
    return html("div", { class: "variation" }, this.comment(this.table.session.tree.nodes[first].lead), ...parts);
  }

  /** @param {Standing} standing */
  draw({ moves, result }) {
    const { nodes } = this.table.session.tree;
    this.parents = new Map(nodes.flatMap(({ children }, parent) => children.map((child) => [child, parent])));
    const opening = this.comment(nodes[0].comment);
    const cells = this.entries(nodes[0].children, moves).flatMap(({ id, asides }, index, all) => {
      const isNumbered = moves[id].number !== moves[all[index - 1]?.id]?.number || all[index - 1].asides.length > 0;
      return [
        isNumbered && html("span", { class: "number" }, `${moves[id].number}.`),
        this.move(id, moves[id]),
        asides.length > 0 && html("div", { class: "aside" }, ...asides),
      ];
    });
    fill(
      this.rows,
      opening && html("div", { class: "aside" }, opening),
      ...cells,
      result && html("p", {}, result.score),
      !result && cells.length === 0 && html("p", {}, say("noMoves")),
    );
    const current = this.rows.querySelector("[aria-current]");
    this.rows.scrollTop = current instanceof HTMLElement ? current.offsetTop - this.rows.clientHeight / 2 : 0;
    this.notes.draw();
  }
}

// The comment and the mark of the move on the board.

import { button, html } from "../dom.js";
import { withWords, wordsOf } from "../games/comments.js";
import { isOnMainLine, prune } from "../games/tree.js";
import { say } from "../words.js";

/** The glyphs from 1 to 6 judge a move, and a move has one of them at most. */
const JUDGEMENTS = ["!", "?", "!!", "??", "!?", "?!"];
/** @type {Record<number, string>} */
const SIGNS = { 7: "□", 10: "=", 13: "∞", 14: "+=", 15: "=+", 16: "±", 17: "∓", 18: "+−", 19: "−+", 146: "N" };

/** @param {number} glyph */
export function signOf(glyph) {
  return JUDGEMENTS[glyph - 1] ?? ` ${SIGNS[glyph] ?? `$${glyph}`}`;
}

export class Notes {
  comment = html("textarea", { name: "comment", rows: 2, placeholder: say("comment"), "aria-label": say("comment") });

  /** @param {import("./table.js").Table} table */
  constructor(table) {
    this.table = table;
    this.comment.addEventListener("input", () => {
      table.node.comment = withWords(table.node.comment, this.comment.value);
      table.annotated();
    });
    this.marks = JUDGEMENTS.map((sign, index) =>
      button({ "data-mark": sign, onclick: () => this.toggle(index + 1) }, sign),
    );
    this.remove = button({ name: "deleteLine", onclick: () => this.askToDelete() }, say("deleteLine"));
    this.element = html(
      "details",
      { class: "notes" },
      html("summary", {}, say("notes")),
      this.comment,
      html("div", { class: "choices" }, ...this.marks, this.remove),
    );
  }

  /** @param {number} glyph */
  toggle(glyph) {
    const { node } = this.table;
    const others = (node.marks ?? []).filter((mark) => mark > JUDGEMENTS.length);
    node.marks = node.marks?.includes(glyph) ? others : [glyph, ...others];
    this.table.annotated();
  }

  askToDelete() {
    const { tree, line } = this.table.session;
    const act = () => {
      prune(tree, line);
      this.table.changed(line.slice(0, -1));
    };
    this.table.status.ask(say("reallyDeleteLine"), [{ name: "confirm", act, isPrimary: true }]);
  }

  draw() {
    const { node, session } = this.table;
    if (wordsOf(this.comment.value) !== wordsOf(node.comment)) this.comment.value = wordsOf(node.comment);
    this.marks.forEach((mark, index) => {
      mark.disabled = session.line.length === 0;
      mark.setAttribute("aria-pressed", String(Boolean(node.marks?.includes(index + 1))));
    });
    this.remove.hidden = isOnMainLine(session.tree, session.line);
  }
}

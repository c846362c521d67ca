// The evaluation bar, the best lines, and the solved value of each move.

import { ask } from "../api.js";
import { distanceOf } from "../board/marks.js";
import { button, fill, html } from "../dom.js";
import { say } from "../words.js";
import { notation } from "./sheet.js";

/** A first answer comes at once, and better ones follow. */
const FIRST_LOOK = 150;
const LONGER_LOOKS = [1000, 4000];

/** @param {MoveValue} solved */
function verdict(solved) {
  const { value, plies, margin } = solved;
  if (value === "draw") return say("draw");
  if (margin !== null) return `${say(value)} ${distanceOf(solved)}`;
  return plies === null ? say(value) : say(`${value}In`, plies);
}

export class Study {
  lines = html("div", { class: "lines" });
  values = html("div", { class: "values" });
  element = html("div", { class: "study" }, this.values, this.lines);
  share = html("div");
  bar = html(
    "div",
    { class: "evaluation", role: "meter", "aria-label": say("evaluation"), "aria-valuenow": 50 },
    this.share,
  );

  /**
   * @param {import("../board/board.js").Board} board
   * @param {(move: string) => void} play
   */
  constructor(board, play) {
    this.board = board;
    this.play = play;
    this.bar.classList.add(board.layout.colours[1]);
    this.share.classList.add(board.layout.colours[0]);
  }

  /** @param {number} share the first player's */
  level(share) {
    this.share.style.height = `${100 * share}%`;
    this.bar.setAttribute("aria-valuenow", String(Math.round(100 * share)));
  }

  /** @param {string} note */
  clear(note) {
    fill(this.lines, html("h3", {}, note));
    fill(this.values);
  }

  /**
   * @param {GameRecord} record
   * @param {number} milliseconds
   * @param {AbortSignal} signal
   */
  async search(record, milliseconds, signal) {
    const { depth, lines } = await ask("analyse", { record, notation: notation(), milliseconds }, signal);
    /** @param {Line} line */
    const row = ({ move, score, text }) =>
      button({ title: text, onclick: () => this.play(move) }, html("b", {}, score), html("span", {}, text));
    fill(this.lines, html("h3", {}, say("bestLines", depth)), ...lines.map(row));
    if (lines.length > 0) this.level(lines[0].share);
    this.board.advise(lines[0]?.move);
  }

  /**
   * Resolves to whether every move is solved.
   * @param {GameRecord} record
   * @param {Shown} shown
   * @param {AbortSignal} signal
   */
  async solve(record, shown, signal) {
    const { moves, isComplete, caveat } = await ask("values", { record, notation: notation() }, signal);
    if (moves.length === 0) return false;
    /** @param {MoveValue} solved */
    const row = (solved) =>
      button(
        { class: solved.value, onclick: () => this.play(solved.move) },
        html("b", {}, solved.text),
        verdict(solved),
      );
    fill(
      this.values,
      html("h3", {}, say(moves[0].margin === null ? "solved" : "solvedByMargin")),
      ...moves.map(row),
      caveat && html("h3", {}, caveat),
    );
    this.board.markValues(moves);
    if (isComplete) {
      const share = { win: 1, draw: 0.5, loss: 0 }[moves[0].value];
      this.level(shown.turn === 0 ? share : 1 - share);
      this.board.advise(undefined);
    }
    return isComplete;
  }

  /**
   * @param {GameRecord} record
   * @param {Shown} shown
   * @param {AbortSignal} signal
   */
  async run(record, shown, signal) {
    await this.search(record, FIRST_LOOK, signal);
    for (const milliseconds of LONGER_LOOKS) {
      if (await this.solve(record, shown, signal)) return;
      await this.search(record, milliseconds, signal);
    }
  }
}

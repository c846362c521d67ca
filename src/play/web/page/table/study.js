// The evaluation bar, the best lines, and the solved value of each move.

import { ask } from "../api.js";
import { distanceOf } from "../board/marks.js";
import { button, fill, html } from "../dom.js";
import { capitalised, notation, say } from "../words.js";
import { Tables } from "./tables.js";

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
  share = html("div");
  bar = html(
    "div",
    { class: "evaluation", role: "meter", "aria-label": say("evaluation"), "aria-valuenow": 50 },
    this.share,
  );

  /** @param {import("./table.js").Table} table */
  constructor(table) {
    const { board } = table;
    this.table = table;
    this.board = board;
    this.tables = new Tables(table);
    this.element = html("div", { class: "study" }, this.values, this.lines, this.tables.element);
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
    this.tables.offer(null, false);
  }

  /** @param {string} move */
  play(move) {
    if (this.board.ways.some((way) => way.move === move)) this.table.onMove(move);
  }

  /** @param {Side} side */
  nameOf(side) {
    return say(this.board.layout.colours[side]);
  }

  /**
   * @param {number} milliseconds
   * @param {AbortSignal} signal
   */
  async search(milliseconds, signal) {
    const { depth, lines } = await ask(
      "analyse",
      { record: this.table.seen, notation: notation(), milliseconds },
      signal,
    );
    /** @param {Line} line */
    const row = ({ move, score, text }) =>
      button({ title: text, onclick: () => this.play(move) }, html("b", {}, score), html("span", {}, text));
    const title = say(this.table.card.isChess ? "pawnsFor" : "chancesFor", this.nameOf(0), depth);
    fill(this.lines, html("h3", {}, title), ...lines.map(row));
    if (lines.length > 0) this.level(lines[0].share);
    this.board.advise(lines[0]?.move);
  }

  /**
   * A proved value takes the place of the estimates.
   * @param {Shown} shown
   * @param {AbortSignal} signal
   */
  async solve(shown, signal) {
    const proved = await ask("values", { record: this.table.seen, notation: notation() }, signal);
    const { moves, share, caveat } = proved;
    /** @param {MoveValue} solved */
    const row = (solved) =>
      button(
        { class: solved.value, onclick: () => this.play(solved.move) },
        html("b", {}, solved.text),
        verdict(solved),
      );
    const title = say(
      moves.some(({ margin }) => margin !== null) ? "solvedByMargin" : "solved",
      this.nameOf(shown.turn),
    );
    fill(
      this.values,
      proved.verdict && html("h2", {}, capitalised(proved.verdict)),
      moves.length > 0 && html("h3", {}, title),
      ...moves.map(row),
      caveat && html("h3", {}, caveat),
    );
    this.board.markValues(moves);
    this.tables.offer(proved.outlook, proved.canBuild);
    if (share !== null) {
      fill(this.lines);
      this.level(share);
      this.board.advise(undefined);
    }
    return proved;
  }

  /**
   * @param {Shown} shown
   * @param {AbortSignal} signal
   */
  async run(shown, signal) {
    await this.search(FIRST_LOOK, signal);
    for (const milliseconds of LONGER_LOOKS) {
      const { isComplete, verdict } = await this.solve(shown, signal);
      if (isComplete) return;
      if (!verdict) await this.search(milliseconds, signal);
    }
  }
}

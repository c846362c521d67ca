// The bar on each side of the board: a player's name, hand, score and clock.

import { figurine } from "../board/painter.js";
import { button, fill, html } from "../dom.js";
import { isEngine, playerName, setPoints } from "../games/session.js";
import { levelName, manName, say } from "../words.js";
import { clockText } from "./clock.js";

/** @typedef {import("../games/session.js").Session} Session */

const LOW_TIME = 20_000;

/** @param {number} points */
export function pointsText(points) {
  return points === 0.5 ? "½" : String(points).replace(".5", "½");
}

export class Seat {
  element = html("div", { class: "seat" });
  clock = html("span", { class: "clock", role: "timer" });
  /** @type {Side} */
  side = 0;

  /**
   * @param {Card} card
   * @param {import("../board/board.js").Board} board
   */
  constructor(card, board) {
    this.card = card;
    this.board = board;
  }

  /** @param {Man[]} men */
  hand(men) {
    const { board } = this;
    /** @param {Man} man */
    const pile = (man) => {
      const [cell, count] = [`${man[0]}@${man[1]}`, men.filter((held) => held === man).length];
      const label = `${manName(board.layout, man)} × ${count}`;
      if (!this.card.isChess) {
        return html(
          "span",
          { class: "pile", role: "img", "aria-label": label },
          `${count}\u00a0`,
          ...men.map(() => figurine(board.layout, man)),
        );
      }
      const attributes = {
        "data-cell": cell,
        "aria-label": label,
        onpointerdown: (/** @type {PointerEvent} */ event) =>
          man[0] === "wb"[board.premove.side ?? board.shown?.turn ?? 0] && board.grab(cell, event),
        onclick: (/** @type {MouseEvent} */ event) => event.detail === 0 && board.press(cell),
      };
      return button(attributes, figurine(board.layout, man), count > 1 && html("b", {}, String(count)));
    };
    return html("span", { class: "hand" }, ...[...new Set(men)].map(pile));
  }

  /** Shows which pieces of the hand can be dropped, and which is held. */
  markHand() {
    for (const pile of this.element.querySelectorAll("button")) {
      const { cell } = pile.dataset;
      pile.setAttribute("aria-pressed", String(cell === this.board.held));
      pile.disabled =
        this.board.premove.side !== this.side && !this.board.ways.some((way) => way.legs[0]?.cell === cell);
    }
  }

  /**
   * @param {Session} session
   * @param {Shown["result"]} result
   */
  sets(session, result) {
    const points = setPoints(session, result).map((near) => (this.side === session.near ? near : 1 - near));
    const boxes = Array.from({ length: this.card.sets }, (_, set) =>
      html("i", { class: points[set] === 1 && "won" }, set in points && pointsText(points[set])),
    );
    return html("span", { class: "sets", title: say("setScore") }, ...boxes);
  }

  /**
   * @param {Side} side
   * @param {Session} session
   * @param {Shown} shown
   * @param {Standing} standing
   */
  draw(side, session, shown, standing) {
    const { layout, isChess, sets } = this.card;
    const [name, colour] = [playerName(this.card, session, side), say(layout.colours[side])];
    const [tally, penalties] = [shown.scene.tally[side], session.penalties[side]];
    const hasTally = layout.tally === "material" ? tally > 0 : layout.tally !== "none";
    const notes = [name !== colour && colour, isEngine(session, side) && levelName(session.terms.level)];
    this.side = side;
    this.element.classList.toggle("to-move", !standing.result && standing.turn === side);
    fill(
      this.element,
      figurine(layout, "wb"[side] + (isChess ? "k" : "m")),
      html("span", { class: "who" }, html("b", {}, name), html("small", {}, notes.filter(Boolean).join(" · "))),
      hasTally &&
        html(
          "span",
          { class: "tally", title: say(`${layout.tally}Tally`) },
          `${layout.tally === "material" ? "+" : ""}${tally}`,
        ),
      penalties > 0 && html("span", { class: "penalties" }, say("penalties", penalties)),
      shown.scene.hands && this.hand(shown.scene.hands[side]),
      sets > 1 && this.sets(session, standing.result),
      session.terms.minutes > 0 && this.clock,
    );
    this.markHand();
    this.drawClock(session);
  }

  /** @param {Session} session */
  drawClock({ left }) {
    this.clock.textContent = clockText(left[this.side]);
    this.clock.classList.toggle("low", left[this.side] < LOW_TIME);
  }
}

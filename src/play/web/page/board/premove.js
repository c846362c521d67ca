// A move that is made while the other side thinks, and played as soon as it is legal.

import { Gesture } from "./gesture.js";

export class Premove {
  /** The side that may make one now. @type {Side | null} */
  side = null;
  /** @type {string[]} */
  cells = [];
  isWhole = false;
  /** Whether that side's last moves were single touches, such as placements. */
  takesOneTouch = false;

  /** The cell of a piece that waits for its target. */
  get held() {
    return this.isWhole ? undefined : this.cells[0];
  }

  clear() {
    this.cells = [];
  }

  /**
   * @param {string} cell
   * @param {Scene} scene
   */
  press(cell, scene) {
    const { held, cells } = this;
    const isOwn = (scene.men[cell] ?? (cell.includes("@") ? cell : ""))[0] === "wb"[this.side ?? 0];
    this.isWhole = held !== undefined || !isOwn;
    if (cells.includes(cell)) this.cells = [];
    else if (held) this.cells = [held, cell];
    else this.cells = isOwn || this.takesOneTouch ? [cell] : [];
  }

  /**
   * As much of it as is legal now, with a queen for a promotion. It is then forgotten.
   * @param {Way[]} ways
   */
  take(ways) {
    /** @type {Gesture | null} */
    let gesture = this.cells.length > 0 ? new Gesture(ways) : null;
    for (const cell of this.cells) gesture = gesture?.touching(cell) ?? null;
    this.clear();
    return gesture?.along((leg) => leg?.becomes?.[1] === "q") ?? gesture;
  }
}

// The board that is played on: it shows a position and turns touches into one of the ways that came with it.

import { button, fill, html, svg, wantsMotion } from "../dom.js";
import { cellName, manName, say } from "../words.js";
import { cellAt, cellButtons, follow, spotUnder } from "./controls.js";
import { Gesture } from "./gesture.js";
import { arrow, badges, gainsOfMove, lastMove, shape, targets } from "./marks.js";
import { animateMen, animateSowing } from "./motion.js";
import { figure, figurine, Painter, translation } from "./painter.js";
import { Premove } from "./premove.js";

/** A second press of the cell that ended a move, this soon after it, is part of the first. */
const DOUBLE_PRESS = 450;

/**
 * @typedef {object} Listener
 * @property {(move: string) => void} onMove
 * @property {(cell: string) => void} onTouch a piece was touched before any leg of a move
 * @property {(cells: string[]) => void} onMistake these touches make no legal move
 * @property {() => void} onProgress the gesture has changed
 * @property {(cells: string[]) => void} onDraw an arrow between two cells was drawn, or a ring round one
 */

export class Board {
  element = html("div", { class: "stage" });
  chooser = html("div", { class: "chooser", hidden: true });
  layers = {
    under: svg("g"),
    men: svg("g"),
    over: svg("g"),
    sketch: svg("g"),
    carried: svg("g", { class: "carried" }),
  };
  /** @type {Shown | null} */
  shown = null;
  /** The ways that may be made now. @type {Way[]} */
  ways = [];
  gesture = new Gesture([]);
  /** An own piece that is held although it has no move. @type {string | undefined} */
  stuck;
  /** @type {Way | undefined} */
  advice;
  /** @type {MoveValue[]} */
  values = [];
  /** @type {Map<string, SVGGElement>} */
  contents = new Map();
  /** @type {Map<string, SVGGElement>} */
  buttons = new Map();
  isDragging = false;
  isMadeByHand = false;
  premove = new Premove();
  /** The arrows and rings that a person has drawn. @type {string[][]} */
  shapes = [];
  lastPress = { cell: "", time: 0, hasMoved: false };

  /**
   * @param {Layout} layout
   * @param {Listener} listener
   */
  constructor(layout, listener) {
    this.layout = layout;
    this.listener = listener;
    this.painter = new Painter(layout, false);
    /** The empty board lies in a picture of its own, which a move need not repaint. */
    this.ground = this.painter.frame();
    this.frame = this.painter.frame();
    this.frame.setAttribute("role", "group");
    this.frame.setAttribute("aria-label", say("board"));
    this.frame.addEventListener("pointerdown", (event) => {
      const cell = cellAt(this.painter, spotUnder(this.frame, event));
      if (cell && event.button === 2) this.sketch(cell, event);
      else if (cell) this.grab(cell, event);
    });
    this.frame.addEventListener("contextmenu", (event) => event.preventDefault());
    // The arrow keys walk the board only for those who came to it by keyboard.
    this.frame.addEventListener("mousedown", (event) => {
      event.preventDefault();
      if (this.chooser.hidden) /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
    });
    this.element.addEventListener("keydown", (event) => event.key === "Escape" && this.letGo());
    Object.values(this.layers).forEach((layer) => layer.setAttribute("aria-hidden", "true"));
    this.element.append(this.ground, this.frame, this.chooser);
    this.build();
  }

  build() {
    const { buttons, layer } = cellButtons(this.painter, (cell) => this.press(cell));
    this.buttons = buttons;
    fill(this.ground, this.painter.surface());
    fill(this.frame, ...Object.values(this.layers), layer);
    this.layers.men.after(this.painter.numbers());
  }

  focus() {
    [...this.buttons.values()].find((cell) => cell.tabIndex === 0)?.focus({ preventScroll: true });
  }

  /** @param {boolean} isFlipped */
  orient(isFlipped) {
    if (isFlipped === this.painter.isFlipped) return;
    this.painter = new Painter(this.layout, isFlipped);
    this.build();
    this.draw();
  }

  /**
   * Resolves when the move that led here has been seen.
   * @param {Shown} shown
   * @param {Way[]} ways
   * @param {boolean} follows whether it is one move on from the position shown before
   */
  async show(shown, ways, follows) {
    const [before, isMadeByHand] = [this.shown?.scene, this.isMadeByHand];
    Object.assign(this, { shown, ways, advice: undefined, values: [], isMadeByHand: false });
    this.restart();
    if (!follows || !before || !shown.change || !wantsMotion()) return;
    if (shown.change.sown.length === 0) {
      return animateMen(this.painter, this.layers.men, this.contents, shown.change, before, isMadeByHand);
    }
    await animateSowing(shown.change, before, (scene, pit) => {
      if (this.shown !== shown) return false;
      fill(this.layers.men, ...this.painter.contents(scene).values());
      fill(this.layers.under, this.painter.tint(pit, "last"));
      fill(this.layers.over);
      return true;
    });
    if (this.shown === shown) this.draw();
  }

  /**
   * Leaves only these ways open, and keeps hold of the piece that is taken up.
   * @param {Way[]} ways
   */
  restrict(ways) {
    const held = this.held;
    this.ways = ways;
    if (this.gesture.depth > 1) return;
    const gesture = held && new Gesture(ways).touching(held);
    this.proceed(gesture || new Gesture(ways), gesture ? undefined : held);
  }

  /** The cell of the piece in the player's hand. */
  get held() {
    return this.stuck ?? this.gesture.carried ?? this.premove.held;
  }

  letGo() {
    this.premove.clear();
    this.restart();
  }

  /** Makes the premove, if it is legal. */
  playPremove() {
    this.premove.takesOneTouch = this.ways.some(({ legs }) => legs.length === 1);
    if (this.premove.cells.length > 0) this.proceed(this.premove.take(this.ways) ?? new Gesture(this.ways));
  }

  /**
   * The right button draws, and calls a premove off.
   * @param {string} from
   * @param {PointerEvent} event
   */
  sketch(from, event) {
    if (this.held || this.premove.cells.length > 0) return this.letGo();
    /** @param {PointerEvent} at */
    const cells = (at) => [...new Set([from, cellAt(this.painter, spotUnder(this.frame, at)) ?? from])];
    const drag = (/** @type {PointerEvent} */ move) =>
      fill(this.layers.sketch, shape(this.painter, cells(move), "drawn"));
    follow(event, drag, (release) => {
      fill(this.layers.sketch);
      if (release) this.listener.onDraw(cells(release));
    });
  }

  /** @param {string} cell */
  isBounce(cell) {
    const { lastPress } = this;
    return lastPress.hasMoved && cell === lastPress.cell && performance.now() - lastPress.time < DOUBLE_PRESS;
  }

  restart() {
    this.proceed(new Gesture(this.ways));
  }

  /**
   * @param {Gesture} gesture
   * @param {string} [stuck]
   */
  proceed(gesture, stuck) {
    if (gesture.depth > 0 && gesture.ending && gesture.next.length === 0) {
      const isCarried = this.isDragging || this.gesture.made.some((leg) => leg.act !== "pick");
      return this.finish(gesture.ending, isCarried);
    }
    Object.assign(this, { gesture, stuck });
    this.draw();
    this.listener.onProgress();
  }

  /**
   * @param {Way} way
   * @param {boolean} isMadeByHand whether the piece is seen to have made the way already
   */
  finish(way, isMadeByHand = true) {
    if (this.ways.length === 0) return;
    const gesture = isMadeByHand ? new Gesture([way], way.legs.length) : new Gesture([]);
    this.lastPress.hasMoved = true;
    Object.assign(this, { gesture, ways: [], stuck: undefined, isMadeByHand });
    this.draw();
    this.listener.onMove(way.move);
  }

  /** @param {string} cell */
  press(cell) {
    if (!this.shown || this.isBounce(cell)) return;
    this.lastPress = { cell, time: performance.now(), hasMoved: false };
    if (this.ways.length === 0) {
      if (this.premove.side !== null) this.premove.press(cell, this.shown.scene);
      return this.draw();
    }
    const { gesture, held } = this;
    const [onward, shortcut] = [gesture.touching(cell), gesture.shortcuts.get(cell)];
    const owner = this.shown.scene.men[cell]?.[0];
    const isOwn = cell.includes("@") || owner === "wb"[this.shown.turn];
    if (onward && !this.stuck) {
      this.proceed(onward);
      if (onward.made.at(-1)?.act === "pick") this.listener.onTouch(cell);
    } else if (shortcut) {
      this.finish(shortcut, this.isDragging || gesture.depth > 1);
    } else if (gesture.made.some((leg) => leg.act !== "pick")) {
      const route = gesture.made.filter((leg) => leg.act !== "choose").map((leg) => leg.cell);
      if (cell === held && gesture.ending) this.finish(gesture.ending);
      else if (cell !== held) this.listener.onMistake([...route, cell]);
    } else if (held && (!isOwn || cell === held || this.isDragging)) {
      const other = !isOwn && !this.isDragging && new Gesture(this.ways).touching(cell);
      this.proceed(other || new Gesture(this.ways));
      if (!other && !isOwn) this.listener.onMistake([held, cell]);
    } else {
      const fresh = new Gesture(this.ways).touching(cell);
      this.proceed(fresh ?? new Gesture(this.ways), !fresh && isOwn ? cell : undefined);
      if (owner && this.ways.length > 0) this.listener.onTouch(cell);
      if (!fresh) this.listener.onMistake([cell]);
    }
  }

  /**
   * A pointer has come down on a cell, or on a place in a hand.
   * @param {string} cell
   * @param {PointerEvent} event
   */
  grab(cell, event) {
    if (event.button !== 0 || !event.isPrimary) return;
    const wasHeld = this.held === cell;
    if (!wasHeld) this.press(cell);
    const mayMove = this.ways.length > 0 || this.premove.held === cell;
    if (this.held !== cell || !mayMove || !this.shown) return;
    const { shown, layers } = this;
    const man = this.preview(shown).scene.men[cell] ?? cell.replace("@", "");
    /** @param {PointerEvent} move */
    const drag = (move) => {
      if (this.held !== cell) return;
      if (!layers.carried.firstChild) layers.carried.append(figure(this.layout, man));
      layers.carried.style.transform = translation(spotUnder(this.frame, move));
      this.contents.get(cell)?.classList.add("lifted");
    };
    follow(event, drag, (release, wasDragged) => {
      fill(layers.carried);
      this.contents.get(cell)?.classList.remove("lifted");
      if (!release || this.held !== cell) return;
      const target = wasDragged ? cellAt(this.painter, spotUnder(this.frame, release)) : cell;
      this.isDragging = wasDragged;
      if (target && (target !== cell || wasHeld)) this.press(target);
      this.isDragging = false;
    });
  }

  /** @param {Shown} shown */
  preview({ scene, turn }) {
    return this.gesture.preview(scene, `${"wb"[turn]}m`);
  }

  draw() {
    const { shown, painter, gesture, held } = this;
    if (!shown) return;
    const { scene, doomed } = this.preview(shown);
    const route = gesture.made.filter((leg) => leg.act === "pick" || leg.act === "go" || leg.act === "place");
    const handled = new Set([...route.map((leg) => leg.cell), ...(held ? [held] : [])]);
    const premoved = this.premove.cells.map((cell) => painter.tint(cell, "premove"));
    fill(
      this.layers.under,
      ...lastMove(painter, shown),
      ...[...handled].map((cell) => painter.tint(cell, "held")),
      ...premoved,
    );
    this.contents = painter.contents(scene);
    doomed.forEach((cell) => this.contents.get(cell)?.classList.add("doomed"));
    fill(this.layers.men, ...this.contents.values());
    this.drawMarks();
    const live = new Set(gesture.next.flatMap((leg) => (leg.act === "promote" ? [] : [leg.cell])));
    for (const [cell, element] of this.buttons) {
      element.setAttribute("aria-label", cellName(this.layout, scene, cell));
      element.setAttribute("aria-disabled", String(!live.has(cell)));
      element.setAttribute("aria-pressed", String(cell === held));
    }
    this.offerPromotions();
  }

  drawMarks() {
    const { shown, painter, gesture, advice } = this;
    if (!shown) return;
    fill(
      this.layers.over,
      ...(gesture.depth === 0 ? gainsOfMove(painter, shown) : []),
      ...(this.stuck
        ? []
        : targets(
            painter,
            gesture,
            this.preview(shown).scene,
            shown.pitfalls.map(([move]) => move),
          )),
      ...this.shapes.map((cells) => shape(painter, cells, "drawn")),
      advice && arrow(painter, advice),
      ...badges(painter, gesture, this.values),
    );
  }

  offerPromotions() {
    const choices = this.gesture.next.flatMap((leg) => leg.becomes ?? []);
    /** @param {Man} man */
    const choice = (man) => {
      const onclick = () => this.proceed(this.gesture.along((leg) => leg?.becomes === man) ?? this.gesture);
      return button({ "aria-label": manName(this.layout, man), "data-man": man, onclick }, figurine(this.layout, man));
    };
    const hadFocus = this.chooser.contains(document.activeElement);
    fill(this.chooser, choices.length > 0 && html("div", {}, ...choices.map(choice)));
    this.chooser.hidden = choices.length === 0;
    this.chooser.querySelector("button")?.focus();
    if (hadFocus && this.chooser.hidden) this.buttons.get(this.held ?? "")?.focus({ preventScroll: true });
  }

  /** @param {string | undefined} move */
  advise(move) {
    this.advice = this.shown?.ways.find((way) => way.move === move);
    this.drawMarks();
  }

  /** @param {MoveValue[]} values */
  markValues(values) {
    this.values = values;
    this.drawMarks();
  }
}

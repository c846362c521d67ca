// The pointer and the keyboard, reduced to "this cell was pressed" and "the piece was let go there".

import { svg } from "../dom.js";
import { outline } from "./painter.js";

/** @typedef {import("./painter.js").Painter} Painter */

/** A press that travels further than this many pixels is a drag. */
const DRAG_PIXELS = 6;
/** A press further than this from the middle of every cell misses them all. */
const REACH = 72;
/** @type {Record<string, Spot>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {SVGSVGElement} frame
 * @param {PointerEvent} event
 * @returns {Spot}
 */
export function spotUnder(frame, { clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(frame.getScreenCTM()?.inverse());
  return [x, y];
}

/**
 * @param {Painter} painter
 * @param {Spot} origin
 * @param {(across: number, down: number) => number} cost
 * @param {number} limit
 */
function cheapestCell(painter, [x, y], cost, limit) {
  let best;
  for (const name of painter.cells.keys()) {
    const [cellX, cellY] = painter.spotOf(name);
    const price = cost(cellX - x, cellY - y);
    if (price < limit) [best, limit] = [name, price];
  }
  return best;
}

/**
 * @param {Painter} painter
 * @param {Spot} spot
 */
export function cellAt(painter, spot) {
  return cheapestCell(painter, spot, Math.hypot, REACH);
}

/**
 * Follows a pressed pointer until it is let go.
 * @param {PointerEvent} press
 * @param {(event: PointerEvent) => void} onDrag
 * @param {(event: PointerEvent | null, wasDragged: boolean) => void} onRelease gets null if the system took over
 */
export function follow(press, onDrag, onRelease) {
  const following = new AbortController();
  let wasDragged = false;
  /** @param {PointerEvent} event */
  const listener = (event) => {
    if (event.pointerId !== press.pointerId) return;
    if (event.type === "pointermove") {
      wasDragged ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > DRAG_PIXELS;
      if (wasDragged) onDrag(event);
    } else {
      following.abort();
      onRelease(event.type === "pointerup" ? event : null, wasDragged);
    }
  };
  for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"])) {
    addEventListener(type, listener, { signal: following.signal });
  }
}

/**
 * A button over each cell. Tab stops at one of them, and the arrow keys go on from there.
 * @param {Painter} painter
 * @param {(cell: string) => void} onPress
 */
export function cellButtons(painter, onPress) {
  /** @type {Map<string, SVGGElement>} */
  const buttons = new Map();
  /** @type {(name: string, event: KeyboardEvent) => void} */
  const onKey = (name, event) => {
    const way = ARROWS[event.key];
    if (!way && event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    if (!way) return onPress(name);
    /** @type {(across: number, down: number) => number} */
    const cost = (across, down) => {
      const [ahead, aside] = [across * way[0] + down * way[1], Math.abs(across * way[1] + down * way[0])];
      return ahead > 0 ? ahead + 4 * aside : Infinity;
    };
    const next = buttons.get(cheapestCell(painter, painter.spotOf(name), cost, Infinity) ?? name);
    buttons.forEach((button) => button.setAttribute("tabindex", button === next ? "0" : "-1"));
    next?.focus();
  };
  for (const cell of painter.layout.cells) {
    const button = painter.on(cell.name, outline(cell, "reach"));
    button.setAttribute("role", "button");
    button.setAttribute("tabindex", buttons.size === 0 ? "0" : "-1");
    button.dataset.cell = cell.name;
    button.addEventListener("keydown", (event) => onKey(cell.name, event));
    // A screen reader clicks without a pointer.
    button.addEventListener("click", (event) => event.detail === 0 && onPress(cell.name));
    buttons.set(cell.name, button);
  }
  return { buttons, layer: svg("g", { class: "buttons" }, ...buttons.values()) };
}

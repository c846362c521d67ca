// A move's animation. The elements already show its result, so cutting it short loses nothing.

import { pause } from "../dom.js";
import { translation } from "./painter.js";

/** @typedef {import("./painter.js").Painter} Painter */

const SETTLING = 260;
const LONGEST_SOWING = 1800;

/**
 * @param {Element} element
 * @param {Spot[]} spots
 * @returns {number} its duration
 */
function slide(element, spots) {
  let length = 0;
  const reached = spots.map(
    ([x, y], index) => (length += index && Math.hypot(x - spots[index - 1][0], y - spots[index - 1][1])),
  );
  if (length === 0) return 0;
  const duration = spots.length > 2 ? Math.min(1500, 150 + length) : 220;
  const frames = spots.map((spot, index) => ({ transform: translation(spot), offset: reached[index] / length }));
  element.parentNode?.append(element);
  element.animate(frames, { duration, easing: "ease-in-out" });
  return duration;
}

/**
 * @param {Painter} painter
 * @param {Element} layer
 * @param {Map<string, SVGGElement>} contents
 * @param {Change} change
 * @param {Scene} before
 * @param {boolean} isMadeByHand whether the piece has already been carried to its place
 */
export function animateMen(painter, layer, contents, change, before, isMadeByHand) {
  let delay = 0;
  for (const [index, { to, trail }] of change.slides.entries()) {
    const element = contents.get(to);
    const isSeenAlready = isMadeByHand && index === 0 && trail.length <= change.touched.length;
    if (element && !isSeenAlready)
      delay = Math.max(
        delay,
        slide(
          element,
          trail.map((spot) => painter.seen(spot)),
        ),
      );
  }
  const timing = /** @type {const} */ ({ delay, duration: SETTLING, fill: "backwards" });
  /** @type {(cell: string, frames: Keyframe[]) => void} */
  const vanish = (cell, frames) => {
    const element = painter.man(cell, before.men[cell]);
    layer.prepend(element);
    element.children[0].animate(frames, timing).onfinish = () => element.remove();
  };
  Object.keys(change.taken).forEach((cell) => vanish(cell, [{ opacity: 1 }, { opacity: 0, transform: "scale(.6)" }]));
  const [wide, edge] = [{ transform: "scaleX(1)" }, { transform: "scaleX(0)" }];
  for (const cell of change.turned) {
    vanish(cell, [wide, edge, edge]);
    contents.get(cell)?.children[0].animate([edge, edge, wide], timing);
  }
  for (const cell of change.slides.length === 0 && !isMadeByHand ? change.touched : []) {
    contents.get(cell)?.children[0].animate([{ opacity: 0, transform: "scale(1.4)" }, {}], 180);
  }
  return pause(delay + SETTLING);
}

/**
 * Drops the stones one by one, through `draw`, for as long as that returns true.
 * @param {Change} change
 * @param {Scene} before
 * @param {(scene: Scene, pit: string) => boolean} draw
 */
export async function animateSowing({ touched: [origin], sown, emptied }, before, draw) {
  const stones = { ...before.stones, [origin]: 0 };
  for (const pit of sown) {
    stones[pit] += 1;
    if (!draw({ ...before, stones }, pit)) return;
    await pause(Math.min(190, LONGEST_SOWING / sown.length));
  }
  if (emptied.length > 0) await pause(2 * SETTLING);
}

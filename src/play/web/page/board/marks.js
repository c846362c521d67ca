// What is drawn under and over the pieces: the last move, the legal targets, arrows and move values.

import { svg } from "../dom.js";
import { figure } from "./painter.js";

/** @typedef {import("./painter.js").Painter} Painter */
/** @typedef {import("./gesture.js").Gesture} Gesture */

const CROSS = "M-13-13 13 13M13-13-13 13";
/** An arrow stops this far short of the middle of its cell, to leave room for its head. */
const ARROWHEAD = 24;

/**
 * @param {Painter} painter
 * @param {Pick<Shown, "change" | "scene" | "check">} shown
 */
export function lastMove(painter, { change, scene, check }) {
  const alarm = check && painter.on(check, svg("circle", { r: 52, fill: "url(#alarm)" }));
  if (!change) return [alarm];
  /** @param {[string, Man]} entry */
  const ghost = ([cell, man]) =>
    cell in scene.men
      ? painter.tint(cell, "struck")
      : painter.on(
          cell,
          svg("g", { class: "ghost" }, figure(painter.layout, man)),
          svg("path", { class: "cross", d: CROSS }),
        );
  return [
    ...[...new Set(change.touched)].map((cell) => painter.tint(cell, "last")),
    ...change.slides.map(({ trail }) => trail.length > 2 && painter.polyline(trail, "trail")),
    ...Object.entries(change.taken).map(ghost),
    ...change.emptied.map((cell) => painter.tint(cell, "emptied")),
    alarm,
  ];
}

/**
 * @param {Painter} painter
 * @param {Pick<Shown, "change" | "scene" | "check">} shown
 */
export function gainsOfMove(painter, { change }) {
  const gains = Object.entries(change?.stored ?? {}).map(([store, count]) =>
    painter.on(
      store,
      svg(
        "g",
        { class: "badge gain", transform: "translate(0 -96)" },
        svg("circle", { r: 23 }),
        svg("text", {}, `+${count}`),
      ),
    ),
  );
  return [
    ...(change?.turned ?? []).map((cell) => painter.on(cell, svg("circle", { class: "convert", r: 6 }))),
    ...gains,
  ];
}

/**
 * @param {Painter} painter
 * @param {Gesture} gesture
 * @param {Scene} scene
 * @param {string[]} pitfalls the moves that lose at once
 */
export function targets(painter, gesture, scene, pitfalls) {
  const legs = new Map(gesture.next.map((leg) => [leg.cell, leg]));
  const mustCapture = gesture.ways.every((way) => way.legs.some((leg) => leg.takes));
  const mayClone = gesture.depth > 0 && gesture.next.some((leg) => leg.act === "place");
  const fatal = gesture.ways.filter((way) => pitfalls.includes(way.move)).map((way) => way.legs[gesture.depth]);
  /** @type {(cell: string, className: string, r: number) => SVGElement} */
  const circle = (cell, className, r) => painter.on(cell, svg("circle", { class: className, r }));
  /** @param {Leg} leg */
  const mark = ({ act, cell, takes }) => {
    if (act === "pick") return mustCapture && circle(cell, "target ring", 43);
    if (act === "sow") return painter.tint(cell, "target ring slight");
    if (act === "remove") return circle(cell, "target ring hostile", 42);
    if (act === "choose")
      return svg("g", {}, ...(takes ?? []).map((victim) => circle(victim, "target ring hostile", 42)));
    if (act === "promote") return null;
    if (fatal.some((leg) => leg?.cell === cell))
      return painter.on(cell, svg("path", { class: "cross pitfall", d: CROSS }));
    if (act === "go" && mayClone) return circle(cell, "target ring leap", 20);
    return cell in scene.men
      ? circle(cell, "target ring", 44)
      : circle(cell, "target spot", gesture.depth > 0 ? 15 : 11);
  };
  return [
    ...[...legs.values()].map(mark),
    ...[...gesture.shortcuts.keys()].map((cell) => circle(cell, "target ring slight", 13)),
  ];
}

/**
 * An arrow through these spots, which stops short of the last.
 * @param {Painter} painter
 * @param {Spot[]} spots
 */
function arrowAlong(painter, spots) {
  const [toX, toY] = spots[spots.length - 1];
  const shaft = spots.slice(0, spots.findLastIndex(([x, y]) => Math.hypot(toX - x, toY - y) > ARROWHEAD) + 1);
  const [fromX, fromY] = shaft[shaft.length - 1];
  const part = 1 - ARROWHEAD / Math.hypot(toX - fromX, toY - fromY);
  return painter.polyline([...shaft, [fromX + (toX - fromX) * part, fromY + (toY - fromY) * part]], "arrow");
}

/** @type {(painter: Painter, cell: string) => SVGElement} */
function ring(painter, cell) {
  return painter.on(cell, svg("circle", { class: "pointer", r: 41 }));
}

/**
 * An arrow through the cells, or a ring if there is one.
 * @param {Painter} painter
 * @param {string[]} cells
 * @param {string} className
 */
export function shape(painter, cells, className) {
  const known = cells.flatMap((cell) => painter.cells.get(cell) ?? []);
  if (known.length === 0) return null;
  const isArrow = known.some((cell) => cell !== known[0]);
  return svg(
    "g",
    { class: className },
    isArrow
      ? arrowAlong(
          painter,
          known.map(({ at }) => at),
        )
      : ring(painter, known[0].name),
  );
}

/**
 * @param {Painter} painter
 * @param {Way} way
 */
export function arrow(painter, { legs, trail }) {
  const route = legs
    .filter(({ act }) => act === "pick" || act === "go")
    .flatMap(({ cell }) => painter.cells.get(cell) ?? []);
  const spots = trail ?? route.map((cell) => cell.at);
  const ringed = legs.filter(({ act }) => (act === "go" ? spots.length < 2 : act !== "pick" && act !== "promote"));
  return svg(
    "g",
    { class: "advice" },
    spots.length > 1 && arrowAlong(painter, spots),
    ...ringed.map(({ cell }) => ring(painter, cell)),
  );
}

/** @param {MoveValue} solved */
export function distanceOf({ value, plies, margin }) {
  if (value === "draw") return "=";
  if (margin !== null) return margin > 0 ? `+${margin}` : `−${-margin}`;
  return plies !== null ? String(plies) : value === "win" ? "✓" : "✗";
}

/**
 * On each cell that can be touched next, the value of the best move that goes on from there.
 * @param {Painter} painter
 * @param {Gesture} gesture
 * @param {MoveValue[]} values best first
 */
export function badges(painter, gesture, values) {
  /** @type {Map<string, MoveValue>} */
  const best = new Map();
  for (const solved of values.toReversed()) {
    for (const way of gesture.ways.filter((way) => way.move === solved.move)) {
      const leg = way.legs[gesture.depth];
      if (leg && leg.act !== "promote" && painter.cells.has(leg.cell)) best.set(leg.cell, solved);
    }
  }
  // Small boards are drawn larger, and their badges should not be.
  const scale = Math.min(1, 0.35 + painter.layout.size[0] / 1200);
  /** @param {[string, MoveValue]} entry */
  const badge = ([cell, solved]) => {
    const parts = [svg("circle", { r: 20 }), svg("text", {}, distanceOf(solved))];
    return painter.on(
      cell,
      svg("g", { class: `badge ${solved.value}`, transform: `translate(26 -26) scale(${scale})` }, ...parts),
    );
  };
  return [...best].map(badge);
}

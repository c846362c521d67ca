// Turns a layout and a scene into SVG. It knows shapes, and no game.

import { fill, svg } from "../dom.js";

const HEXAGON = "0,-54 46.8,-27 46.8,27 0,54 -46.8,27 -46.8,-27";
const PIT_RADIUS = 45;
const STORE_HEIGHT = 250;
const PEBBLE_COLOURS = 6;
const GOLDEN_ANGLE = 2.39996;

/** @param {Spot} spot */
export function translation([x, y]) {
  return `translate(${x}px, ${y}px)`;
}

/**
 * @param {Layout} layout
 * @param {Man} man
 */
export function figure(layout, [letter, kind]) {
  const className = `man ${layout.colours[letter === "w" ? 0 : 1]}`;
  if (!(kind in layout.lettered)) return svg("use", { href: `#${layout.men}-${kind}`, class: className });
  const initial = svg("text", { class: "initial", y: 14 }, kind.toUpperCase());
  return svg("g", { class: className }, svg("use", { href: "#counter" }), initial);
}

/**
 * A piece on its own, for use among text.
 * @param {Layout} layout
 * @param {Man} man
 */
export function figurine(layout, man) {
  return svg("svg", { class: "figurine", viewBox: "-46 -46 92 92", "aria-hidden": "true" }, figure(layout, man));
}

/**
 * The shape of a cell, round the origin.
 * @param {Cell} cell
 * @param {string} className
 */
export function outline({ shape }, className) {
  switch (shape) {
    case "hexagon":
      return svg("polygon", { class: className, points: HEXAGON });
    case "store":
      return svg("rect", {
        class: className,
        x: -PIT_RADIUS,
        y: -STORE_HEIGHT / 2,
        width: 2 * PIT_RADIUS,
        height: STORE_HEIGHT,
        rx: PIT_RADIUS,
      });
    case "pit":
      return svg("circle", { class: className, r: PIT_RADIUS });
    case "point":
    case "hollow":
      return svg("circle", { class: className, r: 43 });
    default:
      return svg("rect", { class: className, x: -50, y: -50, width: 100, height: 100 });
  }
}

export class Painter {
  /**
   * @param {Layout} layout
   * @param {boolean} isFlipped
   */
  constructor(layout, isFlipped) {
    this.layout = layout;
    this.isFlipped = isFlipped;
    this.cells = new Map(layout.cells.map((cell) => [cell.name, cell]));
  }

  /**
   * Where a spot of the layout is on the screen.
   * @param {Spot} spot
   * @returns {Spot}
   */
  seen([x, y]) {
    return this.isFlipped ? [this.layout.size[0] - x, this.layout.size[1] - y] : [x, y];
  }

  /** @param {string} name */
  spotOf(name) {
    return this.seen(this.cells.get(name)?.at ?? [0, 0]);
  }

  /**
   * @param {string} name
   * @param {import("../dom.js").Child[]} children
   */
  on(name, ...children) {
    const group = svg("g", {}, ...children);
    group.style.transform = translation(this.spotOf(name));
    return group;
  }

  /**
   * The outline of the cell of that name, in its place. A place in a hand has none.
   * @param {string} name
   * @param {string} className
   */
  tint(name, className) {
    const cell = this.cells.get(name);
    return cell && this.on(name, outline(cell, className));
  }

  /**
   * @param {Spot[]} spots of the layout
   * @param {string} className
   */
  polyline(spots, className) {
    return svg("polyline", { class: className, points: spots.map((spot) => this.seen(spot)).join(" ") });
  }

  frame() {
    const { material, cells, size } = this.layout;
    return svg("svg", { class: `board ${material} of-${cells[0].shape}`, viewBox: `0 0 ${size.join(" ")}` });
  }

  /** @param {Cell} cell */
  ground(cell) {
    const { name, shape, zone } = cell;
    const zoneColour = zone === "goal" ? zone : this.layout.colours[zone === "w" ? 0 : 1];
    const marking = zone && outline(cell, `zone ${zoneColour}`);
    if (shape === "point") return this.on(name, marking, svg("circle", { class: "dot", r: 7.5 }));
    if (shape === "hollow") return this.on(name, svg("circle", { class: "cell hollow", r: 30 }));
    return this.on(name, outline(cell, `cell ${shape}`), marking);
  }

  /** @param {Layout["labels"][number]} label */
  label({ at, text, inside }) {
    const [x, y] = this.seen(at);
    return svg("text", inside ? { class: "label inside", x: x - 33, y: y - 35 } : { class: "label", x, y }, text);
  }

  /** The empty board. */
  surface() {
    const { size, field, cells, strokes, labels } = this.layout;
    const slab = { width: size[0], height: size[1], rx: cells[0].shape === "pit" ? 64 : size[0] / 50 };
    const inlay = field && { x: field[0][0], y: field[0][1], width: field[1][0], height: field[1][1] };
    return svg(
      "g",
      { "aria-hidden": "true" },
      svg("rect", { class: "slab", ...slab }),
      inlay && svg("rect", { class: "field", ...inlay }),
      ...strokes.map(({ through, tone }) => this.polyline(through, `stroke ${tone}`)),
      ...cells.map((cell) => this.ground(cell)),
      svg("rect", { class: "grain", ...slab }),
      svg("rect", { class: "light-fall", ...slab }),
      ...labels.filter(({ inside }) => !inside).map((label) => this.label(label)),
    );
  }

  /** The squares' numbers, which lie over the pieces. */
  numbers() {
    const labels = this.layout.labels.filter(({ inside }) => inside);
    return svg("g", { "aria-hidden": "true" }, ...labels.map((label) => this.label(label)));
  }

  /**
   * @param {string} name
   * @param {Man} man
   */
  man(name, man) {
    return this.on(name, figure(this.layout, man));
  }

  /**
   * The stones of a pit or a store, in a spiral, with their number.
   * @param {string} name
   * @param {number} count
   */
  heap(name, count) {
    const isStore = this.cells.get(name)?.shape === "store";
    const seed = [...name].reduce((sum, letter) => 7 * sum + letter.charCodeAt(0), 0);
    const stretch = isStore ? Math.min(3.1, 1 + count / 10) : 1;
    const spacing = Math.min(12.5 / Math.sqrt(stretch), 32 / Math.sqrt(count));
    const pebbles = Array.from({ length: count }, (_, index) => {
      const [angle, radius] = [seed + index * GOLDEN_ANGLE, count === 1 ? 0 : spacing * Math.sqrt(index + 0.45)];
      const [x, y] = [radius * Math.cos(angle), radius * Math.sin(angle) * stretch];
      return svg("use", { href: "#pebble", class: `pebble-${(seed + index) % PEBBLE_COLOURS}`, x, y });
    });
    const [across, down] = this.spotOf(name);
    const storeEnd = (across < this.layout.size[0] / 2 ? -1 : 1) * (STORE_HEIGHT / 2 + 22);
    const y = isStore ? storeEnd : (down < this.layout.size[1] / 2 ? 1 : -1) * (PIT_RADIUS + 17);
    return this.on(name, ...pebbles, svg("text", { class: isStore ? "count total" : "count", y }, String(count)));
  }

  /**
   * What stands on each cell.
   * @param {Scene} scene
   */
  contents({ men, stones }) {
    return new Map([
      ...Object.entries(men).map(([name, man]) => /** @type {const} */ ([name, this.man(name, man)])),
      ...Object.entries(stones).map(([name, count]) => /** @type {const} */ ([name, this.heap(name, count)])),
    ]);
  }

  /**
   * @param {Scene} scene
   * @param {import("../dom.js").Child[]} under marks below the pieces
   */
  picture(scene, under = []) {
    const picture = this.frame();
    picture.setAttribute("aria-hidden", "true");
    return fill(picture, this.surface(), ...under, ...this.contents(scene).values(), this.numbers());
  }
}

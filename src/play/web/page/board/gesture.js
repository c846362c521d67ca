// A move in the making: the legs made so far, and the legal ways that begin with them.

/**
 * @param {Leg | undefined} leg
 * @param {string} cell
 */
function answersTo(leg, cell) {
  return leg?.act === "choose" ? Boolean(leg.takes?.includes(cell)) : leg?.act !== "promote" && leg?.cell === cell;
}

export class Gesture {
  /**
   * @param {Way[]} ways
   * @param {number} depth how many legs of each are made
   */
  constructor(ways, depth = 0) {
    this.ways = ways;
    this.depth = depth;
  }

  get made() {
    return this.ways[0]?.legs.slice(0, this.depth) ?? [];
  }

  /** The legs that may come next. */
  get next() {
    return this.ways.flatMap((way) => way.legs.slice(this.depth, this.depth + 1));
  }

  /** The way that ends here, if the player may stop. Before the first leg it is the pass. */
  get ending() {
    return this.ways.find((way) => way.legs.length === this.depth);
  }

  /** The cell of the piece that is being moved. */
  get carried() {
    return this.made.findLast((leg) => leg.act === "pick" || leg.act === "go")?.cell;
  }

  /** The cells further on at which just one move ends, each with its way. */
  get shortcuts() {
    /** @type {Map<string, Way | null>} */
    const ends = new Map();
    for (const way of this.depth > 0 ? this.ways : []) {
      const rest = way.legs.slice(this.depth);
      const end = rest.at(-1)?.cell;
      if (!end || end === this.carried || rest.some((leg) => leg.act !== "go")) continue;
      const known = ends.get(end);
      ends.set(end, known === undefined ? way : known?.move === way.move ? known : null);
    }
    this.next.forEach((leg) => ends.delete(leg.cell));
    return new Map([...ends].flatMap(([cell, way]) => (way ? [[cell, way]] : [])));
  }

  /**
   * The gesture after a next leg that `fits`; null if none does.
   * @param {(leg: Leg | undefined) => boolean} fits
   * @returns {Gesture | null}
   */
  along(fits) {
    const onward = new Gesture(
      this.ways.filter((way) => fits(way.legs[this.depth])),
      this.depth + 1,
    );
    if (onward.ways.length === 0) return null;
    const [first, ...others] = onward.next;
    const isOnlyChoice = first?.act === "choose" && !onward.ending && others.every((leg) => leg.cell === first.cell);
    return isOnlyChoice ? onward.along(() => true) : onward;
  }

  /** @param {string} cell */
  touching(cell) {
    return this.along((leg) => answersTo(leg, cell));
  }

  /**
   * The board as the legs so far leave it, and the cells whose pieces they take.
   * @param {Scene} scene
   * @param {Man} newcomer what a placement puts down
   */
  preview(scene, newcomer) {
    const [men, doomed] = [{ ...scene.men }, new Set()];
    let from = "";
    for (const { act, cell, takes } of this.made) {
      takes?.forEach((victim) => doomed.add(victim));
      if (act === "remove") doomed.add(cell);
      if (act === "go" || act === "place") {
        const man = act === "go" ? (men[from] ?? from.replace("@", "")) : newcomer;
        if (act === "go") delete men[from];
        men[cell] = man;
        doomed.delete(cell);
      }
      if (act === "pick" || act === "go") from = cell;
    }
    return { scene: { ...scene, men }, doomed };
  }
}

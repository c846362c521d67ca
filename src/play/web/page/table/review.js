// A whole game's review: its graph, its mistakes, and trying each of them again.

import { ask } from "../api.js";
import { button, fill, html, svg } from "../dom.js";
import { playerName } from "../games/session.js";
import { mainLine, recordOf } from "../games/tree.js";
import { capitalised, language, notation, say } from "../words.js";

const [WIDTH, HEIGHT] = [320, 90];
const SEVERITY = ["?!", "?", "??"];

export class Review {
  element = html("div", { class: "review" });
  /** The mistake that is being tried again. @type {ReviewedPly | null} */
  retried = null;

  /** @param {import("./table.js").Table} table */
  constructor(table) {
    this.table = table;
  }

  /** What is known of the game as it stands, from its last position back. */
  get plies() {
    const { session } = this.table;
    const key = [language(), notation(), ...recordOf(session.tree, mainLine(session.tree)).moves].join(" ");
    if (session.review?.key !== key) session.review = { key, plies: [] };
    return session.review.plies;
  }

  /** @param {number[]} main */
  graph(main) {
    const { card, session } = this.table;
    /** @type {(reviewed: {ply: number, share: number}) => Spot} */
    const spot = ({ ply, share }) => [(WIDTH * ply) / main.length, HEIGHT * (1 - share)];
    const spots = this.plies.map(spot);
    const area = [[WIDTH, HEIGHT], ...spots, [spots.at(-1)?.[0] ?? WIDTH, HEIGHT]];
    const dots = this.plies.flatMap(({ lapse }, index) => {
      const [cx, cy] = spots[index - 1] ?? spots[index];
      return lapse ? [svg("circle", { class: `lapse-${SEVERITY.indexOf(lapse.symbol)}`, cx, cy, r: 3.5 })] : [];
    });
    const [x] = spot({ ply: Math.min(session.line.length, main.length), share: 0 });
    const graph = svg(
      "svg",
      {
        class: "graph",
        viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
        role: "img",
        "aria-label": say("graph", playerName(card, session, 0)),
      },
      svg("rect", { class: card.layout.colours[1], width: WIDTH, height: HEIGHT }),
      svg("polygon", { class: card.layout.colours[0], points: area.join(" ") }),
      svg("path", { class: "level", d: `M0 ${HEIGHT / 2}H${WIDTH}` }),
      svg("path", { class: "cursor", d: `M${x} 0V${HEIGHT}` }),
      ...dots,
    );
    graph.addEventListener("click", ({ clientX }) => {
      const { left, width } = graph.getBoundingClientRect();
      this.table.goTo(main.slice(0, Math.round((main.length * (clientX - left)) / width)));
    });
    return graph;
  }

  /**
   * @param {ReviewedPly} reviewed
   * @param {number[]} main
   */
  row(reviewed, main) {
    const { ply, lapse } = reviewed;
    const played = this.table.standing?.moves[main[ply]];
    if (!lapse || !played) return null;
    const text = `${played.number}${played.side === 0 ? "." : "…"} ${played.text}${lapse.symbol}`;
    const show = () => this.table.goTo(main.slice(0, ply + 1));
    return html(
      "li",
      {},
      button(
        { onclick: show },
        html("b", { class: `lapse-${SEVERITY.indexOf(lapse.symbol)}` }, text),
        html("small", {}, capitalised(lapse.name), this.retried?.ply !== ply && `. ${say("better", lapse.text)}`),
      ),
      button({ name: "tryAgain", onclick: () => this.tryAgain(reviewed) }, say("retry")),
    );
  }

  draw() {
    const main = mainLine(this.table.session.tree);
    const rows = this.plies.toReversed().flatMap((reviewed) => this.row(reviewed, main) ?? []);
    const isDone = this.plies.length > main.length;
    this.element.classList.toggle("done", isDone);
    fill(
      this.element,
      this.graph(main),
      !isDone && html("h3", {}, say("reviewProgress", this.plies.length, main.length + 1)),
      isDone && rows.length === 0 && html("h3", {}, say("noMistakes")),
      html("ul", {}, ...rows),
    );
  }

  /** @param {AbortSignal} signal */
  async run(signal) {
    const { session, referee } = this.table;
    const main = mainLine(session.tree);
    if (referee.isStrict || main.length === 0)
      return fill(this.element, html("h3", {}, say(main.length > 0 ? "reviewWaits" : "noMoves")));
    for (this.draw(); this.plies.length <= main.length; this.draw()) {
      const last = this.plies.at(-1);
      const record = recordOf(session.tree, main.slice(0, last?.ply));
      const { plies } = await ask("review", { record, known: last?.assessment, notation: notation() }, signal);
      this.plies.push(...plies);
      this.table.keep();
    }
  }

  /**
   * @param {ReviewedPly} reviewed
   * @param {boolean} isAnswered whether to show the better move
   */
  async tryAgain(reviewed, isAnswered = false) {
    const { table } = this;
    const main = mainLine(table.session.tree);
    const played = table.standing?.moves[main[reviewed.ply]].text ?? "";
    const text = isAnswered ? say("better", reviewed.lapse?.text ?? "") : say("findBetter", played);
    const answer = { name: "showAnswer", act: () => this.tryAgain(reviewed, true) };
    table.session.line = main.slice(0, reviewed.ply);
    this.retried = reviewed;
    table.refresh({
      notice: { text, choices: isAnswered ? [] : [answer] },
      advice: isAnswered ? reviewed.lapse?.better : undefined,
    });
  }

  /**
   * Says whether the move on the board is better than the mistake that is being tried again.
   * @param {AbortSignal} signal
   */
  async judge(signal) {
    const { table, retried } = this;
    if (!retried || table.session.line.length !== retried.ply + 1) return;
    const { tree, line } = table.session;
    const { plies } = await ask("review", { record: table.seen, first: retried.ply }, signal);
    const isGood =
      table.node.move === retried.lapse?.better ||
      (line[retried.ply] !== mainLine(tree)[retried.ply] && !plies.at(-1)?.lapse);
    const choices = [
      { name: "retry", act: () => this.tryAgain(retried), isPrimary: true },
      { name: "showAnswer", act: () => this.tryAgain(retried, true) },
    ];
    if (isGood) this.retried = null;
    table.tell(isGood ? { text: say("muchBetter") } : { text: say("noBetter"), isBad: true, choices });
  }
}

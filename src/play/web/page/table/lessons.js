// The rules, each on a small board.

import { ask } from "../api.js";
import { arrow, gainsOfMove, lastMove, shape } from "../board/marks.js";
import { Painter } from "../board/painter.js";
import { fill, html } from "../dom.js";
import { sizesOf } from "../screens/gallery.js";
import { notation, say } from "../words.js";

/**
 * The position before a move, and the one after it.
 * @param {Painter} painter
 * @param {NonNullable<Lesson["legal"]>} example
 * @param {string} rule
 */
function legalFigure(painter, { scene, way, after, sentences }, rule) {
  const [first, second] = [painter.picture(scene), painter.picture(after.scene, lastMove(painter, after))];
  first.append(arrow(painter, way));
  second.append(...gainsOfMove(painter, after));
  return html("figure", {}, first, second, html("figcaption", {}, sentences.filter((text) => text !== rule).join(" ")));
}

/**
 * @param {Painter} painter
 * @param {NonNullable<Lesson["illegal"]>} example
 */
function illegalFigure(painter, { scene, cells, sentences }) {
  const picture = painter.picture(scene);
  picture.append(shape(painter, cells, "forbidden") ?? "");
  return html(
    "figure",
    { class: "illegal" },
    picture,
    html("figcaption", {}, html("b", {}, `${say("notAllowed")}. `), ...sentences),
  );
}

export class Lessons {
  list = html("ol", { class: "lessons" });

  /** @param {Card} card */
  constructor(card) {
    this.card = card;
    this.element = html("div", { class: "prose" }, html("p", {}, card.summary), this.list, sizesOf(card));
  }

  /** @param {AbortSignal} signal */
  async draw(signal) {
    if (this.list.hasChildNodes()) return;
    const { layout, rules } = await ask("rules", { game: this.card.id, notation: notation() }, signal);
    const painter = new Painter(layout, false);
    this.list.classList.toggle("wide", layout.size[0] > 1.5 * layout.size[1]);
    /** @param {Lesson} lesson */
    const item = ({ text, legal, illegal }) =>
      html(
        "li",
        {},
        html("p", {}, text),
        legal && legalFigure(painter, legal, text),
        illegal && illegalFigure(painter, illegal),
      );
    fill(this.list, ...rules.map(item));
  }
}

// The first screen: a card for each game.

import { Painter } from "../board/painter.js";
import { html } from "../dom.js";
import { say } from "../words.js";

/** @param {Card} card */
function rulesOf(card) {
  return html("ul", { class: "rules" }, ...card.rules.map((rule) => html("li", {}, rule)));
}

/** @param {Card} card */
export function sizesOf(card) {
  const others = card.sizes.filter(({ id }) => id !== card.id);
  const links = others.map(({ id, name }) => html("a", { href: `#/${id}` }, name));
  return others.length > 0 && html("p", { class: "sizes" }, ...links);
}

/** @param {Card} card */
function tile(card) {
  const picture = html("div", { class: "picture" }, new Painter(card.layout, false).picture(card.scene));
  const sizes = sizesOf(card);
  return html(
    "li",
    { class: "card" },
    html(
      "a",
      { href: `#/${card.id}`, "data-game": card.id },
      picture,
      html("h3", {}, card.name),
      html("p", {}, card.summary),
    ),
    html("details", {}, html("summary", {}, say(sizes ? "rulesAndSizes" : "rules")), rulesOf(card), sizes),
  );
}

/** @param {Card[]} cards */
export function gallery(cards) {
  const [chess, ...variants] = cards.filter((card) => card.isChess);
  // Mangala is the best known of the rest, and the one game that is played in sets.
  const games = cards.filter((card) => !card.isChess).sort((a, b) => b.sets - a.sets);
  /** @type {(title: string, cards: Card[]) => HTMLElement} */
  const shelf = (title, cards) =>
    html("section", {}, html("h2", {}, title), html("ul", { class: "cards" }, ...cards.map(tile)));
  return html(
    "div",
    { class: "gallery" },
    html("h1", {}, say("welcome")),
    html("p", { class: "lead" }, say("invitation")),
    shelf(say("boardGames"), [chess, ...games]),
    shelf(say("variants"), variants),
  );
}

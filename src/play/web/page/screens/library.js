// The list of kept games.

import { ask, attempt } from "../api.js";
import { button, fill, html } from "../dom.js";
import { download } from "../games/files.js";
import { addressOf, allGames, deleteGame, findGame, keepGame } from "../games/library.js";
import { gameName } from "../games/session.js";
import { mainLine } from "../games/tree.js";
import { language, say } from "../words.js";

/** @typedef {import("../games/session.js").Session} Session */

/**
 * @param {Card} card
 * @param {Session} session
 * @param {(text: string) => void} onFailure
 */
function row(card, session, onFailure) {
  // Another tab may have played on since the list was drawn.
  const current = () => findGame(session.id) ?? session;
  const name = html("input", { name: "name", value: gameName(card, session), "aria-label": say("name") });
  name.addEventListener(
    "change",
    () => keepGame({ ...current(), name: name.value.trim() }) || onFailure(say("notKept")),
  );
  const when = new Date(session.changed).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });
  const facts = [card.name, `${say("moves")}: ${mainLine(session.tree).length}`, session.score, when];
  const actions = html("div", { class: "choices" });
  const item = html("li", {}, html("div", {}, name, html("small", {}, facts.filter(Boolean).join(" · "))), actions);
  const remove = () => {
    deleteGame(session.id);
    item.remove();
  };
  const askFirst = () => {
    const cancel = button({ name: "cancel", onclick: offer }, say("cancel"));
    fill(actions, button({ name: "confirm", class: "error", onclick: remove }, say("reallyDelete")), cancel);
    cancel.focus();
  };
  const offer = () =>
    fill(
      actions,
      button({ name: "open", class: "primary", onclick: () => location.assign(addressOf(session)) }, say("open")),
      button({ name: "download", onclick: () => attempt(() => download(card, current()), onFailure) }, say("download")),
      button({ name: "delete", onclick: askFirst }, say("delete")),
    );
  offer();
  return item;
}

/**
 * The cards of these games, by their ids.
 * @param {string[]} games
 * @param {AbortSignal} signal
 */
export async function cardsOf(games, signal) {
  /** @type {Map<string, Card>} */
  const cards = new Map();
  for (const game of new Set(games)) cards.set(game, await ask("card", { game }, signal));
  return (/** @type {string} */ game) => /** @type {Card} */ (cards.get(game));
}

/** @param {AbortSignal} signal */
export async function libraryScreen(signal) {
  const games = allGames();
  const cardOf = await cardsOf(
    games.map(({ tree }) => tree.game),
    signal,
  );
  const error = html("p", { class: "error", role: "alert" });
  const rows = games.map((session) => row(cardOf(session.tree.game), session, (text) => fill(error, text)));
  return html(
    "div",
    { class: "library" },
    html("p", { class: "lead" }, say(rows.length > 0 ? "libraryLead" : "noGames")),
    error,
    html("ul", {}, ...rows),
  );
}

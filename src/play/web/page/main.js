// The page's frame: the language, and which screen the address names.

import { ask, complaint } from "./api.js";
import { button, fill, html } from "./dom.js";
import { gallery } from "./gallery.js";
import { Table } from "./table/table.js";
import { chooseLanguage, language, say } from "./words.js";

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const place = /** @type {HTMLElement} */ (document.getElementById("place"));
const languages = [...document.querySelectorAll(".languages button")];

/** Aborted when the screen is left. */
let visit = new AbortController();

/** @param {AbortSignal} signal */
async function open(signal) {
  const [, id, query] = /^#\/([^?]*)\??(.*)$/.exec(location.hash) ?? [];
  if (!id) {
    fill(main, gallery(await ask("games", {}, signal)));
    return null;
  }
  const card = await ask("card", { game: id }, signal);
  const table = new Table(card, new URLSearchParams(query), signal);
  fill(main, table.element);
  return card.name;
}

async function route() {
  visit.abort();
  visit = new AbortController();
  document.documentElement.lang = language();
  languages.forEach((choice) => choice.setAttribute("aria-pressed", String(choice.matches(`[lang=${language()}]`))));
  try {
    const name = await open(visit.signal);
    document.title = name ? `${name} · zeka` : "zeka";
    fill(place, name && html("a", { href: "#/" }, say("allGames")), name && html("h1", {}, name));
  } catch (error) {
    const text = complaint(error);
    if (text === null) return;
    const ways = [button({ onclick: route }, say("retry")), " ", html("a", { href: "#/" }, say("allGames"))];
    fill(place);
    fill(main, html("section", { class: "failure" }, html("p", { role: "alert" }, text), ...ways));
  }
}

for (const choice of languages) {
  choice.addEventListener("click", () => {
    chooseLanguage(choice.matches("[lang=tr]") ? "tr" : "en");
    route();
  });
}
addEventListener("hashchange", () => route().then(() => scrollTo(0, 0)));

const art = await (await fetch("board/art.svg")).text();
document.body.append(new DOMParser().parseFromString(art, "image/svg+xml").documentElement);
route();

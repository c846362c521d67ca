// The page's frame: the language, the sound, and which screen the address names.

import { ask, attempt } from "./api.js";
import { button, fill, html, icon } from "./dom.js";
import { migrate } from "./games/migration.js";
import { Editor } from "./screens/editor.js";
import { gallery } from "./screens/gallery.js";
import { libraryScreen } from "./screens/library.js";
import { worksheet } from "./screens/worksheet.js";
import { isAudible, toggleSound } from "./sound.js";
import { Table } from "./table/table.js";
import { chooseLanguage, language, say } from "./words.js";

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const place = /** @type {HTMLElement} */ (document.getElementById("place"));
const tools = /** @type {HTMLElement} */ (document.getElementById("tools"));
const languages = [...document.querySelectorAll(".languages button")];

/** Aborted when the screen is left. */
let visit = new AbortController();

/**
 * The screen that the address names, and its title.
 * @param {AbortSignal} signal
 * @returns {Promise<[Element, string | null]>}
 */
async function open(signal) {
  const [, id, text] = /^#\/([^?]*)\??(.*)$/.exec(location.hash) ?? [];
  if (!id) return [gallery(await ask("games", {}, signal)), null];
  if (id === "library") return [await libraryScreen(signal), say("library")];
  if (id === "worksheet") return [await worksheet(signal), say("worksheet")];
  const card = await ask("card", { game: id }, signal);
  const query = new URLSearchParams(text);
  const screen = query.has("edit") ? await Editor.open(card, signal) : new Table(card, query, signal);
  return [screen.element, card.name];
}

function drawFrame() {
  document.documentElement.lang = language();
  languages.forEach((choice) => choice.setAttribute("aria-pressed", String(choice.matches(`[lang=${language()}]`))));
  const links = /** @type {const} */ (["library", "worksheet"]).map((name) =>
    html(
      "a",
      { href: `#/${name}`, title: say(name), "aria-label": say(name) },
      icon(name),
      html("span", {}, say(name)),
    ),
  );
  const sound = button({ name: "sound", title: say("sound"), "aria-label": say("sound") });
  const drawSound = () =>
    fill(sound, icon(isAudible() ? "sound" : "silence")).setAttribute("aria-pressed", String(isAudible()));
  sound.addEventListener("click", toggleSound);
  sound.addEventListener("click", drawSound);
  drawSound();
  fill(tools, ...links, sound);
}

function route() {
  visit.abort();
  visit = new AbortController();
  drawFrame();
  const show = async () => {
    const [screen, name] = await open(visit.signal);
    fill(main, screen);
    document.title = name ? `${name} · zeka` : "zeka";
    fill(place, name && html("a", { href: "#/" }, say("allGames")), name && html("h1", {}, name));
  };
  return attempt(show, (text) => {
    const ways = [button({ onclick: route }, say("retry")), " ", html("a", { href: "#/" }, say("allGames"))];
    fill(place);
    fill(main, html("section", { class: "failure" }, html("p", { role: "alert" }, text), ...ways));
  });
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
migrate();
route();

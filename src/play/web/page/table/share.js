// Taking a position or a game out of the page, and bringing one in.

import { ask, complaint } from "../api.js";
import { button, fill, html } from "../dom.js";
import { say } from "../words.js";
import { playerName } from "./session.js";
import { notation } from "./sheet.js";

/**
 * The address that opens a record.
 * @param {GameRecord} record
 */
export function linkTo({ game, fen, moves }) {
  const query = new URLSearchParams({ ...(fen && { fen }), moves: moves.join(" ") });
  return new URL(`#/${game}?${query}`, location.href).href;
}

/**
 * The record that an address carries, if any.
 * @param {string} game
 * @param {URLSearchParams} query
 * @returns {GameRecord | null}
 */
export function linkedRecord(game, query) {
  if (!query.has("fen") && !query.has("moves")) return null;
  return { game, fen: query.get("fen"), moves: query.get("moves")?.match(/\S+/g) ?? [], school: false, stop: null };
}

export class Share {
  fen = html("input", { name: "fen", readonly: true, "aria-label": "FEN" });
  link = html("input", { name: "link", readonly: true, "aria-label": say("link") });
  text = html("textarea", { name: "game", readonly: true, rows: 2, "aria-label": say("game") });
  source = html("textarea", {
    name: "source",
    rows: 3,
    spellcheck: "false",
    placeholder: say("pasteHere"),
    "aria-label": say("pasteHere"),
  });
  error = html("p", { class: "error", role: "alert" });

  /**
   * @param {Card} card
   * @param {(record: GameRecord, warnings: string[]) => void} onLoad
   * @param {AbortSignal} visit
   */
  constructor(card, onLoad, visit) {
    this.card = card;
    const load = async () => {
      try {
        const { record, warnings } = await ask("load", { game: card.id, text: this.source.value }, visit);
        fill(this.error);
        this.source.value = "";
        onLoad(record, warnings);
      } catch (error) {
        const reason = complaint(error);
        fill(this.error, reason && `${say("cannotLoad")}: ${reason}`);
      }
    };
    const file = html("input", { type: "file", hidden: true });
    file.addEventListener("change", async () => {
      const bytes = await file.files?.[0]?.arrayBuffer();
      if (!bytes) return;
      this.source.value = decode(bytes);
      file.value = "";
      load();
    });
    this.element = html(
      "div",
      { class: "share" },
      this.copyable("FEN", this.fen),
      this.copyable(say("link"), this.link),
      this.copyable(say("game"), this.text),
      html("h3", {}, say("loadTitle")),
      this.source,
      html(
        "footer",
        {},
        file,
        button({ onclick: () => file.click() }, say("openFile")),
        button({ class: "primary", name: "load", onclick: load }, say("load")),
      ),
      this.error,
    );
  }

  /**
   * @param {string} title
   * @param {HTMLInputElement | HTMLTextAreaElement} field
   */
  copyable(title, field) {
    const copy = button({}, say("copy"));
    copy.addEventListener("click", async () => {
      // Where the clipboard is closed to the page, the text at least stands selected.
      field.select();
      const isCopied = await navigator.clipboard?.writeText(field.value).then(
        () => true,
        () => false,
      );
      if (!isCopied) return;
      copy.textContent = say("copied");
      setTimeout(() => (copy.textContent = say("copy")), 1500);
    });
    return html("div", { class: "copyable" }, html("h3", {}, title), field, copy);
  }

  /**
   * @param {import("./session.js").Session} session
   * @param {GameRecord} seen the record up to the position on the board
   * @param {Shown} shown
   * @param {AbortSignal} signal
   */
  async draw(session, seen, shown, signal) {
    this.fen.value = shown.fen;
    this.link.value = linkTo(seen);
    const names = /** @type {const} */ ([0, 1]).map((side) => playerName(this.card, session, side));
    this.text.value = (await ask("write", { record: session.record, names, notation: notation() }, signal)).text;
  }
}

/**
 * A file's text, in the encodings that scoresheets come in.
 * @param {ArrayBuffer} bytes
 */
function decode(bytes) {
  const mark = new Uint8Array(bytes.slice(0, 2)).join();
  const encoding = mark === "255,254" ? "utf-16le" : mark === "254,255" ? "utf-16be" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1254").decode(bytes);
  }
}

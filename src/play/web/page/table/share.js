// Taking a position or a game out of the page, and bringing one in.

import { attempt } from "../api.js";
import { button, field, fill, html } from "../dom.js";
import { download, loadGames, textOf } from "../games/files.js";
import { hashIn, linkTo } from "../games/links.js";
import { playerName, playerTag } from "../games/session.js";
import { setTag, tagOf } from "../games/tree.js";
import { diagramButtons } from "../screens/worksheet.js";
import { say } from "../words.js";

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
  tags = html("div", { class: "pair" });

  /** @param {import("./table.js").Table} table */
  constructor(table) {
    const { card } = table;
    this.table = table;
    const file = html("input", { type: "file", hidden: true });
    file.addEventListener("change", async () => {
      if (file.files?.[0]) await this.load(file.files[0]);
      file.value = "";
    });
    const diagram = () =>
      table.shown && {
        game: card.id,
        scene: table.shown.scene,
        turn: table.shown.turn,
        isFlipped: table.session.isFlipped,
      };
    this.element = html(
      "div",
      { class: "share" },
      html("h3", {}, say("loadTitle")),
      this.source,
      html(
        "footer",
        {},
        file,
        button({ onclick: () => file.click() }, say("openFile")),
        button({ class: "primary", name: "load", onclick: () => this.load(this.source.value) }, say("load")),
      ),
      this.error,
      this.tags,
      this.copyable(
        say("game"),
        this.text,
        button({ name: "download", onclick: () => table.aside(() => download(card, table.session)) }, say("download")),
      ),
      this.copyable("FEN", this.fen),
      this.copyable(say("link"), this.link),
      diagramButtons(card, diagram),
    );
  }

  /** @param {string | File} source */
  async load(source) {
    const { table } = this;
    const hash = typeof source === "string" && hashIn(source);
    if (hash) return location.assign(hash);
    const task = async () => {
      const { session, notes } = await loadGames(table.card.id, source, table.visit);
      fill(this.error);
      this.source.value = "";
      table.open(session, notes.length > 0 ? { text: notes.join(" "), isBad: true } : null);
    };
    await attempt(task, (reason) => fill(this.error, `${say("cannotLoad")}: ${reason}`));
  }

  /**
   * @param {string} title
   * @param {HTMLInputElement | HTMLTextAreaElement} field
   * @param {HTMLElement} [beside]
   */
  copyable(title, field, beside) {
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
    return html("div", { class: "copyable" }, html("h3", {}, title), field, html("div", {}, copy, beside));
  }

  drawTags() {
    const { card, session } = this.table;
    /** @type {(name: string, label: string, placeholder: string) => HTMLElement} */
    const tagField = (name, label, placeholder) => {
      const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => {
        setTag(session.tree, name, target.value.trim());
        this.table.changed(session.line);
      };
      return field({ name, value: tagOf(session.tree, name) ?? "", placeholder, onchange }, label);
    };
    const players = /** @type {const} */ ([0, 1]).map((side) =>
      tagField(playerTag(card, side), say(card.layout.colours[side]), playerName(card, session, side)),
    );
    if (!this.tags.contains(document.activeElement)) fill(this.tags, ...players, tagField("Event", say("event"), ""));
  }

  /**
   * @param {Shown} shown
   * @param {AbortSignal} signal
   */
  async draw(shown, signal) {
    this.fen.value = shown.fen;
    this.link.value = linkTo(this.table.seen);
    this.drawTags();
    this.text.value = await textOf(this.table.card, this.table.session, signal);
  }
}

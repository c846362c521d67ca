// Why a position has no proved value, and the button that builds the tables for one.

import { ask, attempt } from "../api.js";
import { button, fill, html } from "../dom.js";
import { capitalised, say } from "../words.js";

const POLL = 400;

export class Tables {
  element = html("div", { class: "tables" });
  /** Set while they are being built. @type {AbortController | null} */
  work = null;

  /** @param {import("./table.js").Table} table */
  constructor(table) {
    this.table = table;
    table.visit.addEventListener("abort", () => this.work?.abort());
  }

  /**
   * @param {string | null} outlook
   * @param {boolean} canBuild
   */
  offer(outlook, canBuild) {
    if (this.work) return;
    const start = button({ name: "build", class: "primary", onclick: () => this.build() }, say("build"));
    fill(this.element, outlook && html("p", {}, outlook), canBuild && start);
  }

  /** It goes on while the game is looked through, and ends when the screen is left. */
  async build() {
    const work = (this.work = new AbortController());
    const bar = html("progress", { value: 0, "aria-label": say("building") });
    fill(
      this.element,
      html("p", {}, say("building")),
      bar,
      button({ name: "stop", onclick: () => work.abort() }, say("stop")),
    );
    const follow = async () => (bar.value = (await ask("progress", {}, work.signal)).share ?? bar.value);
    const timer = setInterval(() => attempt(follow, () => {}), POLL);
    let failure = "";
    await attempt(
      () => ask("build", { record: this.table.seen }, work.signal),
      (text) => (failure = text),
    );
    clearInterval(timer);
    this.work = null;
    if (failure) this.offer(capitalised(failure), true);
    else if (!this.table.visit.aborted) this.table.refresh();
  }
}

// Setting a position up by placing pieces. The engine makes its FEN, and says what is wrong with it.

import { ask, attempt } from "../api.js";
import { cellAt, cellButtons, spotUnder } from "../board/controls.js";
import { figurine, Painter } from "../board/painter.js";
import { button, fill, html, icon, segments, svg, tickBox } from "../dom.js";
import { addressOf, keepGame } from "../games/library.js";
import { newSession, USUAL_TERMS } from "../games/session.js";
import { fits, own } from "../storage.js";
import { openSetup, usualTerms } from "../table/setup.js";
import { capitalised, cellName, manName, say } from "../words.js";
import { diagramButtons } from "./worksheet.js";

/** @typedef {{scene: Scene, turn: Side, switches: boolean[], isFlipped: boolean}} Draft */

/** No game has more in a hand or a pit. */
const MOST = 64;

/**
 * Opens the editor on a position.
 * @param {Card} card
 * @param {Draft} draft
 */
export function edit(card, draft) {
  own.keep(`draft.${card.id}`, draft);
  location.assign(`#/${card.id}?edit`);
}

export class Editor {
  stage = html("div", { class: "stage" });
  men = svg("g", { "aria-hidden": "true" });
  /** @type {Map<string, SVGGElement>} */
  buttons = new Map();
  palette = html("div", { class: "palette" });
  settings = html("div", { class: "settings" });
  fault = html("p", { class: "error", role: "alert" });
  fen = html("input", { name: "fen", readonly: true, "aria-label": "FEN" });
  work = new AbortController();

  /** @type {(card: Card, signal: AbortSignal) => Promise<Editor>} */
  static async open(card, signal) {
    const { scene, turn, switches } = await ask("show", { record: { game: card.id } }, signal);
    return new Editor(card, { scene, turn, switches, isFlipped: false });
  }

  /**
   * @param {Card} card
   * @param {Draft} start
   */
  constructor(card, start) {
    const kept = own.recall(`draft.${card.id}`);
    this.card = card;
    /** @type {Draft} */
    this.draft = fits(kept, { ...start, scene: { men: {}, stones: {} } }) ? kept : structuredClone(start);
    this.painter = new Painter(card.layout, false);
    this.kinds = ["w", "b"].map((side) => [...card.kinds].map((kind) => side + kind));
    /** A man, `eraser`, or for stones `new` and `less`. */
    this.tool = this.kinds[0][0] ?? "new";
    /** @type {(name: import("../words.js").Key, change: () => Partial<Draft>) => HTMLElement} */
    const reset = (name, change) => button({ name, onclick: () => this.replace(change()) }, say(name));
    const stones = Object.fromEntries(Object.keys(start.scene.stones).map((pit) => [pit, 0]));
    /** @type {Partial<Draft>} */
    const empty = { scene: { men: {}, stones, hands: start.scene.hands && [[], []], tally: [0, 0] }, switches: [] };
    this.starts = [
      button({ name: "play", class: "primary", onclick: () => this.play() }, say("play")),
      button(
        { name: "study", onclick: () => this.begin({ ...USUAL_TERMS, opponent: "friend" }, "study") },
        say("study"),
      ),
    ];
    const panel = html(
      "aside",
      { class: "panel" },
      html("h2", {}, say("editor")),
      this.palette,
      html(
        "div",
        { class: "choices" },
        reset("startPosition", () => structuredClone(start)),
        reset("clear", () => structuredClone(empty)),
        reset("flip", () => ({ isFlipped: !this.draft.isFlipped })),
      ),
      this.settings,
      this.fen,
      this.fault,
      html("div", { class: "choices" }, ...this.starts),
      diagramButtons(card, () => ({ game: card.id, ...this.draft })),
    );
    this.element = html("div", { class: "table editor" }, html("div", { class: "play" }, this.stage), panel);
    this.element.style.setProperty("--shape", String(card.layout.size[0] / card.layout.size[1]));
    this.drawPalette();
    this.replace({});
  }

  drawPalette() {
    const { layout } = this.card;
    /** @type {(tool: string, label: string, picture: Element) => HTMLElement} */
    const choice = (tool, label, picture) => {
      const onclick = () => {
        this.tool = tool;
        this.markTool();
      };
      return button({ "data-tool": tool, title: label, "aria-label": label, onclick }, picture);
    };
    const men = this.kinds.flat().map((man) => choice(man, manName(layout, man), figurine(layout, man)));
    const stones = [choice("new", say("addStone"), icon("new")), choice("less", say("takeStone"), icon("less"))];
    fill(this.palette, ...(men.length > 0 ? [...men, choice("eraser", say("eraser"), icon("eraser"))] : stones));
    this.markTool();
  }

  markTool() {
    for (const choice of this.palette.querySelectorAll("button"))
      choice.setAttribute("aria-pressed", String(choice.dataset.tool === this.tool));
  }

  /** @param {Man} man */
  handField(man) {
    const { scene } = this.draft;
    const side = man[0] === "w" ? 0 : 1;
    const value = scene.hands?.[side].filter((held) => held === man).length;
    const input = html("input", {
      type: "number",
      min: 0,
      max: MOST,
      value,
      "data-hand": man,
      "aria-label": manName(this.card.layout, man),
    });
    input.addEventListener("input", () => {
      const count = Math.min(MOST, Math.max(0, Math.floor(input.valueAsNumber) || 0));
      if (scene.hands)
        scene.hands[side] = [...scene.hands[side].filter((held) => held !== man), ...Array(count).fill(man)];
      this.changed();
    });
    return html("label", {}, figurine(this.card.layout, man), input);
  }

  drawSettings() {
    const { card, draft } = this;
    const turn = segments(
      say("turn"),
      "turn",
      String(draft.turn),
      card.layout.colours.map((colour, side) => [String(side), say(colour)]),
    );
    turn.addEventListener("change", ({ target }) => {
      draft.turn = /** @type {HTMLInputElement} */ (target).value === "0" ? 0 : 1;
      this.changed();
    });
    draft.switches = card.switches.map((_, index) => Boolean(draft.switches[index]));
    const switches = card.switches.map((label, index) => {
      const onchange = () => {
        draft.switches[index] = !draft.switches[index];
        this.changed();
      };
      return tickBox({ checked: draft.switches[index], onchange }, label);
    });
    const hands = this.kinds
      .flat()
      .filter((man) => man[1] !== "k")
      .map((man) => this.handField(man));
    fill(
      this.settings,
      turn,
      ...switches,
      draft.scene.hands && html("fieldset", { class: "hands" }, html("legend", {}, say("inHand")), ...hands),
    );
  }

  /** @param {Partial<Draft>} change */
  replace(change) {
    Object.assign(this.draft, change);
    const painter = (this.painter = new Painter(this.card.layout, this.draft.isFlipped));
    const { buttons, layer } = cellButtons(painter, (cell) => this.press(cell));
    const frame = fill(painter.frame(), this.men, painter.numbers(), layer);
    frame.setAttribute("role", "group");
    frame.setAttribute("aria-label", say("board"));
    frame.addEventListener(
      "pointerdown",
      (event) => event.button === 0 && this.press(cellAt(painter, spotUnder(frame, event))),
    );
    this.buttons = buttons;
    fill(this.stage, fill(painter.frame(), painter.surface()), frame);
    this.drawSettings();
    this.changed();
  }

  /** @param {string | undefined} cell */
  press(cell) {
    const { men, stones } = this.draft.scene;
    if (!cell) return;
    if (cell in stones) stones[cell] = Math.min(MOST, Math.max(0, stones[cell] + (this.tool === "less" ? -1 : 1)));
    else if (this.tool === "eraser" || men[cell] === this.tool) delete men[cell];
    else men[cell] = this.tool;
    this.changed();
  }

  changed() {
    const { card, draft } = this;
    own.keep(`draft.${card.id}`, draft);
    fill(this.men, ...this.painter.contents(draft.scene).values());
    this.buttons.forEach((element, cell) =>
      element.setAttribute("aria-label", cellName(card.layout, draft.scene, cell)),
    );
    this.work.abort();
    this.work = new AbortController();
    this.starts.forEach((start) => (start.disabled = true));
    const judge = async () => {
      const question = { game: card.id, scene: draft.scene, side: draft.turn, switches: draft.switches };
      const { fen, fault } = await ask("arrange", question, this.work.signal);
      this.fen.value = fen;
      fill(this.fault, fault && capitalised(fault));
      this.starts.forEach((start) => (start.disabled = fault !== null));
    };
    attempt(judge, (text) => fill(this.fault, text));
  }

  play() {
    openSetup(this.element, this.card, usualTerms(this.card), false, (terms) => this.begin(terms, "moves"));
  }

  /**
   * @param {import("../games/session.js").Terms} terms
   * @param {"moves" | "study"} tab
   */
  begin(terms, tab) {
    const session = { ...newSession(this.card.id, this.fen.value, terms), tab };
    keepGame(session);
    location.assign(addressOf(session));
  }
}

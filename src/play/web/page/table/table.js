// One game's screen. Every change goes into the session; the engine then says what there is to show.

import { ask, complaint, Refusal } from "../api.js";
import { Board } from "../board/board.js";
import { html, pause, wantsMotion } from "../dom.js";
import { say } from "../words.js";
import { Clock } from "./clock.js";
import { Panel } from "./panel.js";
import { Seat } from "./seat.js";
import {
  isEngine,
  keepSession,
  newSession,
  nextSet,
  other,
  recallSession,
  rewind,
  undoPoint,
  setPoints,
  studySession,
  USUAL_TERMS,
} from "./session.js";
import { openSetup } from "./setup.js";
import { linkedRecord, linkTo, Share } from "./share.js";
import { notation, Sheet } from "./sheet.js";
import { Status } from "./status.js";
import { Study } from "./study.js";

/** @typedef {import("./session.js").Session} Session */
/** @typedef {import("./session.js").Terms} Terms */
/** @typedef {import("./status.js").Notice} Notice */

/** An answer that came at once would be hard to follow. */
const LEAST_THOUGHT = 300;

export class Table {
  /** @type {Shown | null} */
  shown = null;
  /** How many of the record's moves are on the board. */
  ply = 0;
  /** Aborted by each change, to call off the work for the position before. */
  work = new AbortController();
  status = new Status();

  /**
   * @param {Card} card
   * @param {URLSearchParams} query
   * @param {AbortSignal} visit aborted when the screen is left
   */
  constructor(card, query, visit) {
    this.card = card;
    this.board = new Board(card.layout, this);
    this.seats = [new Seat(card, this.board), new Seat(card, this.board)];
    this.clock = new Clock(
      () => this.seats.forEach((seat) => seat.drawClock(this.session)),
      (side) => this.stop("flag", side),
    );
    this.sheet = new Sheet(card, this);
    this.study = new Study(this.board, (move) => this.board.ways.some((way) => way.move === move) && this.onMove(move));
    this.share = new Share(card, (record, warnings) => this.load(record, warnings), visit);
    this.panel = new Panel(this);
    const play = html(
      "div",
      { class: "play" },
      this.seats[0].element,
      this.study.bar,
      this.board.element,
      this.seats[1].element,
    );
    this.element = html("div", { class: "table", "data-state": "busy" }, play, this.panel.element);
    this.element.style.setProperty("--shape", String(card.layout.size[0] / card.layout.size[1]));

    const [kept, linked] = [recallSession(card.id), linkedRecord(card.id, query)];
    const terms = kept?.terms ?? USUAL_TERMS;
    /** @type {Session} */
    this.session = linked ? studySession(linked, terms) : (kept ?? newSession(card.id, null, terms));
    /** Merely looking at a link must not overwrite the kept game. */
    this.isLinked = linked !== null;
    this.listen(visit);
    if (linked || kept) this.goTo(Infinity);
    else this.begin(terms, null);
  }

  /** @param {AbortSignal} signal */
  listen(signal) {
    const leave = () => {
      this.clock.charge();
      this.keep();
    };
    addEventListener("pagehide", leave, { signal });
    signal.addEventListener("abort", () => {
      leave();
      this.clock.stop();
      this.work.abort();
    });
    /** @param {KeyboardEvent} event */
    const onKey = ({ key, target, altKey, defaultPrevented }) => {
      if (
        defaultPrevented ||
        altKey ||
        (target instanceof Element && target.closest("input, textarea, select, dialog"))
      )
        return;
      if (key === "ArrowLeft" || key === "ArrowRight") this.goTo(this.ply + (key === "ArrowLeft" ? -1 : 1));
    };
    addEventListener("keydown", onKey, { signal });
  }

  keep() {
    if (!this.isLinked) keepSession(this.session);
  }

  /** The record up to the position on the board. */
  get seen() {
    const { record } = this.session;
    return this.ply < record.moves.length ? { ...record, moves: record.moves.slice(0, this.ply), stop: null } : record;
  }

  get isAtEnd() {
    return this.ply === this.session.record.moves.length;
  }

  /**
   * Runs work for the present position, and reports its failure.
   * @param {(signal: AbortSignal) => Promise<unknown>} task
   */
  async attempt(task) {
    try {
      await task(this.work.signal);
    } catch (error) {
      const text = complaint(error);
      if (text === null) return;
      this.element.dataset.state = "failed";
      this.clock.stop();
      /** @type {import("./status.js").Choice} */
      const retry = { name: "retry", act: () => this.refresh(), isPrimary: true };
      const isHopeless = error instanceof Refusal && !this.shown;
      this.tell({
        ...(isHopeless && { title: say("cannotLoad") }),
        text,
        isBad: true,
        choices: [isHopeless ? { ...retry, name: "newGame", act: () => this.begin(USUAL_TERMS, null) } : retry],
      });
    }
  }

  /** @param {Notice | null} notice */
  tell(notice) {
    this.status.notice = notice;
    this.status.draw(this);
  }

  /** @param {AbortSignal} signal */
  look(signal) {
    const { record, touched } = this.session;
    return ask("show", { record, ply: this.ply, touched: this.isAtEnd ? touched : [], notation: notation() }, signal);
  }

  callOff() {
    this.work.abort();
    this.work = new AbortController();
    this.element.dataset.state = "busy";
    this.board.ways = [];
  }

  /** @param {{follows?: boolean, notice?: Notice | null}} manner */
  refresh({ follows = false, notice = null } = {}) {
    this.callOff();
    this.keep();
    return this.attempt(async (signal) => {
      const { session } = this;
      const shown = (this.shown = await this.look(signal));
      const isEngineToMove = !shown.result && isEngine(session, shown.lastTurn);
      const mayMove = !isEngine(session, shown.turn) || (shown.result !== null && session.tab === "study");
      this.board.orient(session.isFlipped);
      const animation = this.board.show(shown, mayMove ? shown.ways : [], follows);
      this.status.notice = notice;
      this.draw(shown);
      if (isEngineToMove) this.clock.stop();
      else this.runClock(shown);
      this.element.dataset.state =
        shown.result && this.isAtEnd ? "over" : isEngineToMove && this.isAtEnd ? "thinking" : "ready";
      if (session.tab === "share") await this.share.draw(session, this.seen, shown, signal);
      await animation;
      signal.throwIfAborted();
      if (isEngineToMove && this.isAtEnd) await this.letEngineMove(shown, signal);
      else if (session.tab === "study" && shown.ways.length > 0) await this.study.run(this.seen, shown, signal);
    });
  }

  /** @param {Shown} shown */
  draw(shown) {
    const { session } = this;
    const bottom = session.isFlipped ? 1 : 0;
    this.seats[0].draw(other(bottom), session, shown);
    this.seats[1].draw(bottom, session, shown);
    this.element.classList.toggle("studying", session.tab === "study");
    this.element.classList.toggle("flipped", session.isFlipped);
    this.panel.draw(this);
    this.study.clear(say(shown.ways.length > 0 ? "searching" : "nothingToStudy"));
    if (shown.result && this.isAtEnd) this.study.level(shown.result.winner === null ? 0.5 : 1 - shown.result.winner);
    this.sheet.draw(shown, this.ply);
    this.status.draw(this);
  }

  /**
   * The clocks start with the first move.
   * @param {Shown} shown
   */
  runClock(shown) {
    const { terms, record, left, shelved } = this.session;
    const isOn = terms.minutes > 0 && !shown.result && record.moves.length > 0 && !shelved;
    if (isOn) this.clock.run(left, shown.lastTurn);
    else this.clock.stop();
  }

  /**
   * @param {Shown} shown
   * @param {AbortSignal} signal
   */
  async letEngineMove(shown, signal) {
    const { record, terms, left } = this.session;
    const clock = terms.minutes > 0 ? { left: Math.floor(left[shown.turn]), increment: 1000 * terms.increment } : null;
    const patience = pause(wantsMotion() ? LEAST_THOUGHT : 0);
    this.runClock(shown);
    const { move } = await ask("think", { record, level: terms.level, clock }, signal);
    this.clock.stop();
    await patience;
    signal.throwIfAborted();
    this.onMove(move);
  }

  /**
   * Shows a changed game at its last move.
   * @param {Parameters<Table["refresh"]>[0]} [manner]
   */
  changed(manner) {
    if (this.isLinked) history.replaceState(null, "", `#/${this.card.id}`);
    this.isLinked = false;
    this.clock.stop();
    this.session.touched = [];
    this.ply = this.session.record.moves.length;
    this.refresh(manner);
  }

  /** @param {string} move */
  onMove(move) {
    const { session, shown, ply } = this;
    if (!shown) return;
    this.clock.stop();
    if (!this.isAtEnd && session.record.moves[ply] === move && session.terms.opponent === "friend")
      return this.goTo(ply + 1);
    if (!this.isAtEnd) {
      session.shelved ??= { record: session.record, left: session.left, leftBefore: session.leftBefore };
      rewind(session, ply);
    }
    if (session.terms.minutes > 0 && session.left[shown.turn] <= 0 && !session.shelved)
      return this.stop("flag", shown.turn);
    session.leftBefore[ply] = [...session.left];
    session.left[shown.turn] += 1000 * session.terms.increment;
    session.record.moves.push(move);
    this.sheet.field.value = "";
    this.changed({ follows: true });
  }

  /** @param {string} cell */
  onTouch(cell) {
    const { session } = this;
    if (!session.record.school || !this.isAtEnd || session.touched.includes(cell)) return;
    session.touched.push(cell);
    this.keep();
    this.attempt(async (signal) => {
      const [{ ways, obligation }, { notice }] = [await this.look(signal), this.status];
      if (this.shown) this.shown.obligation = obligation;
      this.board.restrict(ways);
      this.tell(notice);
    });
  }

  /** @param {string[]} cells */
  onMistake(cells) {
    const question = { record: this.seen, cells, touched: this.session.touched };
    this.attempt(async (signal) => this.rebuke(await ask("explain", question, signal)));
  }

  /** @param {Mistake} mistake */
  rebuke({ text, extraSeconds }) {
    const { session, shown } = this;
    if (extraSeconds !== null && shown && this.isAtEnd) {
      session.penalties[shown.turn] += 1;
      session.left[other(shown.turn)] += 1000 * extraSeconds;
      this.keep();
      this.seats.forEach((seat) => seat.draw(seat.side, session, shown));
    }
    if (text) this.tell({ text, isBad: true });
  }

  onProgress() {
    this.seats.forEach((seat) => seat.markHand());
    this.tell(null);
  }

  /** @param {string} text */
  type(text) {
    if (this.board.ways.length === 0) return;
    this.attempt(async (signal) => {
      const { move, ...mistake } = await ask("read", { record: this.seen, text, notation: notation() }, signal);
      if (move === null) this.rebuke(mistake);
      else if (this.board.ways.some((way) => way.move === move)) this.onMove(move);
      else this.tell({ text: this.shown?.obligation, isBad: true });
    });
  }

  /** @param {number} ply */
  goTo(ply) {
    const target = Math.max(0, Math.min(ply, this.session.record.moves.length));
    const follows = this.shown !== null && target === this.ply + 1;
    if (this.shown && target === this.ply) return;
    this.ply = target;
    this.refresh({ follows });
  }

  undo() {
    const ply = undoPoint(this.session, this.shown);
    if (ply === null) return;
    this.clock.stop();
    rewind(this.session, ply);
    this.changed();
  }

  unshelve() {
    Object.assign(this.session, this.session.shelved, { shelved: null });
    this.changed();
  }

  hint() {
    this.attempt(async (signal) => {
      const { move, text } = await ask(
        "hint",
        { record: this.seen, touched: this.isAtEnd ? this.session.touched : [], notation: notation() },
        signal,
      );
      this.board.advise(move);
      this.tell({ text: say("hintIs", text) });
    });
  }

  flip() {
    this.session.isFlipped = !this.session.isFlipped;
    this.refresh();
  }

  /** @param {Session["tab"]} tab */
  openTab(tab) {
    this.session.tab = tab;
    this.refresh();
  }

  /**
   * @param {NonNullable<GameRecord["stop"]>["why"]} why
   * @param {Side} side
   */
  stop(why, side) {
    this.session.record.stop = { why, side };
    this.changed();
  }

  setUp() {
    const { shown, seen } = this;
    const fen = shown && shown.ways.length > 0 && (seen.moves.length > 0 || seen.fen) ? shown.fen : null;
    openSetup(this.element, this.card, this.session.terms, fen !== null, (terms, isFromHere) =>
      this.begin(terms, isFromHere ? fen : null),
    );
  }

  /**
   * @param {Terms} terms
   * @param {string | null} fen
   */
  begin(terms, fen) {
    this.callOff();
    this.clock.stop();
    this.attempt(async (signal) => {
      const start = fen ?? (await ask("start", { game: this.card.id }, signal)).fen;
      this.session = newSession(this.card.id, start, terms);
      this.changed();
    });
  }

  beginNextSet() {
    const points = setPoints(this.session, this.shown?.result ?? null)[this.session.sets.length];
    if (points === undefined || this.element.dataset.state === "busy") return;
    this.session = nextSet(this.session, points);
    this.changed();
  }

  /**
   * @param {GameRecord} record
   * @param {string[]} warnings
   */
  load(record, warnings) {
    if (record.game !== this.card.id) return location.assign(linkTo(record));
    this.session = studySession(record, this.session.terms);
    this.changed({ notice: warnings.length > 0 ? { text: warnings.join("; "), isBad: true } : null });
  }
}

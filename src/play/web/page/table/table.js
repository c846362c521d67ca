// One game's screen. Every change goes into the session; the engine then says what there is to show.

import { ask, attempt, Refusal } from "../api.js";
import { Board } from "../board/board.js";
import { html } from "../dom.js";
import { shapesOf, toggleShape } from "../games/comments.js";
import { addressOf, findGame, isTaken, keepGame, keyOf, lastGame, noteOpen } from "../games/library.js";
import { linkedGame } from "../games/links.js";
import { newSession, nextSet, other, setPoints } from "../games/session.js";
import { endOf, hasNotes, isMainLine, isOnMainLine, prune, recordOf, tryMove } from "../games/tree.js";
import { sound } from "../sound.js";
import { shared } from "../storage.js";
import { notation, say } from "../words.js";
import { listenToKeys } from "./keys.js";
import { Lessons } from "./lessons.js";
import { Panel } from "./panel.js";
import { Referee } from "./referee.js";
import { Review } from "./review.js";
import { Seat } from "./seat.js";
import { openSetup, usualTerms } from "./setup.js";
import { Share } from "./share.js";
import { Sheet } from "./sheet.js";
import { Status } from "./status.js";
import { Study } from "./study.js";

/** @typedef {import("../games/session.js").Session} Session */
/** @typedef {import("./status.js").Notice} Notice */
/** @typedef {{follows?: boolean, notice?: Notice | null, advice?: string}} Manner `follows`: it is one move on */

/** What to say about a game that was loaded at another game's table. @type {Notice | null} */
let handedOn = null;

export class Table {
  /** The position on the board. @type {Shown | null} */
  shown = null;
  /** The game as a whole. @type {Standing | null} */
  standing = null;
  /** Aborted by each change, to call off the work for the position before. */
  work = new AbortController();
  /** Whether another tab has taken the game over. */
  isElsewhere = false;

  /**
   * @param {Card} card
   * @param {URLSearchParams} query
   * @param {AbortSignal} visit aborted when the screen is left
   */
  constructor(card, query, visit) {
    this.card = card;
    this.visit = visit;
    this.board = new Board(card.layout, this);
    this.seats = [new Seat(card, this.board), new Seat(card, this.board)];
    this.referee = new Referee(this);
    this.status = new Status(this);
    this.sheet = new Sheet(this);
    this.study = new Study(this);
    this.review = new Review(this);
    this.lessons = new Lessons(card);
    this.share = new Share(this);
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

    const [linked, saved] = [linkedGame(card.id, query), query.get("saved")];
    const kept = saved ? findGame(saved) : lastGame(card.id);
    if (saved && !kept) throw new Refusal(say("noSuchGame"));
    /** @type {Session} */
    this.session = linked ?? newSession(card.id, null, usualTerms(card));
    /** A link is kept only once it is more than looked at. */
    this.isKept = false;
    this.listen();
    if (linked) this.refresh();
    else if (kept) this.open(kept, handedOn);
    else this.begin(this.session.terms, null);
  }

  listen() {
    const signal = this.visit;
    const leave = () => {
      this.referee.clock.charge();
      this.keep();
    };
    addEventListener("pagehide", leave, { signal });
    signal.addEventListener("abort", () => {
      leave();
      this.referee.halt();
      this.work.abort();
    });
    shared.watch((key) => key === keyOf(this.session.id) && this.keep(), signal);
    listenToKeys(this);
  }

  /** Stores the game, unless another tab has taken it over. */
  keep() {
    if (!this.isKept || this.isElsewhere) return;
    if (isTaken(this.session)) {
      this.isElsewhere = true;
      this.referee.halt();
      if (!this.visit.aborted) this.refresh();
    } else {
      this.status.unkept.hidden = keepGame(this.session);
    }
  }

  /** Makes the game this tab's, and the one that its address opens. */
  adopt() {
    if (this.isKept) return;
    history.replaceState(null, "", `#/${this.card.id}`);
    this.isKept = true;
    keepGame(this.session);
    noteOpen(this.session);
  }

  /**
   * Shows another game. The one before stays in the library.
   * @param {Session} session
   * @param {Notice | null} notice
   */
  open(session, notice = null) {
    this.referee.halt();
    this.keep();
    handedOn = session.tree.game === this.card.id ? null : notice;
    if (session.tree.game !== this.card.id) return location.assign(addressOf(session));
    Object.assign(this, { session, standing: null, isKept: false, isElsewhere: false });
    this.status.question = this.review.retried = null;
    this.adopt();
    this.refresh({ notice });
  }

  takeOver() {
    this.open(findGame(this.session.id) ?? this.session);
  }

  /** The moves up to the position on the board. */
  get seen() {
    return recordOf(this.session.tree, this.session.line);
  }

  get node() {
    return this.session.tree.nodes[endOf(this.session.line)];
  }

  get isAtEnd() {
    return isMainLine(this.session.tree, this.session.line);
  }

  /**
   * Runs work without which the game cannot go on. Its failure stops the clocks.
   * @param {() => Promise<unknown>} task
   */
  essential(task) {
    return attempt(task, (text, error) => {
      this.element.dataset.state = "failed";
      this.referee.halt();
      const isHopeless = error instanceof Refusal && !this.standing;
      const choice = isHopeless
        ? { name: "newGame", act: () => this.begin(usualTerms(this.card), null) }
        : { name: "retry", act: () => this.refresh() };
      this.tell({
        ...(isHopeless && { title: say("cannotLoad") }),
        text,
        isBad: true,
        choices: [{ ...choice, isPrimary: true }],
      });
    });
  }

  /**
   * Runs work for the position on the board, beside the game.
   * @param {(signal: AbortSignal) => Promise<unknown>} task
   */
  aside(task) {
    return attempt(
      () => task(this.work.signal),
      (text) => this.tell({ text, isBad: true }),
    );
  }

  /** @param {Notice | null} notice */
  tell(notice) {
    this.status.notice = notice;
    this.status.draw();
  }

  /** @param {AbortSignal} signal */
  look(signal) {
    return ask("show", { record: this.seen, touched: this.referee.touched, notation: notation() }, signal);
  }

  callOff() {
    this.work.abort();
    this.work = new AbortController();
    this.element.dataset.state = "busy";
    this.board.ways = [];
    return this.work.signal;
  }

  /** @param {Manner} manner */
  refresh({ follows = false, notice = null, advice } = {}) {
    const signal = this.callOff();
    this.keep();
    return this.essential(async () => {
      const { session, board, referee } = this;
      const shown = await this.look(signal);
      const standing = await ask("sheet", { tree: session.tree, notation: notation() }, signal);
      if (standing.result && !this.standing?.result) this.status.question = null;
      Object.assign(this, { shown, standing });
      session.score = standing.result?.score ?? "";
      this.keep();
      const isWaiting = this.isAtEnd && referee.isEngineToMove;
      const mayMove = !this.isElsewhere && !isWaiting && (this.isAtEnd || !referee.isStrict);
      board.premove.side = isWaiting && !session.tree.school ? session.near : null;
      if (!follows && !isWaiting) board.premove.clear();
      board.orient(session.isFlipped);
      board.shapes = shapesOf(this.node.comment);
      const animation = board.show(shown, mayMove ? shown.ways : [], follows);
      if (advice) board.advise(advice);
      if (follows) sound(shown.result ? "end" : Object.keys(shown.change?.taken ?? {}).length > 0 ? "capture" : "move");
      this.status.notice = notice;
      this.draw(shown, standing);
      referee.resume(animation);
      this.element.dataset.state = standing.result && this.isAtEnd ? "over" : isWaiting ? "thinking" : "ready";
      if (mayMove) board.playPremove();
      if (!signal.aborted) this.aside(() => this.fillTab(shown, follows, signal));
    });
  }

  /**
   * @param {Shown} shown
   * @param {boolean} follows
   * @param {AbortSignal} signal
   */
  async fillTab(shown, follows, signal) {
    const { tab } = this.session;
    if (follows) await this.review.judge(signal);
    if (tab === "share") await this.share.draw(shown, signal);
    if (tab === "rules") await this.lessons.draw(signal);
    if (this.referee.thought) return;
    if (tab === "review") await this.review.run(signal);
    if (tab === "study" && shown.ways.length > 0) await this.study.run(shown, signal);
  }

  /**
   * @param {Shown} shown
   * @param {Standing} standing
   */
  draw(shown, standing) {
    const { session } = this;
    const bottom = session.isFlipped ? 1 : 0;
    this.seats[0].draw(other(bottom), session, shown, standing);
    this.seats[1].draw(bottom, session, shown, standing);
    this.element.classList.toggle("studying", session.tab === "study");
    this.element.classList.toggle("flipped", session.isFlipped);
    this.panel.draw(this);
    this.study.clear(say(shown.ways.length > 0 ? "searching" : "nothingToStudy"));
    if (shown.result) this.study.level(shown.result.winner === null ? 0.5 : 1 - shown.result.winner);
    this.sheet.draw(standing);
    this.status.tellStory(shown);
    this.status.draw();
  }

  /**
   * Shows a game that has changed.
   * @param {number[]} line
   * @param {Manner} [manner]
   */
  changed(line, manner) {
    Object.assign(this.session, { line, changed: Date.now() });
    this.adopt();
    this.refresh(manner);
  }

  /** The notes of the move on the board have changed. */
  annotated() {
    this.session.changed = Date.now();
    this.adopt();
    this.keep();
    this.board.shapes = shapesOf(this.node.comment);
    this.board.drawMarks();
    if (this.standing) this.sheet.draw(this.standing);
  }

  /** @param {string[]} cells */
  onDraw(cells) {
    this.node.comment = toggleShape(this.node.comment, cells);
    this.annotated();
  }

  /** @param {string} move */
  onMove(move) {
    const { session, shown, referee } = this;
    if (!shown) return;
    this.sheet.field.value = "";
    this.status.question = null;
    if (this.isAtEnd && referee.isOpen) referee.play(move, shown.turn);
    else this.changed(tryMove(session.tree, session.line, move), { follows: true });
  }

  /** @param {string} cell */
  onTouch(cell) {
    if (!this.referee.touch(cell)) return;
    this.keep();
    this.aside(async (signal) => {
      const [{ ways, obligation }, { notice }] = [await this.look(signal), this.status];
      if (this.shown) this.shown.obligation = obligation;
      this.board.restrict(ways);
      this.tell(notice);
    });
  }

  /** @param {string[]} cells */
  onMistake(cells) {
    const question = { record: this.seen, cells, touched: this.referee.touched };
    this.aside(async (signal) => this.rebuke(await ask("explain", question, signal)));
  }

  /** @param {Mistake} mistake */
  rebuke({ text, extraSeconds }) {
    const { session, shown, standing, referee } = this;
    if (extraSeconds !== null && shown && standing && this.isAtEnd && referee.isOpen) {
      referee.penalise(shown.turn, extraSeconds);
      this.keep();
      this.seats.forEach((seat) => seat.draw(seat.side, session, shown, standing));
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
    this.aside(async (signal) => {
      const { move, ...mistake } = await ask("read", { record: this.seen, text, notation: notation() }, signal);
      if (move === null) this.rebuke(mistake);
      else if (this.board.ways.some((way) => way.move === move)) this.onMove(move);
      else this.tell({ text: this.shown?.obligation, isBad: true });
    });
  }

  /** @param {number[]} line */
  goTo(line) {
    const before = this.session.line;
    if (endOf(line) === endOf(before) || !this.standing) return;
    this.session.line = line;
    this.review.retried = null;
    this.adopt();
    this.refresh({ follows: line.length > 0 && endOf(line.slice(0, -1)) === endOf(before) });
  }

  /** In the game it takes a move back. In a side line it steps back, and drops a last move that has no notes. */
  undo() {
    const { tree, line } = this.session;
    if (this.isAtEnd) return this.referee.undo();
    if (isOnMainLine(tree, line)) return;
    if (this.node.children.length === 0 && !hasNotes(this.node)) prune(tree, line);
    this.changed(line.slice(0, -1));
  }

  /** Goes on with a game that was loaded unfinished. */
  playOn() {
    this.session.isPlayed = true;
    this.refresh();
  }

  hint() {
    this.aside(async (signal) => {
      const { move, text } = await ask(
        "hint",
        { record: this.seen, touched: this.referee.touched, notation: notation() },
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

  setUp() {
    const { card, shown, seen, session } = this;
    const fen = shown && shown.ways.length > 0 && (seen.moves.length > 0 || seen.fen) ? shown.fen : null;
    const terms = session.terms.opponent === "engine" ? session.terms : usualTerms(card);
    openSetup(this.element, card, terms, fen !== null, (terms, isFromHere) =>
      this.begin(terms, isFromHere ? fen : null),
    );
  }

  /**
   * @param {Session["terms"]} terms
   * @param {string | null} fen
   */
  begin(terms, fen) {
    const signal = this.callOff();
    this.referee.halt();
    this.essential(async () => {
      const start = fen ?? (await ask("start", { game: this.card.id }, signal)).fen;
      this.open(newSession(this.card.id, start, terms));
    });
  }

  beginNextSet() {
    const points = setPoints(this.session, this.standing?.result ?? null)[this.session.sets.length];
    if (points !== undefined) this.open(nextSet(this.session, points));
  }
}

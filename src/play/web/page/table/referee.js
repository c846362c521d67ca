// The game that is being played: its clocks, zeka's moves, touch-move, taking back, and its end.

import { ask } from "../api.js";
import { pause, wantsMotion } from "../dom.js";
import { isEngine, newSession, other, turnKey } from "../games/session.js";
import { add, endOf, mainLine, recordOf, takeBack } from "../games/tree.js";
import { Clock } from "./clock.js";

/** An answer that came at once would be hard to follow, and more so after a capture. */
const LEAST_THOUGHT = 300;
const AFTER_CAPTURE = 1200;
/** So much time at most comes back to a clock whose tab is lost. */
const KEEP_EVERY = 1000;

export class Referee {
  /** Set while zeka thinks. @type {AbortController | null} */
  thought = null;
  keptAt = 0;

  /** @param {import("./table.js").Table} table */
  constructor(table) {
    this.table = table;
    this.clock = new Clock(
      () => this.onTick(),
      (side) => this.stop("flag", side),
    );
  }

  /** Whether the game goes on, in this tab. */
  get isOpen() {
    const { session, standing, isElsewhere } = this.table;
    return session.isPlayed && standing !== null && !standing.result && !isElsewhere;
  }

  /** Whether trying moves would be a way round the clock or the school rules. */
  get isStrict() {
    const { terms, tree } = this.table.session;
    return this.isOpen && (terms.minutes > 0 || tree.school);
  }

  get isEngineToMove() {
    const { session, standing } = this.table;
    return this.isOpen && isEngine(session, standing?.turn ?? 0);
  }

  onTick() {
    this.table.seats.forEach((seat) => seat.drawClock(this.table.session));
    if (performance.now() - this.keptAt < KEEP_EVERY) return;
    this.keptAt = performance.now();
    this.table.keep();
  }

  halt() {
    this.thought?.abort();
    this.thought = null;
    this.clock.stop();
  }

  /**
   * Runs the clock, from the first move on, and lets zeka move.
   * @param {Promise<unknown>} animation zeka's move waits for it
   */
  resume(animation) {
    const { session, standing } = this.table;
    if (!this.isOpen || !standing) return this.halt();
    if (this.thought) return;
    if (session.terms.minutes > 0 && session.tree.nodes[0].children.length > 0)
      this.clock.run(session.left, standing.turn);
    if (!this.isEngineToMove) return;
    const { signal } = (this.thought = new AbortController());
    this.table.essential(() => this.think(standing.turn, animation, signal));
  }

  /**
   * @param {Side} side
   * @param {Promise<unknown>} animation
   * @param {AbortSignal} signal
   */
  async think(side, animation, signal) {
    const { tree, terms, left } = this.table.session;
    const clock = terms.minutes > 0 ? [left[side], 1000 * terms.increment].map(Math.floor) : null;
    const isEventful = !this.table.card.isChess && (this.table.shown?.story.at(-1)?.sentences.length ?? 0) > 1;
    const patience = animation.then(() => pause(!wantsMotion() ? 0 : isEventful ? AFTER_CAPTURE : LEAST_THOUGHT));
    const { move } = await ask("think", { record: recordOf(tree, mainLine(tree)), level: terms.level, clock }, signal);
    this.clock.stop();
    await patience;
    signal.throwIfAborted();
    this.play(move, side);
  }

  /**
   * Adds a move to the game. The board follows, unless it shows an earlier position.
   * @param {string} move
   * @param {Side} side
   */
  play(move, side) {
    const { session, isAtEnd } = this.table;
    const main = mainLine(session.tree);
    this.halt();
    if (session.terms.minutes > 0 && session.left[side] <= 0) return this.stop("flag", side);
    delete session.touched[turnKey(session)];
    session.leftBefore[main.length] = [...session.left];
    session.left[side] += 1000 * session.terms.increment;
    main.push(add(session.tree, endOf(main), move));
    this.table.changed(isAtEnd ? main : session.line, { follows: isAtEnd });
  }

  /**
   * @param {NonNullable<Tree["stop"]>["why"]} why
   * @param {Side} side
   */
  stop(why, side) {
    const { tree } = this.table.session;
    if (!this.isOpen) return;
    this.halt();
    tree.stop = { why, side };
    this.table.changed(mainLine(tree));
  }

  /** The cells touched in this turn. */
  get touched() {
    const { session, isAtEnd } = this.table;
    return (isAtEnd && session.touched[turnKey(session)]) || [];
  }

  /**
   * False if it binds the player to nothing new.
   * @param {string} cell
   */
  touch(cell) {
    const { session, isAtEnd } = this.table;
    if (!session.tree.school || !this.isOpen || !isAtEnd || this.touched.includes(cell)) return false;
    session.touched[turnKey(session)] = [...this.touched, cell];
    return true;
  }

  /**
   * The point and the time stay when moves are taken back.
   * @param {Side} offender
   * @param {number} seconds what the other side gains
   */
  penalise(offender, seconds) {
    const { penalties, left, leftBefore } = this.table.session;
    penalties[offender] += 1;
    for (const times of [left, ...leftBefore]) if (times) times[other(offender)] += 1000 * seconds;
  }

  /** The number of moves that stay when a person's last act is taken back; null if there is none. */
  get undoPoint() {
    const { session, standing } = this.table;
    const main = mainLine(session.tree);
    if (!session.isPlayed || !standing) return null;
    if (session.tree.stop && session.tree.stop.why !== "flag") return main.length;
    const ply = main.findLastIndex((id) => standing.moves[id] && !isEngine(session, standing.moves[id].side));
    return ply < 0 ? null : ply;
  }

  undo() {
    const { session } = this.table;
    const { tree, terms, near, isFlipped } = session;
    const ply = this.undoPoint;
    if (ply === null) return;
    this.halt();
    // Notes on the first move have nothing to hang from, so that game stays in the library as it is.
    if (!takeBack(tree, ply)) return this.table.open({ ...newSession(tree.game, tree.fen, terms), near, isFlipped });
    tree.stop = null;
    session.left = [...(session.leftBefore[ply] ?? session.left)];
    session.leftBefore = session.leftBefore.slice(0, ply);
    this.table.changed(mainLine(tree));
  }
}

//! One node of the principal variation search.

use arrayvec::ArrayVec;

use super::forcing::Forcing;
use super::history::{self, Context};
use super::picker::Picker;
use super::selection::{Candidate, Extension};
use super::worker::{Worker, outcome_value};
use crate::chess::{Move, Position, Variant};
use crate::game::Game;
use crate::game::score::{Bound, INFINITE, NO_VALUE, Value, is_decided, mate_in, mated_in};
use crate::search::tt::Entry;
use crate::support::cpu::Cpu;

/// From here on a stored value may hide a fifty-move draw.
const TRUSTED_HALFMOVES: u32 = 90;

/// Where a search stands as it enters a node.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub alpha: Value,
    pub beta: Value,
    pub depth: i32,
    pub ply: usize,
    /// Whether a cut-off is expected here.
    pub expects_cut: bool,
}

impl Window {
    /// The child's window that only asks whether a move beats `value`.
    #[inline(always)]
    pub fn probing(self, value: Value, depth: i32, expects_cut: bool) -> Window {
        Window { alpha: -value - 1, beta: -value, depth, ply: self.ply + 1, expects_cut }
    }
}

/// What is known about a node before its moves are searched.
pub(super) struct Node<'p, V: Variant> {
    pub position: &'p Position<V>,
    pub window: Window,
    pub stored: Option<Entry>,
    /// Legal, or none.
    pub table_move: Move,
    pub excluded: Move,
    pub was_pv: bool,
    /// The corrected evaluation; `NO_VALUE` where the mover is forced.
    pub eval: Value,
    /// Whether the mover stands better than two plies ago.
    pub is_improving: bool,
}

/// The best move so far, and those that failed to be it.
struct Progress {
    value: Value,
    best: Move,
    tried: i32,
    failed: ArrayVec<Move, 32>,
}

impl<V: Variant, C: Cpu> Worker<'_, V, C> {
    /// The value of `position`, failing soft. It means nothing once the search is stopped.
    #[inline(always)]
    pub(super) fn search<const PV: bool>(&mut self, position: &Position<V>, window: Window) -> Value {
        if window.depth <= 0 {
            self.quiesce::<PV>(position, window.alpha, window.beta, window.ply)
        } else {
            self.search_deep::<PV>(position, window)
        }
    }

    fn search_deep<const PV: bool>(&mut self, position: &Position<V>, window: Window) -> Value {
        self.cpu.run(
            #[inline(always)]
            || self.visit::<PV>(position, window),
        )
    }

    #[inline(always)]
    fn visit<const PV: bool>(&mut self, position: &Position<V>, mut window: Window) -> Value {
        let ply = window.ply;
        if self.enter::<PV>(ply) {
            return 0;
        }
        if let Some(value) = self.value_by_rule(position, ply) {
            return value;
        }
        // No line can beat a mate that is already nearer. A principal node must still find its own line.
        if !PV && (mated_in(ply) >= window.beta || mate_in(ply) <= window.alpha) {
            return if mated_in(ply) >= window.beta { mated_in(ply) } else { mate_in(ply) };
        }
        let excluded = self.frame(ply).excluded;
        // The evaluation comes before the probe: it takes less time than the table's line takes to arrive.
        let eval = if excluded == Move::NONE { self.static_value(position, ply) } else { self.frame(ply).eval };
        let stored = if excluded == Move::NONE { self.table.probe(position.key(), ply) } else { None };
        if let Some(entry) = stored.filter(|_| !PV)
            && entry.depth >= window.depth
            && entry.bound.decides(entry.value, window.beta)
            && self.is_within_reach(entry.value)
            && position.halfmove_clock() < TRUSTED_HALFMOVES
        {
            return entry.value;
        }
        if V::IS_STANDARD
            && excluded == Move::NONE
            && let Some(value) = self.probe_tablebases(position, window)
        {
            return value;
        }

        let mut node = self.assess::<PV>(position, window, stored, eval);
        if !PV && let Some(value) = self.prune_node(&node) {
            return value;
        }
        // Without a move from the table the order is poor; a shallower search will leave one.
        if (PV || window.expects_cut)
            && window.depth >= 4
            && node.table_move == Move::NONE
            && excluded == Move::NONE
            && !self.is_exhaustive
        {
            window.depth -= 1;
            node.window = window;
        }
        self.search_moves::<PV>(&mut node)
    }

    #[inline(always)]
    fn assess<'p, const PV: bool>(
        &mut self,
        position: &'p Position<V>,
        window: Window,
        stored: Option<Entry>,
        eval: Value,
    ) -> Node<'p, V> {
        let (ply, excluded) = (window.ply, self.frame(window.ply).excluded);
        self.frame(ply).eval = eval;
        self.frame(ply + 1).killer = Move::NONE;
        self.frame(ply + 2).cutoffs = 0;
        let before = self.earlier(ply, if self.earlier(ply, 2).eval == NO_VALUE { 4 } else { 2 }).eval;
        Node {
            position,
            window,
            stored,
            table_move: stored.map_or(Move::NONE, |entry| Move::from_code(entry.best)),
            excluded,
            was_pv: PV || stored.is_some_and(|entry| entry.was_pv),
            eval,
            is_improving: eval != NO_VALUE && (before == NO_VALUE || eval > before),
        }
    }

    #[inline(always)]
    pub(super) fn context(&self, position: &Position<V>, ply: usize) -> Context {
        let board = position.board();
        let previous = [self.earlier(ply, 1).played, self.earlier(ply, 2).played, self.earlier(ply, 4).played];
        let threats = board.attacked_by(!position.turn(), board.occupied());
        Context { threats, previous, forcing: Forcing::new(position, threats) }
    }

    #[inline(always)]
    fn search_moves<const PV: bool>(&mut self, node: &mut Node<'_, V>) -> Value {
        let (position, ply) = (node.position, node.window.ply);
        if node.table_move != Move::NONE && !position.is_legal(node.table_move) {
            node.table_move = Move::NONE;
        }
        let context = self.context(position, ply);
        let mut picker = Picker::all(node.table_move, self.frame(ply).killer);
        let mut progress = Progress { value: -INFINITE, best: Move::NONE, tried: 0, failed: ArrayVec::new() };
        while let Some(mv) = picker.next(position, &mut self.stores[ply], self.history, context) {
            if mv == node.excluded {
                continue;
            }
            progress.tried += 1;
            let candidate = self.candidate(position, mv, context, progress.tried);
            if self.prunes_move(node, candidate, progress.value, &mut picker) {
                continue;
            }
            let extension = match self.extension::<PV>(node, mv) {
                Extension::Plies(plies) => plies,
                Extension::Cut(value) => return value,
            };
            let value = self.search_move::<PV>(node, candidate, extension, progress.value);
            if self.is_stopped {
                return 0;
            }
            progress.value = progress.value.max(value);
            if value <= node.window.alpha {
                let _ = progress.failed.try_push(mv);
                continue;
            }
            progress.best = mv;
            if PV {
                self.extend_line(mv, ply);
            }
            if value >= node.window.beta {
                self.learn_from_cutoff(node, &progress, context);
                break;
            }
            node.window.alpha = value;
        }
        if progress.tried == 0 {
            let is_over = node.excluded == Move::NONE;
            return if is_over { outcome_value(V::without_moves(position), position, ply) } else { node.window.alpha };
        }
        if node.excluded == Move::NONE {
            self.remember(node, &progress);
        }
        progress.value
    }

    /// Searches one move: cheaply at first, then again in full if it surprises.
    #[inline(always)]
    pub(super) fn search_move<const PV: bool>(
        &mut self,
        node: &Node<'_, V>,
        candidate: Candidate,
        extension: i32,
        best: Value,
    ) -> Value {
        let window = node.window;
        let next = self.make(node.position, candidate.mv, window.ply);
        let mut depth = window.depth - 1 + extension;
        let mut value = window.alpha + 1;
        if !PV || candidate.number > 1 {
            let reduced = depth - self.reduction::<PV>(node, candidate, &next).min(depth - 1).max(0);
            let is_reduced = reduced < depth;
            value =
                -self.search::<false>(&next, window.probing(window.alpha, reduced, is_reduced || !window.expects_cut));
            if is_reduced && value > window.alpha {
                depth +=
                    i32::from(value > best + 30 + 2 * depth) - i32::from(value < best + depth && depth > reduced + 1);
                value = -self.search::<false>(&next, window.probing(window.alpha, depth, !window.expects_cut));
            }
        }
        if PV && value > window.alpha {
            let full = Window { alpha: -window.beta, ..window.probing(window.alpha, depth, false) };
            value = -self.search::<true>(&next, full);
        }
        self.unmake();
        value
    }

    #[inline(always)]
    fn learn_from_cutoff(&mut self, node: &Node<'_, V>, progress: &Progress, context: Context) {
        let (position, window, best) = (node.position, node.window, progress.best);
        let bonus = history::bonus(window.depth + i32::from(progress.value > window.beta + 50));
        let is_quiet = !position.is_noisy(best);
        self.frame(window.ply).cutoffs += 1;
        if is_quiet {
            self.frame(window.ply).killer = best;
            self.history.reward_quiet(position, best, context, bonus);
        } else {
            self.history.reward_noisy(position, best, bonus);
        }
        for &mv in &progress.failed {
            if position.is_noisy(mv) {
                self.history.reward_noisy(position, mv, -bonus);
            } else if is_quiet {
                self.history.reward_quiet(position, mv, context, -bonus);
            }
        }
    }

    /// Stores the result, and learns how far it lies from the evaluation.
    #[inline(always)]
    fn remember(&mut self, node: &Node<'_, V>, progress: &Progress) {
        let (position, Window { beta, depth, ply, .. }, value) = (node.position, node.window, progress.value);
        let bound = match progress.best {
            _ if value >= beta => Bound::Lower,
            Move::NONE => Bound::Upper,
            _ => Bound::Exact,
        };
        let entry = Entry { best: progress.best.code(), value, depth, bound, was_pv: node.was_pv };
        self.table.store(position.key(), ply, entry);
        let is_positional = progress.best == Move::NONE || !position.is_noisy(progress.best);
        if node.eval != NO_VALUE && is_positional && !is_decided(value) && bound.decides(value, node.eval) {
            self.history.correct(position, self.previous_moves(ply), value - node.eval, depth);
        }
    }
}

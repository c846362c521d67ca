//! One node of the principal variation search (PVS).

use arrayvec::ArrayVec;

use super::extensions::Extension;
use super::history::{self, ButterflySlot, MoveContext};
use super::movepick::MovePicker;
use super::params;
use super::qsearch::qsearch;
use super::thread::tt_key;
use super::worker::SearchWorker;
use crate::chess::{Move, Position, Variant};
use crate::game::score::{Bound, INFINITE, NO_VALUE, Value, is_decided, mate_in, mated_in};
use crate::search::tt::TtEntry;
use crate::search::window::Window;
use crate::support::cpu::Cpu;
use crate::support::list::List;

const IIR_DEPTH: i32 = 4;

/// What is known about a node before its moves are searched.
pub(super) struct NodeInfo<'p, V: Variant> {
    pub position: &'p Position<V>,
    pub window: Window,
    pub tt_entry: Option<TtEntry>,
    /// Once the move loop begins: legal, or none.
    pub tt_move: Move,
    /// The move that a singular search leaves out, or none.
    pub excluded: Move,
    /// Whether the node is, or has been, on a principal variation.
    pub tt_pv: bool,
    /// The corrected evaluation; `NO_VALUE` where the mover is forced.
    pub eval: Value,
    /// Whether the mover stands better than two plies ago.
    pub improving: bool,
    /// The least and the most that the tablebases leave possible.
    pub range: (Value, Value),
}

/// A move about to be searched.
#[derive(Clone, Copy)]
pub(super) struct MoveInfo {
    pub mv: Move,
    /// Its place in the order, from 1.
    pub number: i32,
    pub is_quiet: bool,
    pub is_forcing: bool,
    pub gives_check: bool,
    pub history: i32,
    pub butterfly_slot: ButterflySlot,
}

/// The best move so far, and those that failed to be it.
struct BestSoFar {
    value: Value,
    mv: Move,
    failed: ArrayVec<Move, 32>,
}

/// A free function, so that it is compiled apart from `qsearch` and the root.
fn pvs<V: Variant, C: Cpu, const PV: bool>(
    worker: &mut SearchWorker<'_, V, C>,
    position: &Position<V>,
    window: Window,
) -> Value {
    worker.cpu.run(
        #[inline(always)]
        || worker.pvs_node::<PV>(position, window),
    )
}

impl<V: Variant, C: Cpu> SearchWorker<'_, V, C> {
    /// The value of `position`, failing soft. It means nothing once the search is stopped.
    #[inline(always)]
    pub(super) fn search<const PV: bool>(&mut self, position: &Position<V>, window: Window) -> Value {
        if window.depth <= 0 {
            qsearch::<V, C, PV>(self, position, window.alpha, window.beta, window.ply)
        } else {
            pvs::<V, C, PV>(self, position, window)
        }
    }

    #[inline(always)]
    fn pvs_node<const PV: bool>(&mut self, position: &Position<V>, window: Window) -> Value {
        let ply = window.ply;
        if self.thread.enter::<PV>(ply) {
            return 0;
        }
        if let Some(value) = self.value_by_rule(position, ply) {
            return value;
        }

        // Mate distance pruning: no line can beat a mate that is already nearer. A PV node must still find its line.
        if !PV && mated_in(ply) >= window.beta {
            return mated_in(ply);
        }
        if !PV && mate_in(ply) <= window.alpha {
            return mate_in(ply);
        }

        let is_singular_search = self.thread.at(ply).excluded != Move::NONE;
        if V::IS_STANDARD && !PV && window.beta <= 0 && !is_singular_search && self.thread.can_repeat(position, ply) {
            return 0;
        }

        // The evaluation comes before the TT probe, so that the TT's cache line arrives meanwhile.
        let eval = if is_singular_search { self.thread.at(ply).eval } else { self.static_eval(position, ply) };
        let tt_entry = if is_singular_search { None } else { self.thread.tt.probe(tt_key(position), ply) };

        // TT cutoff.
        if !PV
            && let Some(entry) = tt_entry
            && entry.depth >= window.depth
            && entry.bound.decides(entry.value, window.beta)
            && self.thread.is_within_reach(entry.value, position, ply)
        {
            if entry.value >= window.beta {
                self.blame_early_move(window);
            }
            return entry.value;
        }

        let mut node = self.node_info::<PV>(position, window, tt_entry, eval);

        // Syzygy tablebases.
        if V::IS_STANDARD
            && !is_singular_search
            && let Some((value, bound)) = self.thread.probe_tablebases(position, window)
        {
            match bound {
                Bound::Lower if value < window.beta => node.range.0 = value,
                Bound::Upper if value > window.alpha => node.range.1 = value,
                _ => {
                    let entry = TtEntry { best_move: 0, value, depth: window.depth + 6, bound, tt_pv: false };
                    self.thread.tt.store(tt_key(position), ply, entry);
                    return value;
                }
            }
        }

        if !is_singular_search {
            self.hindsight(&mut node);
        }
        if !PV && let Some(value) = self.prune_node(&node) {
            return value.max(node.range.0).min(node.range.1);
        }
        node.improving |= eval != NO_VALUE && eval >= window.beta + params::improving_margin();
        self.internal_iterative_reduction::<PV>(&mut node);
        self.move_loop::<PV>(&mut node)
    }

    #[inline(always)]
    fn node_info<'p, const PV: bool>(
        &mut self,
        position: &'p Position<V>,
        window: Window,
        tt_entry: Option<TtEntry>,
        eval: Value,
    ) -> NodeInfo<'p, V> {
        let thread = &mut self.thread;
        let ply = window.ply;
        thread.at_mut(ply).eval = eval;
        thread.at_mut(ply + 1).killer = Move::NONE;
        thread.at_mut(ply + 2).cutoffs = 0;
        let back = if thread.earlier(ply, 2).eval == NO_VALUE { 4 } else { 2 };
        let eval_before = thread.earlier(ply, back).eval;
        NodeInfo {
            position,
            window,
            tt_entry,
            tt_move: tt_entry.map_or(Move::NONE, |entry| Move::from_code(entry.best_move)),
            excluded: thread.at(ply).excluded,
            tt_pv: PV || tt_entry.is_some_and(|entry| entry.tt_pv),
            eval,
            improving: eval != NO_VALUE && (eval_before == NO_VALUE || eval > eval_before),
            range: (-INFINITE, INFINITE),
        }
    }

    /// One of the parent's first moves is refuted, so its place in the order was too good.
    #[inline(always)]
    fn blame_early_move(&mut self, window: Window) {
        if self.thread.earlier(window.ply, 1).move_number <= 3 {
            self.thread.reward_quiet(window.ply - 1, 0, -history::bonus(window.depth) / 2);
        }
    }

    /// What the evaluation says of the move that led here: of its history, and of the depth that LMR gave it.
    #[inline(always)]
    fn hindsight(&mut self, node: &mut NodeInfo<'_, V>) {
        let ply = node.window.ply;
        let parent = *self.thread.earlier(ply, 1);
        if node.eval == NO_VALUE || parent.eval == NO_VALUE {
            return;
        }
        let gain = -node.eval - parent.eval;
        if node.tt_entry.is_none() {
            self.thread.reward_quiet(ply - 1, (gain * params::gain_bonus()).clamp(-1_200, 1_800), 0);
        }
        if parent.reduction >= 3 && gain > -params::hindsight_tolerance() {
            node.window.depth += 1;
        } else if !node.tt_pv && parent.reduction >= 1 && node.window.depth >= 2 && gain < -params::hindsight_margin() {
            node.window.depth -= 1;
        }
    }

    /// Internal iterative reduction (IIR): without a TT move the order is poor, and a shallower search will leave one.
    #[inline(always)]
    fn internal_iterative_reduction<const PV: bool>(&self, node: &mut NodeInfo<'_, V>) {
        if (PV || node.window.cut_node)
            && node.window.depth >= IIR_DEPTH
            && node.tt_move == Move::NONE
            && node.excluded == Move::NONE
            && !self.thread.is_exhaustive
        {
            node.window.depth -= 1;
        }
    }

    #[inline(always)]
    pub(super) fn move_info(&self, position: &Position<V>, mv: Move, context: MoveContext, number: i32) -> MoveInfo {
        MoveInfo {
            mv,
            number,
            is_quiet: !position.is_noisy(mv),
            is_forcing: context.forcing.includes(position, mv),
            gives_check: context.gives_check(position, mv),
            history: self.thread.histories.score(position, mv, context),
            butterfly_slot: context.butterfly_slot(position, mv),
        }
    }

    #[inline(always)]
    fn move_loop<const PV: bool>(&mut self, node: &mut NodeInfo<'_, V>) -> Value {
        let position = node.position;
        let ply = node.window.ply;
        if node.tt_move != Move::NONE && !position.is_legal(node.tt_move) {
            node.tt_move = Move::NONE;
        }
        let context = MoveContext::new(position, &self.thread, ply);
        let mut picker = MovePicker::all(node.tt_move, self.thread.at(ply).killer);
        let mut best = BestSoFar { value: -INFINITE, mv: Move::NONE, failed: ArrayVec::new() };
        let mut move_count = 0;
        while let Some(mv) = picker.next(position, &mut self.thread.move_buffers[ply], self.thread.histories, context) {
            if mv == node.excluded {
                continue;
            }
            move_count += 1;
            let info = self.move_info(position, mv, context, move_count);
            if self.prunes_move(node, info, best.value, &mut picker) {
                continue;
            }
            let extension = match self.extension::<PV>(node, mv) {
                Extension::Plies(plies) => plies,
                Extension::MultiCut(value) => return value,
            };
            let value = self.search_move::<PV>(node, info, extension, best.value);
            if self.thread.is_stopped {
                return 0;
            }
            best.value = best.value.max(value);
            if value <= node.window.alpha {
                if !best.failed.is_full() {
                    best.failed.add(mv);
                }
                continue;
            }
            best.mv = mv;
            if PV {
                self.thread.update_pv(mv, ply);
            }
            if value >= node.window.beta {
                self.update_histories(node, &best, context);
                break;
            }
            node.window.alpha = value;
            // The other moves must now beat a real line, which few will.
            if (3..14).contains(&node.window.depth) && !is_decided(value) && !self.thread.is_exhaustive {
                node.window.depth -= 1;
            }
        }
        if node.excluded != Move::NONE {
            return if move_count == 0 { node.window.alpha } else { best.value };
        }
        if move_count == 0 {
            return self.value_without_moves(position, ply);
        }
        if best.mv == Move::NONE && node.window.depth > 1 {
            // The move that led here has refuted the parent's.
            let bonus = history::bonus(node.window.depth) * params::refutation_bonus() / 16;
            self.thread.reward_quiet(ply - 1, bonus, bonus / 2);
        }
        // A shallow search's margin over beta is the least to be trusted.
        let Window { beta, depth, .. } = node.window;
        if best.value > beta && !is_decided(best.value) && !is_decided(beta) {
            best.value = (best.value * depth + beta) / (depth + 1);
        }
        best.value = best.value.max(node.range.0).min(node.range.1);
        self.store(node, &best);
        best.value
    }

    /// Searches one move: cheaply at first, then again in full if it beats alpha.
    #[inline(always)]
    pub(super) fn search_move<const PV: bool>(
        &mut self,
        node: &NodeInfo<'_, V>,
        info: MoveInfo,
        extension: i32,
        best: Value,
    ) -> Value {
        let window = node.window;
        let alpha = window.alpha;
        let next = self.make_move(node.position, info.mv, window.ply);
        self.thread.at_mut(window.ply).quiet = info.is_quiet.then_some(info.butterfly_slot);
        self.thread.at_mut(window.ply).move_number = info.number;
        let mut depth = window.depth - 1 + extension;
        let mut value = alpha + 1;
        if !PV || info.number > 1 {
            // A null-window search, with LMR.
            let lmr_depth = depth - self.late_move_reduction::<PV>(node, info, &next).min(depth - 1).max(0);
            let is_reduced = lmr_depth < depth;
            self.thread.at_mut(window.ply).reduction = depth - lmr_depth;
            value = -self.search::<false>(&next, window.null_child(alpha, lmr_depth, is_reduced || !window.cut_node));
            self.thread.at_mut(window.ply).reduction = 0;

            // The LMR re-search: deeper if the move did very well, and shallower if it barely passed.
            if is_reduced && value > alpha {
                let goes_deeper = value > best + 30 + 2 * depth;
                let goes_shallower = value < best + depth && depth > lmr_depth + 1;
                depth += i32::from(goes_deeper) - i32::from(goes_shallower);
                value = -self.search::<false>(&next, window.null_child(alpha, depth, !window.cut_node));
                if value > alpha {
                    self.thread.reward_quiet(window.ply, 0, history::bonus(depth) / 2);
                }
            }
        }

        // PVS: the full window, for the first move and for one that has beaten alpha.
        if PV && value > alpha {
            let full = Window { alpha: -window.beta, beta: -alpha, depth, ply: window.ply + 1, cut_node: false };
            value = -self.search::<true>(&next, full);
        }
        self.unmake_move();
        value
    }

    /// After a cutoff: the killer, a history bonus for the move, and a malus for those tried before it.
    #[inline(always)]
    fn update_histories(&mut self, node: &NodeInfo<'_, V>, best: &BestSoFar, context: MoveContext) {
        let thread = &mut self.thread;
        let position = node.position;
        let Window { beta, depth, ply, .. } = node.window;
        let bonus = history::bonus(depth + i32::from(best.value > beta + 50));
        let is_quiet = !position.is_noisy(best.mv);
        thread.at_mut(ply).cutoffs += 1;
        if is_quiet {
            thread.at_mut(ply).killer = best.mv;
            thread.histories.update_quiet(position, best.mv, context, bonus);
        } else {
            thread.histories.update_capture(position, best.mv, bonus);
        }
        if thread.earlier(ply, 1).move_number == 1 {
            thread.reward_quiet(ply - 1, 0, -history::bonus(depth) / 2);
        }
        let malus = -history::bonus(depth) * params::history_malus() / 16;
        for &mv in &best.failed {
            if position.is_noisy(mv) {
                thread.histories.update_capture(position, mv, malus);
            } else if is_quiet {
                thread.histories.update_quiet(position, mv, context, malus);
            }
        }
    }

    /// Stores the result in the TT, and in correction history how far it lies from the evaluation.
    #[inline(always)]
    fn store(&mut self, node: &NodeInfo<'_, V>, best: &BestSoFar) {
        let position = node.position;
        let Window { beta, depth, ply, .. } = node.window;
        let value = best.value;
        let bound = match best.mv {
            _ if value >= beta => Bound::Lower,
            Move::NONE if value <= node.window.alpha => Bound::Upper,
            _ => Bound::Exact,
        };
        let entry = TtEntry { best_move: best.mv.code(), value, depth, bound, tt_pv: node.tt_pv };
        self.thread.tt.store(tt_key(position), ply, entry);

        let is_positional = best.mv == Move::NONE || !position.is_noisy(best.mv);
        if node.eval != NO_VALUE && is_positional && !is_decided(value) && bound.decides(value, node.eval) {
            let previous = self.thread.previous_moves(ply);
            self.thread.histories.correction.update(position, previous, value - node.eval, depth);
        }
    }
}

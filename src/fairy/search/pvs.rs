//! Principal variation search (PVS), with singular extensions.

use arrayvec::ArrayVec;

use super::FairyWorker;
use super::history::{self, slot};
use super::movepick::{MovePicker, Picked};
use crate::boards::search::{MAX_EVALUATION, is_final, plain_eval, tt_key, value_by_rule, value_of};
use crate::fairy::movegen::Wanted;
use crate::fairy::moves::Move;
use crate::fairy::position::Fairy;
use crate::game::Game;
use crate::game::score::{Bound, INFINITE, MATE, MAX_PLY, NO_VALUE, Value, mate_in, mated_in};
use crate::search::tt::TtEntry;
use crate::search::window::Window;

const IIR_DEPTH: i32 = 4;
const SINGULAR_DEPTH: i32 = 5;

/// What is known about a node before its moves are searched.
#[derive(Clone, Copy)]
pub(super) struct Node<'p> {
    pub position: &'p Fairy,
    pub key: u64,
    pub window: Window,
    pub entry: Option<TtEntry>,
    pub is_pv: bool,
    /// Whether it is, or has been, on a principal variation.
    pub tt_pv: bool,
    /// `NO_VALUE` where the mover is forced.
    pub eval: Value,
    /// Whether the mover stands better than two plies ago.
    pub is_improving: bool,
    /// The move that a singular search leaves out.
    pub excluded: Option<Move>,
}

impl FairyWorker<'_, '_> {
    /// The value of a position that a move has just led to, failing soft. It means nothing once the search is stopped.
    #[inline(never)]
    pub(super) fn search(&mut self, position: &Fairy, window: Window) -> Value {
        let Window { alpha, beta, ply, .. } = window;
        let key = position.key();
        let tt_key = tt_key(self.base, position, key);
        self.base.shared.control.tt.prefetch(tt_key);
        if let Some(value) = value_by_rule(self.base, position, key, ply) {
            return value;
        }
        if let Some(outcome) = position.early_end() {
            return value_of(position, outcome, ply);
        }
        if ply >= MAX_PLY - 1 {
            return plain_eval(self.base, position);
        }

        // Mate distance pruning. A PV node must still find its line.
        let is_pv = beta - alpha > 1;
        if !is_pv && (mated_in(ply) >= beta || mate_in(ply) <= alpha) {
            return alpha.clamp(mated_in(ply), mate_in(ply));
        }

        // TT cutoff. A stored mate that this iteration cannot reach would hide the real way to one.
        let is_within_reach = |value: Value| !is_final(value) || MATE - value.abs() <= 2 * self.root_depth;
        let entry = self.base.shared.control.tt.probe(tt_key, ply);
        if let Some(TtEntry { value, depth, bound, .. }) = entry
            && !is_pv
            && depth >= window.depth.max(0)
            && bound.decides(value, beta)
            && is_within_reach(value)
        {
            return value;
        }

        let eval = self.static_eval(position, key, ply);
        let tt_pv = is_pv || entry.is_some_and(|entry| entry.tt_pv);
        let node = Node { position, key, window, entry, is_pv, tt_pv, eval, is_improving: false, excluded: None };
        self.base.keys.push(key);
        let value = if window.depth <= 0 { self.qsearch(&node) } else { self.pvs(node) };
        self.base.keys.pop();
        value
    }

    #[inline(never)]
    fn pvs(&mut self, mut node: Node<'_>) -> Value {
        let (ply, eval) = (node.window.ply, node.eval);
        self.at_mut(ply).eval = eval;
        self.at_mut(ply + 1).killer = None;
        self.at_mut(ply + 2).cutoffs = 0;
        let before = self.earlier(ply, if self.earlier(ply, 2).eval == NO_VALUE { 4 } else { 2 }).eval;
        node.is_improving = eval != NO_VALUE && (before == NO_VALUE || eval > before);
        if self.base.shared.is_selective {
            self.hindsight(&mut node);
            if let Some(value) = self.prune_node(&node) {
                return value;
            }
            node.is_improving |= eval != NO_VALUE && eval >= node.window.beta + self.margin(40);

            // Internal iterative reduction (IIR).
            let Window { depth, cut_node, .. } = node.window;
            let has_tt_move = node.entry.is_some_and(|entry| entry.best_move != 0);
            node.window.depth -= i32::from((node.is_pv || cut_node) && depth >= IIR_DEPTH && !has_tt_move);
        }
        self.move_loop(node)
    }

    #[inline(never)]
    fn move_loop(&mut self, mut node: Node<'_>) -> Value {
        let (position, ply) = (node.position, node.window.ply);
        let previous = self.previous(ply);
        let mut picker = MovePicker::new(self.at(ply).killer, previous);
        let tt_move = picker.generate(position, Wanted::All, node.entry.map_or(0, |entry| entry.best_move));
        if picker.moves.is_empty() {
            return value_of(position, position.result(), ply);
        }
        let (mut best, mut best_move) = (-INFINITE, None);
        let mut failed = ArrayVec::<Move, 32>::new();
        let mut number = 0;
        while let Some(picked) = picker.next(position, &self.memory.histories) {
            let Picked { mv, is_quiet, .. } = picked;
            if Some(mv) == node.excluded {
                continue;
            }
            number += 1;
            let history = match is_quiet {
                true => self.memory.histories.quiet_score(mv, slot(position.turn, mv), previous),
                false => self.memory.histories.capture_score(position, mv),
            };
            if best >= -MAX_EVALUATION && self.prunes_move(&node, picked, number, history, &mut picker) {
                continue;
            }
            let extension = match self.extension(&node, tt_move.filter(|&tt_move| tt_move == mv), picker.moves.len()) {
                Ok(plies) => plies,
                Err(multi_cut) => return multi_cut,
            };
            let Some(next) = self.make_move(position, mv, ply) else { return 0 };
            self.at_mut(ply).quiet = is_quiet.then_some(mv);
            let reduction = (number > 1).then(|| self.reduction(&node, picked, number, history, tt_move, &next));
            let window = Window { depth: node.window.depth + extension, ..node.window };
            let value = self.search_child(&next, window, reduction, best);
            if self.base.is_stopped {
                return 0;
            }
            best = best.max(value);
            if value <= node.window.alpha {
                // Moves that ignore a threat to a vital piece are as good as illegal.
                number -= i32::from(value == mated_in(ply + 2) && number > 1);
                _ = failed.try_push(mv);
                continue;
            }
            best_move = Some(mv);
            if node.is_pv {
                self.base.update_pv(ply, picked.index as u32);
            }
            if value >= node.window.beta {
                self.update_histories(&node, mv, value, &failed);
                break;
            }
            node.window.alpha = value;
            // The other moves must now beat a real line, which few will.
            let is_selective = self.base.shared.is_selective && !is_final(value);
            node.window.depth -= i32::from(is_selective && (3..14).contains(&node.window.depth));
        }
        match node.excluded {
            Some(_) if number == 0 => node.window.alpha,
            Some(_) => best,
            None => self.conclude(&node, best, best_move),
        }
    }

    /// Searches the position after a move of the node with this `window`. With a `reduction`, it is searched cheaply at
    /// first, and again if it beats alpha.
    #[inline(always)]
    pub(super) fn search_child(&mut self, next: &Fairy, window: Window, reduction: Option<i32>, best: Value) -> Value {
        let Window { alpha, beta, ply, cut_node, .. } = window;
        let is_pv = beta - alpha > 1;
        let mut depth = (window.depth - 1).max(0);
        if let Some(reduction) = reduction {
            let reduced = depth - reduction.min(depth - 1).max(0);
            self.at_mut(ply).reduction = depth - reduced;
            let mut value = -self.search(next, window.null_child(alpha, reduced, reduced < depth || !cut_node));
            self.at_mut(ply).reduction = 0;
            if reduced < depth && value > alpha {
                // Deeper if the move did very well, and shallower if it barely passed.
                let goes_shallower = value < best + depth && depth > reduced + 1;
                depth += i32::from(value > best + self.margin(30) + 2 * depth) - i32::from(goes_shallower);
                value = -self.search(next, window.null_child(alpha, depth, !cut_node));
                if value > alpha {
                    self.reward_quiet(ply, 0, history::bonus(depth) / 2);
                }
            }
            if !is_pv || value <= alpha {
                return value;
            }
        }
        -self.search(next, Window { alpha: -beta, beta: -alpha, depth, ply: ply + 1, cut_node: !is_pv && !cut_node })
    }

    /// The plies to add for a move, or the node's value if several moves fail high (multi-cut). `tt_move` is the move,
    /// if it is the TT's.
    #[inline(always)]
    fn extension(&mut self, node: &Node<'_>, tt_move: Option<Move>, move_count: usize) -> Result<i32, Value> {
        let Window { beta, depth, ply, cut_node, .. } = node.window;
        if !self.base.shared.is_selective || ply as i32 >= 2 * self.root_depth || node.excluded.is_some() {
            return Ok(0);
        }
        if move_count == 1 && node.position.rules.definition.must_capture {
            return Ok(1);
        }
        let (Some(mv), Some(entry)) = (tt_move, node.entry) else { return Ok(0) };
        let is_trusted = entry.depth >= depth - 3 && entry.bound != Bound::Upper && !is_final(entry.value);
        if depth < SINGULAR_DEPTH + i32::from(node.tt_pv) || !is_trusted {
            return Ok(0);
        }
        let needed = entry.value - self.margin(depth * (4 + 2 * i32::from(node.tt_pv && !node.is_pv)) / 4);
        let window = Window { alpha: needed - 1, beta: needed, depth: (depth - 1) / 2, ..node.window };
        let value = self.move_loop(Node { window, is_pv: false, excluded: Some(mv), ..*node });
        if value < needed {
            let margin = self.margin(20 + 100 * i32::from(node.is_pv));
            Ok(1 + i32::from(depth < self.root_depth && value < needed - margin))
        } else if !node.is_pv && value >= beta && !is_final(value) {
            Err(value)
        } else {
            Ok(if entry.value >= beta || cut_node { -2 } else { 0 })
        }
    }

    /// After a cutoff: the killer, a bonus for the move, and a malus for those tried before it.
    #[inline(always)]
    fn update_histories(&mut self, node: &Node<'_>, mv: Move, value: Value, failed: &[Move]) {
        let Window { beta, depth, ply, .. } = node.window;
        let (position, previous) = (node.position, self.previous(ply));
        let is_quiet = !position.is_noisy(mv);
        self.at_mut(ply).cutoffs += 1;
        if is_quiet {
            self.at_mut(ply).killer = Some(mv);
        }
        let histories = &mut self.memory.histories;
        histories.update(position, mv, previous, history::bonus(depth + i32::from(value > beta + 50)));
        for &mv in failed {
            if is_quiet || position.is_noisy(mv) {
                histories.update(position, mv, previous, -history::bonus(depth) * 7 / 8);
            }
        }
    }

    /// Learns from a node's best value and stores it. Returns the node's value.
    #[inline(always)]
    fn conclude(&mut self, node: &Node<'_>, mut value: Value, best_move: Option<Move>) -> Value {
        let Window { beta, depth, ply, .. } = node.window;
        let bound = Bound::of_node(best_move.is_some(), value, beta);
        if bound == Bound::Upper && depth > 1 {
            // The move that led here has refuted the parent's.
            self.reward_quiet(ply - 1, history::bonus(depth) * 5 / 8, history::bonus(depth) / 3);
        } else if value > beta && !is_final(value) && !is_final(beta) {
            // A shallow search's margin over beta is the least to be trusted.
            value = (value * depth + beta) / (depth + 1);
        }
        self.store(node, value, bound, best_move);
        let is_positional = best_move.is_none_or(|mv| !node.position.is_noisy(mv));
        if node.eval != NO_VALUE && is_positional && !is_final(value) && bound.decides(value, node.eval) {
            let previous = self.previous(ply);
            self.memory.histories.correct(node.position, previous, value - node.eval, depth);
        }
        value
    }

    #[inline(always)]
    pub(super) fn store(&self, node: &Node<'_>, value: Value, bound: Bound, best_move: Option<Move>) {
        let (best_move, depth) = (best_move.map_or(0, Move::code), node.window.depth.max(0));
        let entry = TtEntry { best_move, value, depth, bound, tt_pv: node.tt_pv };
        self.base.shared.control.tt.store(tt_key(self.base, node.position, node.key), node.window.ply, entry);
    }
}

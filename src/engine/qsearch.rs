//! Quiescence search (qsearch): captures, promotions and answers to check, until the evaluation can be trusted.

use super::history::MoveContext;
use super::movepick::MovePicker;
use super::params;
use super::pruning::has_pieces;
use super::see;
use super::thread::tt_key;
use super::worker::SearchWorker;
use crate::chess::{Move, Position, Variant};
use crate::game::score::{Bound, INFINITE, NO_VALUE, Value, WIN_BOUND, is_decided};
use crate::search::tt::{TtEntry, tt_adjusted_eval};
use crate::search::window::Window;
use crate::support::cpu::Cpu;

/// Later captures are tried only if they take back, which keeps boards full of queens in bounds.
const FREE_CAPTURES: i32 = 2;

/// A free function, so that it is compiled apart from `pvs` and the root.
pub(super) fn qsearch<V: Variant, C: Cpu, const PV: bool>(
    worker: &mut SearchWorker<'_, V, C>,
    position: &Position<V>,
    alpha: Value,
    beta: Value,
    ply: usize,
) -> Value {
    worker.cpu.run(
        #[inline(always)]
        || worker.qsearch_node::<PV>(position, Window { alpha, beta, depth: 0, ply, cut_node: false }),
    )
}

/// Captures alone overrate a fail high.
#[inline(always)]
fn towards_beta(value: Value, beta: Value) -> Value {
    if is_decided(value) || is_decided(beta) { value } else { (value + beta) / 2 }
}

impl<V: Variant, C: Cpu> SearchWorker<'_, V, C> {
    #[inline(always)]
    fn qsearch_node<const PV: bool>(&mut self, position: &Position<V>, window: Window) -> Value {
        let Window { beta, ply, .. } = window;
        if self.thread.enter::<PV>(ply) {
            return 0;
        }
        if let Some(value) = self.value_by_rule(position, ply) {
            return value;
        }
        let eval = self.static_eval(position, ply);

        // TT cutoff.
        let tt_entry = self.thread.tt.probe(tt_key(position), ply);
        let tt_entry = tt_entry.filter(|entry| self.thread.is_within_reach(entry.value, position, ply));
        if !PV
            && let Some(entry) = tt_entry
            && entry.bound.decides(entry.value, beta)
        {
            return entry.value;
        }

        // Stand pat, unless the mover is forced.
        let mut stand_pat = -INFINITE;
        if eval != NO_VALUE {
            stand_pat = tt_adjusted_eval(eval, tt_entry);
            if stand_pat >= beta {
                return towards_beta(stand_pat, beta);
            }
        }

        let tt_move = tt_entry.map_or(Move::NONE, |entry| Move::from_code(entry.best_move));
        let (value, best_move) = self.qsearch_moves::<PV>(position, window, tt_move, stand_pat);
        if self.thread.is_stopped {
            return 0;
        }
        if value == -INFINITE {
            return self.value_without_moves(position, ply);
        }
        let value = if value > beta { towards_beta(value, beta) } else { value };
        let bound = if value >= beta { Bound::Lower } else { Bound::Upper };
        let tt_pv = tt_entry.is_some_and(|entry| entry.tt_pv);
        let entry = TtEntry { best_move: best_move.code(), value, depth: 0, bound, tt_pv };
        self.thread.tt.store(tt_key(position), ply, entry);
        value
    }

    /// The best of `stand_pat` and the moves worth trying, and the move if one beat alpha.
    #[inline(always)]
    fn qsearch_moves<const PV: bool>(
        &mut self,
        position: &Position<V>,
        mut window: Window,
        tt_move: Move,
        stand_pat: Value,
    ) -> (Value, Move) {
        let Window { beta, ply, .. } = window;
        let must_move = stand_pat == -INFINITE;
        let uses_tt_move =
            tt_move != Move::NONE && (must_move || position.is_noisy(tt_move)) && position.is_legal(tt_move);
        let mut picker = MovePicker::for_qsearch(if uses_tt_move { tt_move } else { Move::NONE }, must_move);
        let context = MoveContext::for_qsearch(&self.thread, ply);
        let mut best_value = stand_pat;
        let mut best_move = Move::NONE;
        let mut move_count = 0;
        // A lone king's capture may turn a sure loss into a draw, and only one evasion may hold its fortress.
        let tries_all = V::IS_STANDARD && !has_pieces(position);
        window.alpha = window.alpha.max(stand_pat);
        while let Some(mv) = picker.next(position, &mut self.thread.move_buffers[ply], self.thread.histories, context) {
            if best_value > -WIN_BOUND
                && !tries_all
                && let Some(at_most) = self.qsearch_pruning(position, mv, window, stand_pat, move_count)
            {
                best_value = best_value.max(at_most);
                continue;
            }
            move_count += 1;
            let next = self.make_move(position, mv, ply);
            let value = -qsearch::<V, C, PV>(self, &next, -beta, -window.alpha, ply + 1);
            self.unmake_move();
            best_value = best_value.max(value);
            picker.skips_quiets |= best_value > -WIN_BOUND && !tries_all;
            if value > window.alpha {
                window.alpha = value;
                best_move = mv;
                if PV {
                    self.thread.update_pv(mv, ply);
                }
            }
            if value >= beta || self.thread.is_stopped {
                break;
            }
        }
        (best_value, best_move)
    }

    /// What `mv` counts for if it is to be skipped, after `move_count` others were searched.
    #[inline(always)]
    fn qsearch_pruning(
        &self,
        position: &Position<V>,
        mv: Move,
        window: Window,
        stand_pat: Value,
        move_count: i32,
    ) -> Option<Value> {
        // Futility (delta) pruning. The bound that the node leaves in the TT must allow for the move.
        let hope = stand_pat + params::capture_futility_margin();
        let is_calm = !V::FORCED_CAPTURE && stand_pat != -INFINITE;
        let best_case = hope + see::gain(position, mv);
        if is_calm && best_case < window.alpha {
            return Some(if is_decided(best_case) { stand_pat } else { best_case });
        }

        // Late move pruning (LMP), and SEE pruning.
        let is_recapture = self.thread.earlier(window.ply, 1).played.lands_on(mv.to());
        let is_late = move_count >= FREE_CAPTURES + i32::from(V::FORCED_CAPTURE) && !is_recapture;
        let must_gain = is_calm && hope < window.alpha;
        (is_late || self.overlooks(position, mv, window.ply) || !see::at_least(position, mv, must_gain.into()))
            .then_some(stand_pat)
    }
}

//! Pruning: of a whole node (RFP, razoring, NMP, ProbCut), and of single moves (LMP, futility, history, SEE).
//!
//! Margins are in centipawns.

use super::forcing::has_plain_checks;
use super::history::{MoveContext, PieceTo};
use super::lmr::ONE_PLY;
use super::movepick::MovePicker;
use super::params;
use super::pvs::{MoveInfo, NodeInfo};
use super::qsearch::qsearch;
use super::see;
use super::thread::tt_key;
use super::worker::SearchWorker;
use crate::chess::{Move, Position, Role, Variant};
use crate::game::Game;
use crate::game::score::{Bound, NO_VALUE, Value, WIN_BOUND, is_decided};
use crate::search::tt::{TtEntry, tt_adjusted_eval};
use crate::search::window::Window;
use crate::support::cpu::Cpu;

const RFP_DEPTH: i32 = 8;
const RAZORING_DEPTH: i32 = 4;
const NMP_DEPTH: i32 = 3;
const NMP_VERIFICATION_DEPTH: i32 = 12;
const PROBCUT_DEPTH: i32 = 5;
const TT_PROBCUT_MARGIN: Value = 220;
const FUTILITY_DEPTH: i32 = 8;
const HISTORY_PRUNING_DEPTH: i32 = 4;
const FORCING_SEE_MARGIN: Value = 200;

/// Whether the mover has more than its king and pawns.
#[inline(always)]
pub(super) fn has_pieces<V: Variant>(position: &Position<V>) -> bool {
    let board = position.board();
    board.side(position.turn()).meets(!board.role(Role::Pawn) & !board.role(Role::King))
}

impl<V: Variant, C: Cpu> SearchWorker<'_, V, C> {
    /// A value for a node whose evaluation is so far outside the window that its moves need no search.
    #[inline(always)]
    pub(super) fn prune_node(&mut self, node: &NodeInfo<'_, V>) -> Option<Value> {
        let Window { alpha, beta, depth, ply, .. } = node.window;
        if node.excluded != Move::NONE || is_decided(beta) || self.thread.is_exhaustive {
            return None;
        }

        // ProbCut by the TT alone, which also serves in check.
        if let Some(entry) = node.tt_entry
            && entry.depth >= depth - 4
            && entry.bound != Bound::Upper
            && entry.value >= beta + TT_PROBCUT_MARGIN
            && !is_decided(entry.value)
        {
            return Some(beta + TT_PROBCUT_MARGIN);
        }
        if node.eval == NO_VALUE {
            return None;
        }
        let estimate = tt_adjusted_eval(node.eval, node.tt_entry);

        // Reverse futility pruning (RFP).
        let rfp_margin = params::reverse_futility_margin() * (depth - i32::from(node.improving))
            + self.thread.at(ply).correction / 2;
        if depth <= RFP_DEPTH && !node.tt_pv && estimate - rfp_margin >= beta {
            return Some((estimate + beta) / 2);
        }

        // In antichess a quiet move can change everything, and having to move is often the trouble.
        if V::FORCED_CAPTURE {
            return None;
        }

        // Razoring.
        if depth <= RAZORING_DEPTH && estimate + params::razor_margin() * depth < alpha {
            let value = qsearch::<V, C, false>(self, node.position, alpha, beta, ply);
            if value <= alpha {
                return Some(value);
            }
        }

        if depth >= NMP_DEPTH
            && node.window.cut_node
            && estimate >= beta
            && node.eval >= beta - 12 * depth + params::null_move_margin()
            && let Some(value) = self.null_move_pruning(node, estimate)
        {
            return Some(value);
        }
        if has_plain_checks::<V>() && depth >= PROBCUT_DEPTH { self.probcut(node) } else { None }
    }

    /// ProbCut: a capture that beats beta by far in a shallow search will almost surely beat it in a deep one.
    #[inline(always)]
    fn probcut(&mut self, node: &NodeInfo<'_, V>) -> Option<Value> {
        let position = node.position;
        let window = node.window;
        let ply = window.ply;
        let raised = window.beta + params::probcut_margin() - 30 * i32::from(node.improving);
        if is_decided(raised) || node.tt_entry.is_some_and(|entry| entry.value < raised) {
            return None;
        }
        let context = MoveContext::for_qsearch(&self.thread, ply);
        let mut picker = MovePicker::for_qsearch(Move::NONE, false);
        while let Some(mv) = picker.next(position, &mut self.thread.move_buffers[ply], self.thread.histories, context) {
            if !see::at_least(position, mv, raised - node.eval) {
                continue;
            }
            let next = self.make_move(position, mv, ply);
            let mut value = -qsearch::<V, C, false>(self, &next, -raised, 1 - raised, ply + 1);
            if value >= raised {
                value = -self.search::<false>(&next, window.null_child(raised - 1, window.depth - 4, !window.cut_node));
            }
            self.unmake_move();
            if self.thread.is_stopped {
                return Some(0);
            }
            if value >= raised {
                let depth = window.depth - 3;
                let entry = TtEntry { best_move: mv.code(), value, depth, bound: Bound::Lower, tt_pv: node.tt_pv };
                self.thread.tt.store(tt_key(position), ply, entry);
                return Some(if is_decided(value) { value } else { value - (raised - window.beta) });
            }
        }
        None
    }

    /// Null move pruning (NMP): if passing still fails high, a real move almost surely does.
    #[inline(always)]
    fn null_move_pruning(&mut self, node: &NodeInfo<'_, V>, estimate: Value) -> Option<Value> {
        let position = node.position;
        let window = node.window;
        let Window { beta, ply, .. } = window;
        if !has_pieces(position) || ply < self.thread.nmp_min_ply || self.thread.earlier(ply, 1).played == PieceTo::NONE
        {
            return None;
        }
        let depth = window.depth - 4 - window.depth / 3 - ((estimate - beta) / 130).min(3);
        let next = self.make_null_move(position, ply);
        let value = -self.search::<false>(&next, window.null_child(beta - 1, depth, !window.cut_node));
        self.unmake_move();
        if value < beta {
            return None;
        }

        // A verification search without null moves, for fear of zugzwang.
        if window.depth >= NMP_VERIFICATION_DEPTH && self.thread.nmp_min_ply == 0 {
            self.thread.nmp_min_ply = ply + 1 + depth.max(0) as usize * 3 / 4;
            let verified = self.search::<false>(position, Window { depth, cut_node: false, ..window });
            self.thread.nmp_min_ply = 0;
            if verified < beta {
                return None;
            }
        }
        Some(if is_decided(value) { beta } else { value })
    }

    /// Whether to skip a move. It may also tell `picker` to skip the remaining quiet ones.
    #[inline(always)]
    pub(super) fn prunes_move(
        &self,
        node: &NodeInfo<'_, V>,
        info: MoveInfo,
        best: Value,
        picker: &mut MovePicker,
    ) -> bool {
        // Until one move avoids mate, every move counts.
        if best <= -WIN_BOUND || self.thread.is_exhaustive {
            return false;
        }
        let position = node.position;
        let Window { depth, ply, .. } = node.window;
        if self.overlooks(position, info.mv, ply) {
            return true;
        }

        // A king has few moves, and the one that holds a fortress has a bad history: it never wins.
        if V::IS_STANDARD && !has_pieces(position) {
            return false;
        }

        // SEE pruning of forcing moves, which nothing else prunes.
        if info.is_forcing {
            return !see::at_least(position, info.mv, -FORCING_SEE_MARGIN * depth);
        }

        // Late move pruning (LMP).
        let sixteenths = params::late_move_base() + params::late_move_growth() * depth * depth;
        let lmp_threshold = sixteenths / if node.improving { 16 } else { 32 };
        if info.number >= lmp_threshold {
            picker.skips_quiets = true;
        }

        if info.is_quiet && !info.gives_check {
            return self.prunes_quiet_move(node, info, picker);
        }

        // Futility pruning of captures that lose the exchange.
        let best_case = node.eval + see::gain(position, info.mv) / 2 + params::bad_capture_margin() * depth;
        if has_plain_checks::<V>()
            && !info.is_quiet
            && !picker.is_at_good_noisy()
            && !info.gives_check
            && node.eval != NO_VALUE
            && depth <= 6
            && best_case <= node.window.alpha
            && !is_decided(node.window.alpha)
        {
            return true;
        }

        // SEE pruning of captures and checks.
        let threshold = -params::noisy_exchange_margin() * depth - info.history / 128;
        (info.is_quiet || !picker.is_at_good_noisy()) && !see::at_least(position, info.mv, threshold)
    }

    #[inline(always)]
    fn prunes_quiet_move(&self, node: &NodeInfo<'_, V>, info: MoveInfo, picker: &mut MovePicker) -> bool {
        let Window { alpha, depth, .. } = node.window;
        let reduction = self.thread.lmr_table.base(depth, info.number) - info.history / 8;
        let lmr_depth = (depth - reduction / ONE_PLY).max(0);

        // Futility pruning.
        if node.eval != NO_VALUE
            && lmr_depth <= FUTILITY_DEPTH
            && node.eval + params::futility_base() + params::futility_margin() * lmr_depth <= alpha
            && !is_decided(alpha)
        {
            picker.skips_quiets = true;
            return true;
        }

        // History pruning.
        if depth <= HISTORY_PRUNING_DEPTH && info.history < -params::history_pruning_margin() * depth {
            picker.skips_quiets = true;
            return true;
        }

        // SEE pruning of quiet moves.
        !see::at_least(node.position, info.mv, -params::quiet_exchange_margin() * lmr_depth * lmr_depth)
    }
}

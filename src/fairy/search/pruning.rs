//! Pruning of a whole node (RFP, razoring, NMP) and of single moves (LMP, futility, history, SEE), and LMR.

use super::FairyWorker;
use super::history::NO_MOVE;
use super::movepick::{MovePicker, Picked};
use super::pvs::Node;
use crate::boards::search::is_final;
use crate::engine::lmr::ONE_PLY;
use crate::fairy::moves::Move;
use crate::fairy::position::Fairy;
use crate::fairy::squares::count;
use crate::game::score::{NO_VALUE, Value};
use crate::search::tt::tt_adjusted_eval;
use crate::search::window::Window;

const RFP_DEPTH: i32 = 8;
const RAZORING_DEPTH: i32 = 3;
const NMP_DEPTH: i32 = 3;
const FUTILITY_DEPTH: i32 = 8;
const HISTORY_PRUNING_DEPTH: i32 = 4;

/// Having to move is often the trouble with few pieces, and always where captures are forced.
#[inline(always)]
fn may_pass(position: &Fairy) -> bool {
    let us = position.turn;
    let pieces = position.sides[us] & !position.pawns(us) & !position.king(us);
    count(pieces) >= 2 && !position.rules.definition.flag_allows_reply
}

impl FairyWorker<'_, '_> {
    /// What the evaluation says of the move that led here: of its history, and of the depth that LMR gave it.
    #[inline(always)]
    pub(super) fn hindsight(&mut self, node: &mut Node<'_>) {
        let parent = *self.earlier(node.window.ply, 1);
        if node.eval == NO_VALUE || parent.eval == NO_VALUE {
            return;
        }
        let gain = -node.eval - parent.eval;
        if node.entry.is_none() {
            self.reward_quiet(node.window.ply - 1, (gain * 12).clamp(-1_200, 1_800), 0);
        }
        let may_shorten = !node.tt_pv && parent.reduction >= 1 && node.window.depth >= 2;
        node.window.depth +=
            i32::from(parent.reduction >= 3 && gain > 0) - i32::from(may_shorten && gain < -self.margin(60));
    }

    /// A value for a node whose evaluation is so far outside the window that its moves need no search.
    #[inline(always)]
    pub(super) fn prune_node(&mut self, node: &Node<'_>) -> Option<Value> {
        let Window { alpha, beta, depth, ply, cut_node } = node.window;
        if node.is_pv || node.eval == NO_VALUE || is_final(beta) {
            return None;
        }
        let estimate = tt_adjusted_eval(node.eval, node.entry);

        // Reverse futility pruning (RFP).
        let margin = self.margin(65 * depth - 50 * i32::from(node.is_improving));
        if depth <= RFP_DEPTH && !node.tt_pv && estimate - margin >= beta {
            return Some((estimate + beta) / 2);
        }
        if !node.position.values_material() {
            return None;
        }

        // Razoring.
        if depth <= RAZORING_DEPTH && estimate + self.margin(220 * depth) < alpha {
            let value = self.qsearch(&Node { window: Window { depth: 0, ..node.window }, ..*node });
            if value <= alpha {
                return Some(value);
            }
        }

        // Null move pruning (NMP).
        let is_promising = cut_node && estimate >= beta && node.eval >= beta + self.margin(30 - 12 * depth);
        if depth < NMP_DEPTH || !is_promising || self.earlier(ply, 1).played == NO_MOVE || !may_pass(node.position) {
            return None;
        }
        let entry = self.at_mut(ply);
        (entry.played, entry.quiet, entry.reduction) = (NO_MOVE, None, 0);
        let depth = depth - 4 - depth / 3 - ((estimate - beta) / self.margin(150)).min(3);
        let window = node.window.null_child(alpha, depth.max(0), false);
        let value = -self.search(&node.position.with_turn_passed(), window);
        (value >= beta).then_some(if is_final(value) { beta } else { value })
    }

    /// Whether to skip the move with this `number`, from 1. It may also tell `picker` to skip the remaining quiet ones.
    #[inline(always)]
    pub(super) fn prunes_move(
        &self,
        node: &Node<'_>,
        picked: Picked,
        number: i32,
        history: i32,
        picker: &mut MovePicker,
    ) -> bool {
        let Window { alpha, depth, .. } = node.window;
        if !self.base.shared.is_selective {
            return false;
        }

        // Late move pruning (LMP).
        picker.skips_quiets |= number >= (96 + 22 * depth * depth) / if node.is_improving { 16 } else { 32 };

        // SEE pruning of captures and forcing moves.
        if !picked.is_quiet || picked.is_forcing {
            return !picked.is_safe && !node.position.wins_at_least(picked.mv, -95 * depth - history / 128);
        }

        // Futility and history pruning.
        let lmr_depth = (depth - (self.lmr_table.base(depth, number) - history / 8) / ONE_PLY).max(0);
        let is_futile = node.eval != NO_VALUE && node.eval + self.margin(65 + 75 * lmr_depth) <= alpha;
        if (is_futile && lmr_depth <= FUTILITY_DEPTH && !is_final(alpha))
            || (depth <= HISTORY_PRUNING_DEPTH && history < -3_000 * depth)
        {
            picker.skips_quiets = true;
            return true;
        }

        // SEE pruning of quiet moves.
        !picked.is_safe && !node.position.wins_at_least(picked.mv, -23 * lmr_depth * lmr_depth)
    }

    /// Late move reductions (LMR): the plies by which to reduce a move. `next` is the position after it.
    #[inline(always)]
    pub(super) fn reduction(
        &self,
        node: &Node<'_>,
        picked: Picked,
        number: i32,
        history: i32,
        tt_move: Option<Move>,
        next: &Fairy,
    ) -> i32 {
        let Window { depth, ply, cut_node, .. } = node.window;
        if depth < 2 || !self.base.shared.is_selective {
            return 0;
        }
        let has_noisy_tt_move = tt_move.is_some_and(|mv| node.position.is_noisy(mv));
        let is_deep = node.entry.is_some_and(|entry| entry.depth >= depth);
        let changes = [
            (!picked.is_quiet, -1_250),
            (node.is_pv, -750),
            (node.tt_pv, if is_deep { -1_300 } else { -750 }),
            (next.is_check || picked.is_forcing, -1_300),
            (cut_node, if tt_move.is_none() { 1_800 } else { 1_100 }),
            (!node.is_improving, 480),
            (has_noisy_tt_move && picked.is_quiet, 750),
            (self.at(ply + 1).cutoffs > 3, 750),
        ];
        let mut reduction = self.lmr_table.base(depth, number) - 150 - history / 6;
        for &(applies, change) in &changes {
            reduction += i32::from(applies) * change;
        }
        reduction / ONE_PLY
    }
}

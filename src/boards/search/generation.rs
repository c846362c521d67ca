//! Listing a node's moves, and giving them their ranks.

use super::judging::{Alert, StaticEval, static_eval};
use super::movepick::MoveQueue;
use super::strategy::{HistoryMove, Strategy};
use super::worker::BoardWorker;
use crate::game::after_cold;
use crate::game::score::Value;
use crate::support::cpu::{Cpu, with_best_cpu};

/// A move that gains one swing rises by about as much as the best history gives.
const RANK_OF_SWING: i32 = 8_000;

/// Lists the legal moves, or only the tactical ones.
#[inline(never)]
pub(super) fn generate<G: Strategy>(position: &G, only_tactical: bool, moves: &mut G::Moves) {
    with_best_cpu!(cpu => cpu.run(#[inline(always)] || {
        if only_tactical { position.noisy_moves(moves) } else { position.moves(moves) }
    }))
}

/// Queues all the moves but the one at `tried`, by their static scores.
#[inline(never)]
pub(super) fn queue_moves<G: Strategy>(
    worker: &mut BoardWorker<'_>,
    position: &G,
    queue: &MoveQueue,
    moves: &[G::Move],
    tried: Option<usize>,
) {
    with_best_cpu!(cpu => cpu.run(#[inline(always)] || {
        for (index, &mv) in moves.iter().enumerate() {
            if Some(index) != tried {
                worker.ordering.push(queue, index, mv.slot(), position.order_score(mv));
            }
        }
    }))
}

/// Follows [`queue_moves`] in a node that is deep enough to pay for judging the position after each move.
#[inline(never)]
pub(super) fn promote_by_evaluation<G: Strategy>(
    worker: &mut BoardWorker<'_>,
    position: &G,
    before: Value,
    queue: &MoveQueue,
    moves: &[G::Move],
    tried: Option<usize>,
) {
    let queued = moves.iter().enumerate().filter(|&(index, _)| Some(index) != tried);
    for (place, (_, &mv)) in queued.enumerate() {
        let child = after_cold(position, mv);
        let gain = match static_eval(worker, &child, Some(child.key()), Alert::Forced) {
            StaticEval::Quiet(value) if child.turn() == position.turn() => value - before,
            StaticEval::Quiet(value) => -value - before,
            // A move that forces the answer is seldom the best, and is never the worst.
            _ => -worker.shared.swing / 2,
        };
        worker.ordering.promote(queue, place, gain * RANK_OF_SWING / worker.shared.swing);
    }
}

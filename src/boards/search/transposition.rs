//! What the search keeps in the transposition table (TT).

use super::movepick::MoveIndex;
use super::pvs::NodeBounds;
use super::strategy::Strategy;
use super::worker::BoardWorker;
use crate::game::score::{Bound, Value};
use crate::search::tt::TtEntry;

/// Values with contempt for one side must not serve the other.
#[inline(always)]
pub fn tt_key<G: Strategy>(worker: &BoardWorker<'_>, position: &G, key: u64) -> u64 {
    let contempt_key = worker.shared.contempt_side.map_or(0, |side| side.pick(1 << 62, 1 << 63));
    key ^ contempt_key ^ position.extra_key().wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// The TT's value if it settles the node, and else its move if it has one.
#[inline(always)]
pub(super) fn probe(worker: &BoardWorker<'_>, tt_key: u64, bounds: NodeBounds) -> Result<Value, Option<MoveIndex>> {
    let entry = worker.shared.control.tt.probe(tt_key, bounds.ply).ok_or(None)?;
    if !bounds.is_pv() && entry.depth >= bounds.depth && entry.bound.decides(entry.value, bounds.beta) {
        return Ok(entry.value);
    }
    Err(MoveIndex::from(entry.best_move).checked_sub(1))
}

pub(super) fn store(
    worker: &BoardWorker<'_>,
    tt_key: u64,
    bounds: NodeBounds,
    value: Value,
    bound: Bound,
    best_move: Option<MoveIndex>,
) {
    if worker.is_stopped {
        return;
    }
    let best_move = best_move.and_then(|index| u16::try_from(index + 1).ok()).unwrap_or(0);
    let entry = TtEntry { best_move, value, depth: bounds.depth, bound, tt_pv: bounds.is_pv() };
    worker.shared.control.tt.store(tt_key, bounds.ply, entry);
}

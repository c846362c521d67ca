//! Quiescence search (qsearch).

use super::generation::{generate, queue_moves};
use super::judging::{Alert, StaticEval, static_eval};
use super::pvs::{MovePlan, NodeBounds, search_move, value_of};
use super::strategy::{MAX_EVALUATION, Strategy};
use super::transposition::{probe, store, tt_key};
use super::worker::BoardWorker;
use crate::game::score::{Bound, INFINITE, MAX_PLY, Value};

/// Beyond the nominal depth, only this many of a node's moves are tried, over at most this many plies.
const QSEARCH_WIDTH: usize = 4;
const QSEARCH_DEPTH: i32 = 16;

/// Plays out forced and tactical moves until the position is quiet enough to evaluate.
#[inline(never)]
pub(super) fn qsearch<G: Strategy>(worker: &mut BoardWorker<'_>, position: &G, key: u64, bounds: NodeBounds) -> Value {
    let alert = match bounds.depth {
        _ if bounds.ply >= MAX_PLY - 1 => Alert::GameOver,
        0 => Alert::Threatened,
        depth if depth > -QSEARCH_DEPTH => Alert::Forced,
        _ => Alert::GameOver,
    };
    let (mut best, width) = match static_eval(worker, position, None, alert) {
        StaticEval::GameOver => return value_of(position, position.result(), bounds.ply),
        // Stand pat.
        StaticEval::Quiet(value) if value >= bounds.beta || alert == Alert::GameOver => return value,
        StaticEval::Quiet(value) => (value, QSEARCH_WIDTH),
        StaticEval::Forced => (-INFINITE, QSEARCH_WIDTH),
        StaticEval::Threatened => (-INFINITE, usize::MAX),
    };
    let mut moves = G::Moves::default();
    generate(position, best != -INFINITE, &mut moves);
    if moves.is_empty() {
        return best;
    }

    // A look at the TT costs about a node, so it pays only where there is a choice.
    let tt_key = (moves.len() > 2).then(|| tt_key(worker, position, key));
    let tt_bounds = NodeBounds { depth: if alert == Alert::Threatened { 0 } else { -1 }, ..bounds };
    if let Some(tt_key) = tt_key
        && let Ok(value) = probe(worker, tt_key, tt_bounds)
    {
        return value;
    }
    let mut queue = worker.ordering.open(position.turn(), bounds.ply, moves.len());
    queue_moves(worker, position, &queue, &moves, None);
    let mut best_move = None;
    while best < bounds.beta
        && !worker.is_stopped
        && (queue.tried() < width || best < -MAX_EVALUATION)
        && let Some(picked) = worker.ordering.next(&mut queue)
    {
        let alpha = bounds.alpha.max(best);
        let plan = MovePlan { bounds: NodeBounds { alpha, ..bounds }, is_first: true, reduction: 0 };
        let value = search_move(worker, position, moves[picked.index as usize], plan);
        best = best.max(value);
        best_move = if value > alpha { Some(picked.index) } else { best_move };
    }
    worker.ordering.close(queue);
    if let Some(tt_key) = tt_key
        && !bounds.is_pv()
    {
        let bound = if best >= bounds.beta { Bound::Lower } else { Bound::Upper };
        // An index among the tactical moves alone would mean another move to the main search.
        store(worker, tt_key, tt_bounds, best, bound, best_move.filter(|_| width == usize::MAX));
    }
    best
}

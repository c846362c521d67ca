//! Principal variation search (PVS).

use super::generation::{generate, promote_by_evaluation, queue_moves};
use super::judging::{Alert, StaticEval, static_eval};
use super::movepick::{MoveIndex, late_move_reduction};
use super::qsearch::qsearch;
use super::strategy::{HistoryMove, MAX_EVALUATION, POINT, Strategy, is_final, outcome_value};
use super::transposition::{probe, store, tt_key};
use super::worker::{BoardWorker, Judge};
use crate::game::Outcome;
use crate::game::score::{Bound, INFINITE, MAX_PLY, Value, mate_in, mated_in};

const RFP_DEPTH: i32 = 3;
const PROBCUT_DEPTH: i32 = 3;
/// From this depth on, moves are ordered by the evaluation after them.
const JUDGED_ORDER_DEPTH: i32 = 5;
/// [`Strategy::finish`] takes over with up to this many plies left, where it costs no more than a search that is
/// `FINISH_LEAD` plies short of the end.
const FINISH_PLIES: i32 = 11;
const FINISH_LEAD: i32 = 5;

/// The window and the depth of a node's search.
#[derive(Clone, Copy)]
pub struct NodeBounds {
    pub depth: i32,
    pub ply: usize,
    pub alpha: Value,
    pub beta: Value,
}

impl NodeBounds {
    #[inline(always)]
    pub fn is_pv(self) -> bool {
        self.beta - self.alpha > 1
    }
}

/// How one of the moves of a node with these `bounds` is to be searched.
#[derive(Clone, Copy)]
pub struct MovePlan {
    pub bounds: NodeBounds,
    pub is_first: bool,
    pub reduction: i32,
}

/// Makes a move and searches it: with a null window and less depth (LMR) first, and again if it beats alpha.
#[inline(never)]
pub(super) fn search_move<G: Strategy>(
    worker: &mut BoardWorker<'_>,
    position: &G,
    mv: G::Move,
    plan: MovePlan,
) -> Value {
    if !worker.may_move() {
        return 0;
    }
    let next = position.after(mv);
    let keeps_turn = next.turn() == position.turn();
    let NodeBounds { depth, ply, alpha, beta } = plan.bounds;
    worker.ordering.play(ply, mv.slot());
    let mut reduction = if plan.is_first { 0 } else { plan.reduction };
    let mut high = if plan.is_first { beta } else { alpha + 1 };
    loop {
        let mut child = NodeBounds { depth: depth - 1 - reduction, ply: ply + 1, alpha, beta: high };
        if !keeps_turn {
            child.alpha = -high;
            child.beta = -alpha;
        }
        let for_child = search(worker, &next, child);
        let value = if keeps_turn { for_child } else { -for_child };
        if value <= alpha || worker.is_stopped {
            return value;
        } else if reduction > 0 {
            reduction = 0;
        } else if high < beta && value < beta {
            high = beta;
        } else {
            return value;
        }
    }
}

/// The value of a position that a move has just led to.
#[inline(always)]
fn search<G: Strategy>(worker: &mut BoardWorker<'_>, position: &G, mut bounds: NodeBounds) -> Value {
    let key = position.key();
    if let Some(value) = value_by_rule(worker, position, key, bounds.ply) {
        return value;
    }
    if let Some(tables) = worker.shared.tables
        && let Some(value) = position.look_up(tables)
        && position.count_moves() > 0
    {
        worker.shared.control.add_tablebase_hits(1);
        return value;
    }
    if G::HAS_FINISH && position.plies_left() <= FINISH_PLIES {
        let lead = if worker.shared.handicap.is_none() { FINISH_LEAD } else { 0 };
        if position.plies_left() <= bounds.depth + lead {
            if !bounds.is_pv() {
                return finish(worker, position, bounds.beta);
            }
            bounds.depth = position.plies_left();
        }
    }
    if bounds.depth <= 0 || bounds.ply >= MAX_PLY - 1 {
        qsearch(worker, position, key, bounds)
    } else {
        pvs(worker, position, key, bounds)
    }
}

/// Enters a node, and gives its value if a repetition or a counter ends the game there.
#[inline(always)]
pub fn value_by_rule<G: Strategy>(worker: &mut BoardWorker<'_>, position: &G, key: u64, ply: usize) -> Option<Value> {
    worker.clear_pv(ply);
    worker.selective_depth = worker.selective_depth.max(ply);
    let repeats = worker.keys.repeats(key);
    if let Some(outcome) = position.adjudge(repeats.count) {
        // What the board decides outranks a counter.
        let outcome = if position.count_moves() == 0 { position.result() } else { outcome };
        return Some(value_of(position, outcome, ply));
    }
    (repeats.is_cycle && position.adjudge(2).is_some_and(|outcome| outcome.winner.is_none())).then_some(0)
}

/// A bound on the game's final value that says whether it reaches `beta`.
#[inline(always)]
fn finish<G: Strategy>(worker: &mut BoardWorker<'_>, position: &G, beta: Value) -> Value {
    let mut moves = 0;
    let margin = position.finish((beta + POINT - 1).div_euclid(POINT), worker.ending_cache, &mut moves);
    worker.add_moves(moves);
    POINT * margin
}

#[inline]
pub fn value_of<G: Strategy>(position: &G, outcome: Outcome, ply: usize) -> Value {
    outcome_value::<G>(outcome, position.turn(), ply)
}

/// What a node has found out before it tries its moves.
#[derive(Clone, Copy)]
struct NodeFacts {
    eval: StaticEval,
    tt_move: Option<MoveIndex>,
    is_selective: bool,
    /// After how many moves the quiet ones are skipped.
    quiet_limit: usize,
}

#[inline(never)]
fn pvs<G: Strategy>(worker: &mut BoardWorker<'_>, position: &G, key: u64, mut bounds: NodeBounds) -> Value {
    let is_pv = bounds.is_pv();

    // Mate distance pruning.
    bounds.alpha = bounds.alpha.max(mated_in(bounds.ply));
    bounds.beta = bounds.beta.min(mate_in(bounds.ply));
    if bounds.alpha >= bounds.beta {
        return bounds.alpha;
    }
    let reaches_end = bounds.depth >= position.plies_left();
    if reaches_end {
        bounds.depth = position.plies_left();
    }

    // The TT's entry is on its way while the position is judged.
    let tt_key = tt_key(worker, position, key);
    worker.shared.control.tt.prefetch(tt_key);
    let eval = static_eval(worker, position, Some(key), Alert::Forced);
    if eval == StaticEval::GameOver {
        return value_of(position, position.result(), bounds.ply);
    }
    let tt_move = match probe(worker, tt_key, bounds) {
        Ok(value) if !is_pv => return value,
        // Mate distance pruning may have closed a PV node's window.
        found => found.err().flatten(),
    };

    let is_selective = worker.shared.is_selective && !reaches_end;
    let mut facts = NodeFacts { eval, tt_move, is_selective, quiet_limit: usize::MAX };
    if is_selective && !is_pv && !is_final(bounds.beta) {
        if let Some(value) = prune_node(worker, position, key, bounds, eval) {
            return value;
        }
        if let StaticEval::Quiet(eval) = eval {
            facts.quiet_limit = quiet_move_limit(bounds, eval, worker.shared.swing);
        }
    }

    worker.keys.push(key);
    let (value, best_move) = move_loop(worker, position, bounds, facts);
    worker.keys.pop();
    let bound = Bound::of_node(best_move.is_some(), value, bounds.beta);
    store(worker, tt_key, bounds, value, bound, best_move);
    value
}

/// A value of at least beta, if the evaluation or a shallow search clears beta by a safe margin.
#[inline(always)]
fn prune_node<G: Strategy>(
    worker: &mut BoardWorker<'_>,
    position: &G,
    key: u64,
    bounds: NodeBounds,
    eval: StaticEval,
) -> Option<Value> {
    let swing = worker.shared.swing;
    if let StaticEval::Quiet(eval) = eval {
        // Reverse futility pruning (RFP).
        if bounds.depth <= RFP_DEPTH && eval - swing * (bounds.depth + 1) / 2 >= bounds.beta {
            return Some((eval + bounds.beta) / 2);
        }
        if eval < bounds.beta {
            return None;
        }
    }

    // ProbCut.
    let margin = swing * (50 + 6 * bounds.depth) / 100;
    let probcut_beta = bounds.beta + margin;
    if bounds.depth < PROBCUT_DEPTH || is_final(probcut_beta) {
        return None;
    }
    let shallow = NodeBounds { depth: bounds.depth * 2 / 5, alpha: probcut_beta - 1, beta: probcut_beta, ..bounds };
    let value = pvs(worker, position, key, shallow);
    if value < probcut_beta {
        return None;
    }
    Some(if is_final(value) { bounds.beta } else { value - margin })
}

#[inline]
fn quiet_move_limit(bounds: NodeBounds, eval: Value, swing: Value) -> usize {
    match bounds.depth {
        // Futility pruning.
        ..=2 if eval + swing * (bounds.depth + 1) <= bounds.alpha => 3,
        // Late move pruning (LMP).
        ..=4 => (5 + 3 * bounds.depth * bounds.depth) as usize,
        _ => usize::MAX,
    }
}

/// The best value, and its move if that is above alpha.
#[inline(always)]
fn move_loop<G: Strategy>(
    worker: &mut BoardWorker<'_>,
    position: &G,
    mut bounds: NodeBounds,
    facts: NodeFacts,
) -> (Value, Option<MoveIndex>) {
    let mut moves = G::Moves::default();
    generate(position, false, &mut moves);
    // The other moves are scored only if the TT's fails. An index from a false hit may be out of range.
    let first = facts.tt_move.map(|index| index as usize).filter(|&index| index < moves.len());
    let mut queue = worker.ordering.open(position.turn(), bounds.ply, moves.len());
    if let Some(index) = first {
        worker.ordering.push(&queue, index, moves[index].slot(), 0);
    }
    let is_pv = bounds.is_pv();
    // One-reply extension: a move that leaves no choice, such as a pass, costs no depth.
    bounds.depth += i32::from(moves.len() == 1);
    let mut best_value = -INFINITE;
    let mut best_move = None;
    loop {
        let tried = queue.tried();
        if tried == usize::from(first.is_some()) && tried < moves.len() {
            queue_moves(worker, position, &queue, &moves, first);
            if bounds.depth >= JUDGED_ORDER_DEPTH
                && moves.len() > tried + 1
                && let (StaticEval::Quiet(eval), Judge::Learned(_)) = (facts.eval, worker.shared.judge)
            {
                promote_by_evaluation(worker, position, eval, &queue, &moves, first);
            }
        }
        let Some(picked) = worker.ordering.next(&mut queue) else { break };
        let is_lost = best_value < -MAX_EVALUATION;
        if tried >= facts.quiet_limit && !picked.is_tactical && !is_lost {
            break;
        }
        let may_reduce = facts.is_selective && !picked.is_tactical;
        let reduction = if may_reduce { late_move_reduction(bounds.depth, tried, is_pv, picked.history) } else { 0 };
        let plan = MovePlan { bounds, is_first: tried == 0, reduction };
        let value = search_move(worker, position, moves[picked.index as usize], plan);
        if worker.is_stopped {
            break;
        }
        best_value = best_value.max(value);
        if value > bounds.alpha {
            bounds.alpha = value;
            best_move = Some(picked.index);
            if is_pv {
                worker.update_pv(bounds.ply, picked.index);
            }
            if value >= bounds.beta {
                worker.ordering.update_history(&queue, bounds.depth);
                break;
            }
        }
    }
    worker.ordering.close(queue);
    (best_value, best_move)
}

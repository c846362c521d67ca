//! Principal variation search (PVS) and quiescence search (qsearch): the only part that is compiled for each game.

use super::movepick::{MoveIndex, MoveQueue, late_move_reduction};
use super::strategy::{MAX_EVALUATION, Strategy, is_final, outcome_value};
use super::worker::{BoardShared, BoardWorker};
use crate::game::Outcome;
use crate::game::Side;
use crate::game::score::{Bound, INFINITE, MAX_PLY, Value, mate_in, mated_in};
use crate::game::settings::Evaluation;
use crate::search::tt::TtEntry;
use crate::support::cpu::{Cpu, with_best_cpu};

/// Beyond the nominal depth, only this many of a node's moves are tried, over at most this many plies.
const QSEARCH_WIDTH: usize = 4;
const QSEARCH_DEPTH: i32 = 16;
/// Deeper nodes get ProbCut in its place.
const RFP_DEPTH: i32 = 3;

/// The window and the depth of a node's search.
#[derive(Clone, Copy)]
pub(super) struct NodeBounds {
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
pub(super) struct MovePlan {
    pub bounds: NodeBounds,
    pub is_first: bool,
    pub reduction: i32,
}

/// What can be said of a position without searching it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum StaticEval {
    GameOver,
    Forced,
    Quiet(Value),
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
fn search<G: Strategy>(worker: &mut BoardWorker<'_>, position: &G, bounds: NodeBounds) -> Value {
    worker.clear_pv(bounds.ply);
    worker.selective_depth = worker.selective_depth.max(bounds.ply);
    let key = position.key();
    let repeats = worker.keys.repeats(key);
    if let Some(outcome) = position.adjudge(repeats.count) {
        // What the board decides outranks a counter.
        let outcome = if position.count_moves() == 0 { position.result() } else { outcome };
        return value_of(position, outcome, bounds.ply);
    }
    if repeats.is_cycle && position.adjudge(2).is_some_and(|outcome| outcome.winner.is_none()) {
        return 0;
    }
    if bounds.depth <= 0 || bounds.ply >= MAX_PLY - 1 {
        qsearch(worker, position, bounds)
    } else {
        pvs(worker, position, key, bounds)
    }
}

#[inline]
fn value_of<G: Strategy>(position: &G, outcome: Outcome, ply: usize) -> Value {
    outcome_value(outcome, position.turn(), ply, G::PLAYS_FOR_MARGIN)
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

    // TT cutoff. Values with contempt for one side must not serve the other.
    let contempt_key = worker.shared.contempt_side.map_or(0, |side| side.pick(1 << 62, 1 << 63));
    let tt_key = key ^ contempt_key ^ position.extra_key().wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let tt_entry = worker.shared.control.tt.probe(tt_key, bounds.ply);
    if !is_pv
        && let Some(entry) = tt_entry
        && entry.depth >= bounds.depth
        && entry.bound.decides(entry.value, bounds.beta)
    {
        return entry.value;
    }

    let eval = static_eval(worker, position, true);
    if eval == StaticEval::GameOver {
        return value_of(position, position.result(), bounds.ply);
    }
    let is_selective = worker.shared.is_selective && !reaches_end;
    let mut quiet_limit = usize::MAX;
    if let StaticEval::Quiet(eval) = eval
        && is_selective
        && !is_pv
        && !is_final(bounds.beta)
    {
        if let Some(value) = prune_node(worker, position, key, bounds, eval) {
            return value;
        }
        quiet_limit = quiet_move_limit(bounds, eval, G::SWING);
    }

    worker.keys.push(key);
    let tt_move = tt_entry.and_then(|entry| MoveIndex::from(entry.best_move).checked_sub(1));
    let (value, best_move) = move_loop(worker, position, bounds, tt_move, is_selective, quiet_limit);
    worker.keys.pop();
    store(worker, tt_key, bounds, value, best_move);
    value
}

/// A value of at least beta, if the evaluation or a shallow search clears beta by a safe margin.
#[inline(always)]
fn prune_node<G: Strategy>(
    worker: &mut BoardWorker<'_>,
    position: &G,
    key: u64,
    bounds: NodeBounds,
    eval: Value,
) -> Option<Value> {
    // Reverse futility pruning (RFP).
    if bounds.depth <= RFP_DEPTH {
        return (eval - G::SWING * bounds.depth >= bounds.beta).then_some((eval + bounds.beta) / 2);
    }

    // ProbCut.
    let margin = G::SWING * (bounds.depth + 4) / 10;
    let probcut_beta = bounds.beta + margin;
    if eval < bounds.beta || is_final(probcut_beta) {
        return None;
    }
    let shallow = NodeBounds { depth: bounds.depth * 2 / 5, alpha: probcut_beta - 1, beta: probcut_beta, ..bounds };
    let value = pvs(worker, position, key, shallow);
    if value < probcut_beta {
        return None;
    }
    Some(if is_final(value) { bounds.beta } else { value - margin })
}

/// After how many moves the quiet ones are skipped.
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
    tt_move: Option<MoveIndex>,
    is_selective: bool,
    quiet_limit: usize,
) -> (Value, Option<MoveIndex>) {
    let mut moves = G::Moves::default();
    let mut queue = generate(worker, position, bounds.ply, false, &mut moves);
    if let Some(index) = tt_move {
        worker.ordering.prefer(&queue, index);
    }
    let is_pv = bounds.is_pv();
    // One-reply extension: a move that leaves no choice, such as a pass, costs no depth.
    bounds.depth += i32::from(moves.len() == 1);
    let mut best_value = -INFINITE;
    let mut best_move = None;
    while let Some(picked) = worker.ordering.next(&mut queue) {
        let tried = queue.tried() - 1;
        let is_lost = best_value < -MAX_EVALUATION;
        if tried >= quiet_limit && !picked.is_tactical && !is_lost {
            break;
        }
        let may_reduce = is_selective && !picked.is_tactical;
        let reduction = if may_reduce { late_move_reduction(bounds.depth, tried, is_pv) } else { 0 };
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

fn store(worker: &BoardWorker<'_>, tt_key: u64, bounds: NodeBounds, value: Value, best_move: Option<MoveIndex>) {
    if worker.is_stopped {
        return;
    }
    let bound = match best_move {
        None => Bound::Upper,
        Some(_) if value >= bounds.beta => Bound::Lower,
        Some(_) => Bound::Exact,
    };
    let best_move = best_move.and_then(|index| u16::try_from(index + 1).ok()).unwrap_or(0);
    let entry = TtEntry { best_move, value, depth: bounds.depth, bound, tt_pv: bounds.is_pv() };
    worker.shared.control.tt.store(tt_key, bounds.ply, entry);
}

/// Plays out forced and tactical moves until the position is quiet enough to evaluate.
#[inline(never)]
fn qsearch<G: Strategy>(worker: &mut BoardWorker<'_>, position: &G, mut bounds: NodeBounds) -> Value {
    let may_go_on = bounds.depth > -QSEARCH_DEPTH && bounds.ply < MAX_PLY - 1;
    let mut best = match static_eval(worker, position, may_go_on) {
        StaticEval::GameOver => return value_of(position, position.result(), bounds.ply),
        // Stand pat.
        StaticEval::Quiet(value) if value >= bounds.beta || !may_go_on => return value,
        StaticEval::Quiet(value) => value,
        StaticEval::Forced => -INFINITE,
    };
    let mut moves = G::Moves::default();
    let mut queue = generate(worker, position, bounds.ply, best != -INFINITE, &mut moves);
    while best < bounds.beta
        && !worker.is_stopped
        && (queue.tried() < QSEARCH_WIDTH || best < -MAX_EVALUATION)
        && let Some(picked) = worker.ordering.next(&mut queue)
    {
        bounds.alpha = bounds.alpha.max(best);
        let plan = MovePlan { bounds, is_first: true, reduction: 0 };
        best = best.max(search_move(worker, position, moves[picked.index as usize], plan));
    }
    worker.ordering.close(queue);
    best
}

/// What [`evaluate`] is to heed.
#[derive(Clone, Copy, Default)]
struct EvalMode {
    may_be_over: bool,
    may_be_forced: bool,
    kind: Evaluation,
    contempt_side: Option<Side>,
}

/// The one place where a game's evaluation is compiled.
#[inline(never)]
fn evaluate<G: Strategy>(position: &G, mode: EvalMode) -> StaticEval {
    with_best_cpu!(cpu => cpu.run(#[inline(always)] || {
        if mode.may_be_over && position.is_over() {
            StaticEval::GameOver
        } else if mode.may_be_forced && position.is_forced() {
            StaticEval::Forced
        } else if mode.kind == Evaluation::Material {
            StaticEval::Quiet(position.material())
        } else if mode.kind == Evaluation::Handwritten && let Some(value) = position.without_network() {
            StaticEval::Quiet(value)
        } else {
            let sign = mode.contempt_side.map_or(0, |side| if side == position.turn() { 1 } else { -1 });
            StaticEval::Quiet(position.evaluate() + sign * position.contempt())
        }
    }))
}

/// [`Strategy::evaluate`] for callers outside the search. The method itself is inlined wherever it is called.
pub fn evaluate_cold<G: Strategy>(position: &G) -> Value {
    evaluate_as(position, Evaluation::Best)
}

pub(super) fn evaluate_as<G: Strategy>(position: &G, kind: Evaluation) -> Value {
    match evaluate(position, EvalMode { kind, ..EvalMode::default() }) {
        StaticEval::Quiet(value) => value,
        StaticEval::GameOver | StaticEval::Forced => unreachable!("the mode rules both out"),
    }
}

#[inline(always)]
fn static_eval<G: Strategy>(worker: &BoardWorker<'_>, position: &G, may_be_forced: bool) -> StaticEval {
    debug_assert_eq!(position.is_over(), position.legal_moves().is_empty(), "{}", position.fen());
    let shared = worker.shared;
    let BoardShared { evaluation: kind, contempt_side, .. } = *shared;
    let eval = evaluate(position, EvalMode { may_be_over: true, may_be_forced, kind, contempt_side });
    let StaticEval::Quiet(mut value) = eval else { return eval };
    if let Some(handicap) = &shared.handicap {
        value += handicap.noise(position.key());
    }
    StaticEval::Quiet(value.clamp(-MAX_EVALUATION, MAX_EVALUATION))
}

/// Lists the legal moves, or only the tactical ones, and queues them.
#[inline(never)]
fn generate<G: Strategy>(
    worker: &mut BoardWorker<'_>,
    position: &G,
    ply: usize,
    only_tactical: bool,
    moves: &mut G::Moves,
) -> MoveQueue {
    with_best_cpu!(cpu => cpu.run(#[inline(always)] || {
        if only_tactical { position.noisy_moves(moves) } else { position.moves(moves) }
        worker.ordering.open(position.turn(), ply, moves, #[inline(always)] |mv| position.order_score(mv))
    }))
}

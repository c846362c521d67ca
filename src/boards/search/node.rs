//! The search of one node: the only part that is compiled for each game.

use super::ordering::{MoveIndex, Queue, reduction};
use super::strategy::{MAX_EVALUATION, Slotted, Strategy, is_final, outcome_value};
use super::worker::Worker;
use crate::game::Outcome;
use crate::game::score::{Bound, INFINITE, MAX_PLY, Value, mate_in, mated_in};
use crate::search::tt::Entry;
use crate::support::cpu::{Cpu, with_best_cpu};

/// Beyond the nominal depth, only this many of a node's moves are tried, over at most this many plies.
const QUIESCENCE_WIDTH: usize = 4;
const QUIESCENCE_DEPTH: i32 = 16;

/// The bounds and the depth of a node's search.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub depth: i32,
    pub ply: usize,
    pub alpha: Value,
    pub beta: Value,
}

impl Frame {
    #[inline(always)]
    pub fn is_pv(self) -> bool {
        self.beta - self.alpha > 1
    }
}

/// How one of the moves of the node `frame` is to be searched.
#[derive(Clone, Copy)]
pub(super) struct Trial {
    pub frame: Frame,
    pub is_first: bool,
    pub reduction: i32,
}

/// What can be said of a position without searching it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Standing {
    Over,
    Forced,
    Calm(Value),
}

/// Makes a move and searches it: with a null window and less depth first, and again if it surprises.
#[inline(never)]
pub(super) fn try_move<G: Strategy>(worker: &mut Worker<'_>, position: &G, mv: G::Move, trial: Trial) -> Value {
    if !worker.may_move() {
        return 0;
    }
    let next = position.after(mv);
    let keeps_turn = next.turn() == position.turn();
    let Frame { depth, ply, alpha, beta } = trial.frame;
    let (depth, ply) = (depth - 1, ply + 1);
    let (mut reduction, mut high) = if trial.is_first { (0, beta) } else { (trial.reduction, alpha + 1) };
    loop {
        let (sign, alpha_there, beta_there) = if keeps_turn { (1, alpha, high) } else { (-1, -high, -alpha) };
        let frame = Frame { depth: depth - reduction, ply, alpha: alpha_there, beta: beta_there };
        let value = sign * visit(worker, &next, frame);
        if value <= alpha || worker.is_aborted {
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
fn visit<G: Strategy>(worker: &mut Worker<'_>, position: &G, frame: Frame) -> Value {
    worker.clear_line(frame.ply);
    worker.deepest_ply = worker.deepest_ply.max(frame.ply);
    let key = position.key();
    let repeats = worker.path.repeats(key);
    if let Some(outcome) = position.adjudge(repeats.count) {
        // What the board decides outranks a counter.
        let outcome = if position.count_moves() == 0 { position.result() } else { outcome };
        return value_of(position, outcome, frame.ply);
    }
    if repeats.is_cycle && position.adjudge(2).is_some_and(|outcome| outcome.winner.is_none()) {
        return 0;
    }
    if frame.depth <= 0 || frame.ply >= MAX_PLY - 1 {
        quiesce(worker, position, frame)
    } else {
        search(worker, position, key, frame)
    }
}

fn value_of<G: Strategy>(position: &G, outcome: Outcome, ply: usize) -> Value {
    outcome_value(outcome, position.turn(), ply, G::PLAYS_FOR_MARGIN)
}

#[inline(never)]
fn search<G: Strategy>(worker: &mut Worker<'_>, position: &G, key: u64, mut frame: Frame) -> Value {
    let is_pv = frame.is_pv();
    frame.alpha = frame.alpha.max(mated_in(frame.ply));
    frame.beta = frame.beta.min(mate_in(frame.ply));
    if frame.alpha >= frame.beta {
        return frame.alpha;
    }
    let reaches_end = frame.depth >= position.plies_left();
    if reaches_end {
        frame.depth = position.plies_left();
    }
    let bias = worker.shared.ambitious.map_or(0, |side| side.pick(1 << 62, 1 << 63));
    let table_key = key ^ bias ^ position.context().wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let known = worker.shared.table.probe(table_key, frame.ply);
    if let Some(entry) = known.filter(|entry| !is_pv && entry.depth >= frame.depth)
        && entry.bound.decides(entry.value, frame.beta)
    {
        return entry.value;
    }
    let standing = assess(worker, position, true);
    if standing == Standing::Over {
        return value_of(position, position.result(), frame.ply);
    }
    let is_selective = worker.shared.is_selective && !reaches_end;
    let mut quiet_limit = usize::MAX;
    if let Standing::Calm(estimate) = standing
        && is_selective
        && !is_pv
        && !is_final(frame.beta)
    {
        if let Some(value) = likely_cutoff(worker, position, key, frame, estimate) {
            return value;
        }
        quiet_limit = quiet_moves_worth_trying(frame, estimate, G::SWING);
    }
    worker.path.push(key);
    let hint = known.and_then(|entry| MoveIndex::from(entry.best).checked_sub(1));
    let (value, best) = search_moves(worker, position, frame, hint, is_selective, quiet_limit);
    worker.path.pop();
    remember(worker, table_key, frame, value, best);
    value
}

/// A value of at least beta, if the evaluation or a shallow search clears beta by a safe margin.
#[inline(always)]
fn likely_cutoff<G: Strategy>(
    worker: &mut Worker<'_>,
    position: &G,
    key: u64,
    frame: Frame,
    estimate: Value,
) -> Option<Value> {
    if frame.depth <= 3 {
        return (estimate - G::SWING * frame.depth >= frame.beta).then_some((estimate + frame.beta) / 2);
    }
    let margin = G::SWING * (frame.depth + 4) / 10;
    let beta = frame.beta + margin;
    if estimate < frame.beta || is_final(beta) {
        return None;
    }
    let value = search(worker, position, key, Frame { depth: frame.depth * 2 / 5, alpha: beta - 1, beta, ..frame });
    (value >= beta).then_some(if is_final(value) { frame.beta } else { value - margin })
}

/// Near the leaves, late quiet moves are skipped, and nearly all of them when the node is far below alpha.
fn quiet_moves_worth_trying(frame: Frame, estimate: Value, swing: Value) -> usize {
    match frame.depth {
        ..=2 if estimate + swing * (frame.depth + 1) <= frame.alpha => 3,
        ..=4 => (5 + 3 * frame.depth * frame.depth) as usize,
        _ => usize::MAX,
    }
}

/// The best value, and its move if that is above alpha.
#[inline(always)]
fn search_moves<G: Strategy>(
    worker: &mut Worker<'_>,
    position: &G,
    mut frame: Frame,
    hint: Option<MoveIndex>,
    is_selective: bool,
    quiet_limit: usize,
) -> (Value, Option<MoveIndex>) {
    let mut moves = G::Moves::default();
    let mut queue = enqueue(worker, position, frame.ply, false, &mut moves);
    if let Some(index) = hint {
        worker.ordering.prefer(&queue, index);
    }
    let is_pv = frame.is_pv();
    // A move that leaves no choice, such as a pass, costs no depth.
    frame.depth += i32::from(moves.len() == 1);
    let (mut best_value, mut best) = (-INFINITE, None);
    while let Some(candidate) = worker.ordering.next(&mut queue) {
        let tried = queue.tried() - 1;
        let is_lost = best_value < -MAX_EVALUATION;
        if tried >= quiet_limit && !candidate.is_sharp && !is_lost {
            break;
        }
        let may_reduce = is_selective && !candidate.is_sharp;
        let reduction = if may_reduce { reduction(frame.depth, tried, is_pv) } else { 0 };
        let trial = Trial { frame, is_first: tried == 0, reduction };
        let value = try_move(worker, position, moves[candidate.index as usize], trial);
        if worker.is_aborted {
            break;
        }
        best_value = best_value.max(value);
        if value > frame.alpha {
            (frame.alpha, best) = (value, Some(candidate.index));
            if is_pv {
                worker.extend_line(frame.ply, candidate.index);
            }
            if value >= frame.beta {
                worker.ordering.reward_last(&queue, frame.depth);
                break;
            }
        }
    }
    worker.ordering.close(queue);
    (best_value, best)
}

fn remember(worker: &Worker<'_>, key: u64, frame: Frame, value: Value, best: Option<MoveIndex>) {
    if worker.is_aborted {
        return;
    }
    let bound = match best {
        None => Bound::Upper,
        Some(_) if value >= frame.beta => Bound::Lower,
        Some(_) => Bound::Exact,
    };
    let best = best.and_then(|index| u16::try_from(index + 1).ok()).unwrap_or(0);
    let entry = Entry { best, value, depth: frame.depth, bound, was_pv: frame.is_pv() };
    worker.shared.table.store(key, frame.ply, entry);
}

/// Plays out forced and sharp moves until the position is calm enough to evaluate.
#[inline(never)]
fn quiesce<G: Strategy>(worker: &mut Worker<'_>, position: &G, mut frame: Frame) -> Value {
    let may_go_on = frame.depth > -QUIESCENCE_DEPTH && frame.ply < MAX_PLY - 1;
    let mut best = match assess(worker, position, may_go_on) {
        Standing::Over => return value_of(position, position.result(), frame.ply),
        Standing::Calm(value) if value >= frame.beta || !may_go_on => return value,
        Standing::Calm(value) => value,
        Standing::Forced => -INFINITE,
    };
    let mut moves = G::Moves::default();
    let mut queue = enqueue(worker, position, frame.ply, best != -INFINITE, &mut moves);
    while best < frame.beta
        && !worker.is_aborted
        && (queue.tried() < QUIESCENCE_WIDTH || best < -MAX_EVALUATION)
        && let Some(candidate) = worker.ordering.next(&mut queue)
    {
        frame.alpha = frame.alpha.max(best);
        let trial = Trial { frame, is_first: true, reduction: 0 };
        best = best.max(try_move(worker, position, moves[candidate.index as usize], trial));
    }
    worker.ordering.close(queue);
    best
}

#[inline(never)]
fn assess<G: Strategy>(worker: &Worker<'_>, position: &G, may_be_forced: bool) -> Standing {
    debug_assert_eq!(position.is_over(), position.legal_moves().is_empty(), "{}", position.fen());
    let shared = worker.shared;
    let standing = with_best_cpu!(cpu => cpu.run(#[inline(always)] || {
        if position.is_over() {
            Standing::Over
        } else if may_be_forced && position.is_forced() {
            Standing::Forced
        } else if shared.counts_material_only {
            Standing::Calm(position.material())
        } else {
            let sign = shared.ambitious.map_or(0, |side| if side == position.turn() { 1 } else { -1 });
            Standing::Calm(position.evaluate() + sign * position.ambition())
        }
    }));
    let Standing::Calm(value) = standing else { return standing };
    Standing::Calm((value + shared.level.error(|| position.key())).clamp(-MAX_EVALUATION, MAX_EVALUATION))
}

/// Lists the legal moves, or only the sharp ones, and queues them.
#[inline(never)]
fn enqueue<G: Strategy>(
    worker: &mut Worker<'_>,
    position: &G,
    ply: usize,
    only_sharp: bool,
    moves: &mut G::Moves,
) -> Queue {
    with_best_cpu!(cpu => cpu.run(#[inline(always)] || {
        if only_sharp { position.sharp_moves(moves) } else { position.moves(moves) }
        let hints = moves.iter().map(#[inline(always)] |&mv| (mv.slot(), position.promise(mv)));
        worker.ordering.open(position.turn(), ply, hints)
    }))
}

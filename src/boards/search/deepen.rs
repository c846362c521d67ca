//! Iterative deepening at the root, with several lines if they are asked for.

use std::cmp::Reverse;

use super::node::{Frame, Trial};
use super::ordering::{MoveIndex, reduction};
use super::strategy::{SHARP, is_final};
use super::worker::Worker;
use crate::game::Side;
use crate::game::limits::Limits;
use crate::game::report::{Best, Report};
use crate::game::score::{Bound, INFINITE, MATE, MATE_BOUND, Score, Value};

/// Leaves room below the last ply for forced moves and the quiescence search.
pub(super) const MAX_DEPTH: u32 = 100;

/// The position to search, with its game's type erased.
pub(super) struct Root<'a> {
    /// The moves to choose from, each with its promise.
    pub candidates: Vec<(MoveIndex, i32)>,
    pub earlier_keys: Vec<u64>,
    pub key: u64,
    pub plies_left: i32,
    pub turn: Side,
    pub static_value: Value,
    pub ambition: Value,
    pub try_move: &'a (dyn Fn(&mut Worker<'_>, MoveIndex, Trial) -> Value + Sync),
}

struct RootMove {
    /// Begins with the move itself.
    line: Vec<MoveIndex>,
    value: Value,
    is_sharp: bool,
}

/// One thread's ever deeper searches of the root.
pub(super) struct Deepening<'a> {
    root: &'a Root<'a>,
    worker: Worker<'a>,
    /// Best first.
    moves: Vec<RootMove>,
}

impl<'a> Deepening<'a> {
    pub fn new(root: &'a Root<'a>, worker: Worker<'a>) -> Deepening<'a> {
        let mut candidates = root.candidates.clone();
        candidates.sort_by_key(|&(_, promise)| Reverse(promise));
        let value = root.static_value + worker.shared.ambitious.map_or(0, |_| root.ambition);
        let unsearched = |(index, promise)| RootMove { line: vec![index], value, is_sharp: promise >= SHARP };
        Deepening { root, worker, moves: candidates.into_iter().map(unsearched).collect() }
    }

    /// Fills the table for the main thread until that is finished.
    pub fn help(mut self, first_depth: u32) {
        for depth in first_depth..=MAX_DEPTH {
            self.find_best(0, depth);
        }
        self.worker.declare_nodes();
    }

    /// Searches until a limit is reached, and reports `lines` lines after each iteration.
    pub fn lead(
        mut self,
        limits: &Limits,
        lines: usize,
        report: &mut dyn FnMut(&Report<MoveIndex>),
    ) -> Best<MoveIndex> {
        let lines = lines.clamp(1, self.moves.len());
        let mut reported: Option<Report<MoveIndex>> = None;
        let mut steady_iterations = 0;
        for depth in 1..=self.last_depth(limits) {
            (0..lines).for_each(|rank| self.find_best(rank, depth));
            let is_same_move = reported.as_ref().is_some_and(|last| last.line[0] == self.moves[0].line[0]);
            if self.worker.is_aborted {
                if !is_same_move {
                    report(reported.insert(self.report(0, depth, Bound::Lower)));
                }
                break;
            }
            self.moves[..lines].sort_by_key(|mv| Reverse(mv.value));
            report(reported.insert(self.report(0, depth, Bound::Exact)));
            (1..lines).for_each(|rank| report(&self.report(rank, depth, Bound::Exact)));
            steady_iterations = if is_same_move { steady_iterations + 1 } else { 0 };
            if self.has_searched_enough(limits, depth, steady_iterations) {
                break;
            }
        }
        let Report { line, score, .. } = reported.expect("the first iteration always reports");
        Best { line, score, nodes: self.worker.declare_nodes() }
    }

    fn last_depth(&self, limits: &Limits) -> u32 {
        let for_mate = limits.mate.map(|moves| moves.saturating_mul(2));
        let caps = [limits.depth, for_mate, Some(self.worker.shared.level.max_depth)];
        caps.into_iter().flatten().min().unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH)
    }

    fn has_searched_enough(&mut self, limits: &Limits, depth: u32, steady_iterations: u32) -> bool {
        let shared = self.worker.shared;
        let value = self.moves[0].value;
        let is_wanted_mate = |wanted: u32| matches!(Score::from_value(value), Score::Mate(moves) if (1..=i64::from(wanted)).contains(&moves.into()));
        // Well past the end of a forced line, more depth is unlikely to shorten it.
        let is_settled = value.abs() >= MATE_BOUND && depth as Value >= 2 * (MATE - value.abs()) + 4;
        let is_obvious = self.moves.len() == 1 || is_settled || depth as i32 >= self.root.plies_left;
        let time_scale = 1.3 - 0.1 * f64::from(steady_iterations.min(6));
        limits.mate.is_some_and(is_wanted_mate)
            || limits.soft_nodes.is_some_and(|nodes| self.worker.declare_nodes() >= nodes)
            || is_obvious && shared.budget.is_on_clock() && shared.signals.on_clock().is_some()
            || shared.budget.is_mostly_spent(shared.signals, time_scale)
    }

    /// Brings the best of the moves from `rank` on to that place.
    fn find_best(&mut self, rank: usize, depth: u32) {
        let is_selective = self.worker.shared.is_selective && (depth as i32) < self.root.plies_left;
        let mut frame = Frame { depth: depth as i32, ply: 0, alpha: -INFINITE, beta: INFINITE };
        for place in rank..self.moves.len() {
            let (index, tried) = (self.moves[place].line[0], place - rank);
            let may_reduce = is_selective && !self.moves[place].is_sharp;
            let reduction = if may_reduce { reduction(frame.depth, tried, true) } else { 0 };
            let value = (self.root.try_move)(&mut self.worker, index, Trial { frame, is_first: tried == 0, reduction });
            if self.worker.is_aborted {
                return;
            }
            if value > frame.alpha {
                frame.alpha = value;
                self.worker.extend_line(0, index);
                self.moves[place].line = self.worker.line(0).to_vec();
                self.moves[place].value = value;
                self.moves[rank..=place].rotate_right(1);
            }
        }
    }

    fn report(&mut self, rank: usize, depth: u32, bound: Bound) -> Report<MoveIndex> {
        let (shared, value) = (self.worker.shared, self.moves[rank].value);
        // The user is told how the game stands, without zeka's hopes. A draw and a finished game have none in them.
        let is_hopeful = shared.ambitious.is_some() && value != 0 && !is_final(value);
        Report {
            depth,
            selective_depth: self.worker.deepest_ply as u32,
            rank: rank + 1,
            score: Score::from_value(value - if is_hopeful { self.root.ambition } else { 0 }),
            bound,
            wdl: None,
            nodes: self.worker.declare_nodes(),
            time: shared.signals.elapsed(),
            hash_full: shared.table.fullness(),
            tablebase_hits: 0,
            line: self.moves[rank].line.clone(),
        }
    }
}

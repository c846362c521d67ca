//! Iterative deepening: the loop over depths, the reports, and the rules for stopping between iterations.

use std::ops::RangeInclusive;

use super::control::SearchControl;
use crate::game::report::{Best, Report};
use crate::game::score::{Bound, Score, Value};

/// A move as a number that only its own search can read.
pub type MoveCode = u32;

/// A principal variation (PV), as the user is to see it.
#[derive(Clone, Debug)]
pub struct PvLine {
    pub moves: Vec<MoveCode>,
    pub depth: u32,
    pub selective_depth: u32,
    pub value: Value,
    pub bound: Bound,
    pub wdl: Option<[u32; 3]>,
}

/// What a completed iteration says about the need for another.
#[derive(Clone, Copy, Debug)]
pub struct IterationSummary {
    /// The least `N` for which the best line answers `go mate N`.
    pub mate_in: Option<u32>,
    /// Whether more depth is unlikely to change the move, so that time on a clock is better saved.
    pub is_obvious: bool,
    /// The factor for this move's share of the clock: above 1 while the search is unsettled.
    pub time_scale: f64,
}

/// One thread's search of the root position.
pub trait RootSearch {
    /// At least 1.
    fn move_count(&self) -> usize;

    /// The main thread's deepest iteration.
    fn last_depth(&self) -> u32;

    /// The iterations of the helper thread with this number, from 1.
    fn helper_depths(&self, number: u32) -> RangeInclusive<u32>;

    /// Finds the best `multi_pv` lines at `depth`. False if the search was cut off first.
    fn iterate(&mut self, depth: u32, multi_pv: usize) -> bool;

    /// The lines to report after an iteration, best first. There may be none only if an earlier report still stands.
    fn lines(&mut self, depth: u32, multi_pv: usize) -> Vec<PvLine>;

    /// Sums up a completed iteration, whose best move has stood for `stability` iterations before it.
    fn summarize(&mut self, depth: u32, stability: u32) -> IterationSummary;

    /// Adds this thread's new nodes to the total of all threads, and returns that.
    fn share_nodes(&mut self) -> u64;

    /// This thread's best line so far, in a game whose threads vote.
    fn ballot(&self) -> Option<PvLine> {
        None
    }

    /// The main thread has reported its answer.
    fn finish(&mut self) {}
}

/// The main thread: searches ever deeper, reports, and decides when to stop.
pub(super) fn lead(
    control: &SearchControl<'_>,
    root: &mut dyn RootSearch,
    report: &mut dyn FnMut(&Report<MoveCode>),
) -> Best<MoveCode> {
    let multi_pv = control.multi_pv.clamp(1, root.move_count());
    let mut best = Best { line: Vec::new(), score: Score::Centipawns(0), nodes: 0 };
    let mut stability = 0;
    for depth in 1..=root.last_depth() {
        let is_complete = root.iterate(depth, multi_pv);
        let lines = root.lines(depth, multi_pv);
        best.nodes = root.share_nodes();
        if let Some(first) = lines.first() {
            let is_same_move = best.line.first() == first.moves.first();
            stability = if is_same_move { stability + 1 } else { 0 };
            best.line.clone_from(&first.moves);
            best.score = Score::from_value(first.value);
        }
        for (index, line) in lines.into_iter().enumerate() {
            report(&to_report(control, line, index + 1, best.nodes));
        }
        if !is_complete || has_searched_enough(control, root.summarize(depth, stability)) {
            break;
        }
    }
    root.finish();
    best
}

/// A helper thread: fills the TT and finds a line to vote for, until the main thread is done.
pub(super) fn help(root: &mut dyn RootSearch, number: u32) {
    for depth in root.helper_depths(number) {
        if !root.iterate(depth, 1) {
            break;
        }
    }
    root.share_nodes();
}

fn has_searched_enough(control: &SearchControl<'_>, summary: IterationSummary) -> bool {
    if let Some(wanted) = control.limits.mate
        && summary.mate_in.is_some_and(|moves| moves <= wanted)
    {
        return true;
    }
    if control.limits.soft_nodes.is_some_and(|nodes| control.nodes() >= nodes) {
        return true;
    }
    let is_clock_running = control.budget.is_on_clock() && control.signals.on_clock().is_some();
    (summary.is_obvious && is_clock_running) || control.budget.is_mostly_spent(control.signals, summary.time_scale)
}

pub(super) fn to_report(control: &SearchControl<'_>, line: PvLine, rank: usize, nodes: u64) -> Report<MoveCode> {
    Report {
        depth: line.depth,
        selective_depth: line.selective_depth,
        rank,
        score: Score::from_value(line.value),
        bound: line.bound,
        wdl: line.wdl,
        nodes,
        time: control.signals.elapsed(),
        hash_full: control.tt.fullness(),
        tablebase_hits: control.tablebase_hits(),
        line: line.moves,
    }
}

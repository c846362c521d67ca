//! Iterative deepening: aspiration windows, several lines, and when to stop.

use std::sync::atomic::Ordering::Relaxed;

use super::knobs;
use super::node::Window;
use super::root::RootMove;
use super::wdl;
use super::worker::Worker;
use crate::chess::{Move, Variant};
use crate::game::Game;
use crate::game::report::{Best, Report};
use crate::game::score::{Bound, INFINITE, MATE, MATE_BOUND, MAX_PLY, Score, Value, is_decided};
use crate::support::cpu::Cpu;

const ASPIRATION_DEPTH: i32 = 4;
/// `go mate` searches every move to this depth, which settles all mates in three.
const EXHAUSTIVE_DEPTH: i32 = 5;
/// `go mate N` gives up this far beyond depth 2N.
const MATE_SLACK: u32 = 14;

/// How settled the answer is, for time management.
#[derive(Default)]
struct Trend {
    best: Move,
    /// Iterations for which `best` has stood.
    streak: usize,
    average: Option<Value>,
}

impl Trend {
    /// Takes in an iteration's result and returns the factor for the time of this move.
    fn time_scale(&mut self, best: &RootMove, all_nodes: u64) -> f64 {
        self.streak = if self.best == best.line[0] { self.streak + 1 } else { 0 };
        self.best = best.line[0];
        let fall = self.average.map_or(0, |average| average - best.value);
        self.average = Some(best.value + fall / 2);
        if best.depth < 5 {
            return 1.0;
        }
        let by_effort = (1.52 - best.nodes as f64 / all_nodes.max(1) as f64) * 1.45;
        let by_streak = [1.5, 1.25, 1.1, 1.0, 0.92, 0.86][self.streak.min(5)];
        by_effort * by_streak * (1.0 + f64::from(fall) / 80.0).clamp(0.85, 1.5)
    }
}

impl<V: Variant, C: Cpu> Worker<'_, V, C> {
    /// Searches only to fill the table, until the leading thread is done.
    pub(super) fn help(mut self) {
        let mut moves = self.root_moves();
        for depth in 1..=self.depth_limit() {
            self.iterate(&mut moves, 1, depth);
            if self.is_stopped {
                break;
            }
        }
    }

    /// Searches, reports, and decides when to stop.
    pub(super) fn lead(mut self, report: &mut dyn FnMut(&Report<Move>)) -> Best<Move> {
        let mut moves = self.root_moves();
        let count = self.shared.multi_pv.clamp(1, moves.len());
        let mut shown = moves[..count].to_vec();
        let mut trend = Trend::default();
        for depth in 1..=self.depth_limit() {
            self.iterate(&mut moves, count, depth);
            // A part of an iteration can improve one line, but would leave several at different depths.
            if !self.is_stopped || (count == 1 && moves[0].depth == depth) {
                shown.clone_from_slice(&moves[..count]);
            }
            self.report_lines(&shown, report);
            let scale = trend.time_scale(&moves[0], self.nodes);
            if self.is_stopped || self.has_searched_enough(&moves, scale) {
                break;
            }
        }
        let best = shown.swap_remove(0);
        if best.depth > 0 {
            self.store_root(self.shared.search.record.position(), &best);
        }
        Best { score: Score::from_value(self.shown_value(&best)), nodes: self.share_nodes(), line: best.line }
    }

    fn depth_limit(&self) -> i32 {
        let limits = self.shared.search.limits;
        let for_mate = limits.mate.map(|moves| moves.saturating_mul(2).saturating_add(MATE_SLACK));
        limits.depth.into_iter().chain(for_mate).fold(MAX_PLY as u32 - 8, u32::min).max(1) as i32
    }

    /// The moves to search, with the table's choice or the best capture first: it is played if there is no time at all.
    fn root_moves(&mut self) -> Vec<RootMove> {
        let (search, position) = (self.shared.search, self.shared.search.record.position());
        self.enter::<true>(0);
        let eval = self.evaluate(position, 0);
        let allowed =
            self.shared.verdict.as_ref().map_or(search.root_moves, |verdict| verdict.best_moves(self.shared.multi_pv));
        let mut moves: Vec<RootMove> = allowed.iter().map(|&mv| RootMove::unsearched(mv, eval)).collect();
        if V::IS_CASTLING_DISPUTED && allowed.iter().any(|mv| !mv.is_castle()) {
            moves.retain(|root_move| !root_move.line[0].is_castle());
        }
        let stored = self.table.probe(position.key(), 0).map(|entry| Move::from_code(entry.best));
        moves.sort_by_cached_key(|root_move| {
            let mv = root_move.line[0];
            std::cmp::Reverse((Some(mv) == stored, super::see::wins(position, mv, 0), super::see::gain(position, mv)))
        });
        moves
    }

    /// Finds the best `count` lines at `depth`, and puts them first in order.
    fn iterate(&mut self, moves: &mut [RootMove], count: usize, depth: i32) {
        let seeks_mate = self.shared.search.limits.mate.is_some();
        self.root_depth = depth;
        self.is_exhaustive = seeks_mate && depth <= EXHAUSTIVE_DEPTH;
        // Problems turn on zugzwang far more often than games do.
        self.null_barred_until = if seeks_mate { MAX_PLY } else { 0 };
        for rank in 0..count {
            self.selective_depth = 0;
            self.aspire(&mut moves[rank..], depth);
            if self.is_stopped {
                return;
            }
        }
        moves[..count].sort_by_key(|root_move| -self.shown_value(root_move));
    }

    /// Searches in a window around the last value, and widens it until the value falls inside.
    fn aspire(&mut self, moves: &mut [RootMove], depth: i32) {
        let (position, guess) = (self.shared.search.record.position(), moves[0].value);
        // A margin below 2 would never grow.
        let narrowest = knobs::aspiration_window().max(2);
        let mut margin = if depth < ASPIRATION_DEPTH { 2 * INFINITE } else { narrowest + guess * guess / 8_192 };
        let (alpha, beta) = ((guess - margin).max(-INFINITE), (guess + margin).min(INFINITE));
        let mut window = Window { alpha, beta, depth, ply: 0, expects_cut: false };
        loop {
            let value = self.search_root(position, moves, window);
            margin = (margin + margin / 2).min(2 * INFINITE);
            if self.is_stopped {
                return;
            } else if value <= window.alpha {
                window = Window {
                    alpha: (value - margin).max(-INFINITE),
                    beta: (window.alpha + window.beta + 1) / 2,
                    depth,
                    ..window
                };
            } else if value >= window.beta {
                window.beta = (value + margin).min(INFINITE);
                // Confirming a good move needs less depth, but a mate must not slip out of reach.
                if !is_decided(value) && !self.is_exhaustive {
                    window.depth = (window.depth - 1).max(depth - 3).max(1);
                }
            } else {
                return;
            }
        }
    }

    fn has_searched_enough(&mut self, moves: &[RootMove], time_scale: f64) -> bool {
        let (shared, best) = (self.shared, &moves[0]);
        let (limits, signals) = (shared.search.limits, shared.search.signals);
        let mate_plies = (best.value.abs() >= MATE_BOUND).then(|| MATE - best.value.abs());
        let has_found_mate =
            limits.mate.zip(mate_plies).is_some_and(|(moves, plies)| best.value > 0 && plies as u32 / 2 < moves);
        let is_plain =
            moves.len() == 1 && best.depth >= 4 || mate_plies.is_some_and(|plies| best.depth >= 2 * plies + 6);
        has_found_mate
            || limits.soft_nodes.is_some_and(|nodes| self.share_nodes() >= nodes)
            || shared.handicap.is_some_and(|handicap| self.nodes >= handicap.nodes)
            || (is_plain && shared.budget.is_on_clock() && signals.on_clock().is_some())
            || shared.budget.is_mostly_spent(signals, time_scale)
    }

    /// The tables' word on a move goes before the search's, unless the search sees the mate.
    fn shown_value(&self, root_move: &RootMove) -> Value {
        let proved = self.shared.verdict.as_ref().and_then(|verdict| verdict.value_of(root_move.line[0]));
        proved.filter(|_| root_move.value.abs() < MATE_BOUND).unwrap_or(root_move.value)
    }

    fn report_lines(&mut self, lines: &[RootMove], report: &mut dyn FnMut(&Report<Move>)) {
        let (shared, nodes) = (self.shared, self.share_nodes());
        let root_hits = shared.verdict.as_ref().map_or(0, |_| shared.search.root_moves.len() as u64);
        for (root_move, rank) in lines.iter().zip(1..) {
            let value = self.shown_value(root_move);
            let is_proved_draw = value == 0 && shared.verdict.is_some();
            report(&Report {
                depth: root_move.depth.max(1) as u32,
                selective_depth: root_move.selective_depth.max(1) as u32,
                rank,
                score: Score::from_value(value),
                bound: if value == root_move.value { root_move.bound } else { Bound::Exact },
                wdl: Some(if is_proved_draw {
                    [0, 1000, 0]
                } else {
                    wdl::chances(value, shared.search.record.position().board())
                }),
                nodes,
                time: shared.search.signals.elapsed(),
                hash_full: self.table.fullness(),
                tablebase_hits: shared.counts.tablebase_hits.load(Relaxed) + root_hits,
                line: root_move.line.clone(),
            });
        }
    }
}

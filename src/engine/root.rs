//! One iteration at the root: the order of its moves, aspiration windows, MultiPV, and the use of time.

use std::ops::RangeInclusive;

use smallvec::SmallVec;

use super::mate::MateSearch;
use super::params;
use super::table_root::RootRanking;
use super::thread::{SharedData, ThreadData, tt_key};
use super::wdl;
use super::worker::RootWorker;
use crate::chess::{Chess, Move};
use crate::game::score::{Bound, INFINITE, MATE, MATE_BOUND, MAX_PLY, Value, is_decided, mate_in};
use crate::search::deepening::{IterationSummary, PvLine, RootSearch};
use crate::search::tt::TtEntry;
use crate::search::window::Window;

const MAX_DEPTH: u32 = MAX_PLY as u32 - 8;
const ASPIRATION_DEPTH: i32 = 4;
/// `go mate` searches every move to this depth, which settles all mates in three.
const EXHAUSTIVE_DEPTH: i32 = 5;
/// `go mate N` gives up this far beyond depth 2N.
const MATE_SLACK: u32 = 14;

/// The position to search, with its variant erased.
pub(super) struct RootPosition<'a> {
    /// In a variant, only its board and key mean anything.
    pub position: Chess,
    /// The legal moves to choose from.
    pub moves: &'a [Move],
    pub earlier_keys: Vec<u64>,
    pub is_stalemate_by_count: bool,
    pub start_worker: &'a (dyn for<'t> Fn(ThreadData<'t>) -> Box<dyn RootWorker<'t> + 't> + Sync),
}

/// A legal move at the root, and the latest word on it.
#[derive(Clone)]
struct RootMove {
    /// Begins with the move.
    pv: SmallVec<[Move; 8]>,
    value: Value,
    bound: Bound,
    /// The iteration that gave the line.
    depth: i32,
    selective_depth: usize,
    /// Spent on this move in all iterations.
    nodes: u64,
    is_good_capture: bool,
}

/// One thread's search of the root.
pub(super) struct ChessRootSearch<'a> {
    root: &'a RootPosition<'a>,
    shared: &'a SharedData<'a>,
    ranking: Option<&'a RootRanking>,
    worker: Box<dyn RootWorker<'a> + 'a>,
    mate_search: Option<MateSearch<'a>>,
    /// The best that the mate search has found.
    mate: Option<RootMove>,
    /// Best first.
    moves: Vec<RootMove>,
    /// The lines that were last reported.
    shown: Vec<RootMove>,
    /// A running average of the iterations' values.
    average: Option<Value>,
}

impl<'a> ChessRootSearch<'a> {
    pub fn new(
        root: &'a RootPosition<'a>,
        ranking: Option<&'a RootRanking>,
        mate_search: Option<MateSearch<'a>>,
        thread: ThreadData<'a>,
    ) -> Self {
        let shared = thread.shared;
        let mut worker = (root.start_worker)(thread);
        let multi_pv = shared.control.multi_pv.max(1);
        let moves = unsearched_moves(root, &mut *worker);
        let shown = moves.iter().take(multi_pv).cloned().collect();
        ChessRootSearch { root, shared, ranking, worker, mate_search, mate: None, moves, shown, average: None }
    }

    /// The nodes of the main search alone.
    fn own_nodes(&mut self) -> u64 {
        self.worker.thread().nodes - self.mate_search.as_ref().map_or(0, |search| search.nodes)
    }

    fn seek_mate(&mut self) {
        let Some(search) = &mut self.mate_search else { return };
        search.take_turn(self.worker.thread(), self.moves[0].value);
        if let Some(line) = search.line() {
            self.mate = Some(RootMove {
                value: mate_in(line.len()),
                bound: Bound::Exact,
                selective_depth: line.len(),
                pv: line.into(),
                ..self.moves[0]
            });
        }
    }

    /// Puts the mate search's line among those shown, if it is better than one of them.
    fn show_mate(&mut self) {
        let Some(mate) = &self.mate else { return };
        let same_move = self.shown.iter().position(|root_move| root_move.pv[0] == mate.pv[0]);
        let place = same_move.unwrap_or(self.shown.len() - 1);
        if mate.value > self.shown[place].value {
            self.shown[place] = RootMove { depth: self.shown[place].depth, ..mate.clone() };
            self.shown.sort_by_key(|root_move| -root_move.value);
        }
    }

    /// The best line of either search.
    fn best(&self) -> &RootMove {
        self.mate.as_ref().filter(|mate| mate.value > self.moves[0].value).unwrap_or(&self.moves[0])
    }

    /// Aspiration windows: searches around the last value, and widens the window until the value falls inside.
    fn aspiration_search(&mut self, rank: usize, depth: i32) {
        let guess = self.moves[rank].value;
        // A margin below 2 would never grow.
        let narrowest = params::aspiration_window().max(2);
        let mut margin = if depth < ASPIRATION_DEPTH { 2 * INFINITE } else { narrowest + guess * guess / 8_192 };
        let alpha = (guess - margin).max(-INFINITE);
        let beta = (guess + margin).min(INFINITE);
        let mut window = Window { alpha, beta, depth, ply: 0, cut_node: false };
        loop {
            let value = search_root(&mut *self.worker, &mut self.moves[rank..], window);
            let thread = self.worker.thread();
            margin = (margin + margin / 2).min(2 * INFINITE);
            if thread.is_stopped {
                return;
            } else if value <= window.alpha {
                window.beta = (window.alpha + window.beta + 1) / 2;
                window.alpha = (value - margin).max(-INFINITE);
                window.depth = depth;
            } else if value >= window.beta {
                window.beta = (value + margin).min(INFINITE);
                // Confirming a good move needs less depth, but a mate must not slip out of reach.
                if !is_decided(value) && !thread.is_exhaustive {
                    window.depth = (window.depth - 1).max(depth - 3).max(1);
                }
            } else {
                return;
            }
        }
    }

    /// More time when the best move took few of the nodes, has changed lately, or is falling in value.
    fn time_scale(&mut self, stability: u32) -> f64 {
        let own_nodes = self.own_nodes();
        let best = &self.moves[0];
        let fall = self.average.map_or(0, |average| average - best.value);
        self.average = Some(best.value + fall / 2);
        if best.depth < 5 {
            return 1.0;
        }
        let by_effort = (1.52 - best.nodes as f64 / own_nodes.max(1) as f64) * 1.45;
        let by_stability = [1.5, 1.25, 1.1, 1.0, 0.92, 0.86][stability.min(5) as usize];
        let by_fall = (1.0 + f64::from(fall) / 80.0).clamp(0.85, 1.5);
        by_effort * by_stability * by_fall
    }

    fn line(&self, root_move: &RootMove) -> PvLine {
        PvLine {
            moves: root_move.pv.iter().map(|mv| mv.code().into()).collect(),
            depth: root_move.depth.max(1) as u32,
            selective_depth: root_move.selective_depth.max(1) as u32,
            value: root_move.value,
            bound: root_move.bound,
            wdl: Some(wdl::chances(root_move.value, self.root.position.board())),
        }
    }

    /// The search has run as if there were no tablebases, so it has seen every mate that it can. They choose the rest.
    fn lines_by_tablebases(&self, ranking: &RootRanking) -> Vec<PvLine> {
        let is_mate = |root_move: &&RootMove| root_move.value.abs() >= MATE_BOUND;
        let mates: Vec<&RootMove> = self.shown.iter().take_while(is_mate).collect();
        let mut lines: Vec<PvLine> = mates.iter().map(|root_move| self.line(root_move)).collect();
        let searched = self.shown.iter().chain(&self.moves);
        let preferred: Vec<Move> = searched.clone().map(|root_move| root_move.pv[0]).collect();
        for (mv, value) in ranking.in_order(&preferred) {
            if lines.len() == self.shown.len() {
                break;
            }
            if mates.iter().any(|root_move| root_move.pv[0] == mv) {
                continue;
            }
            let Some(root_move) = searched.clone().find(|root_move| root_move.pv[0] == mv) else { continue };
            let RootMove { depth, selective_depth, .. } = self.shown[0];
            let line = self.line(&RootMove { value, bound: Bound::Exact, depth, selective_depth, ..root_move.clone() });
            lines.push(if value == 0 { PvLine { wdl: Some([0, 1000, 0]), ..line } } else { line });
        }
        lines.sort_by_key(|line| -line.value);
        lines
    }
}

impl RootSearch for ChessRootSearch<'_> {
    fn move_count(&self) -> usize {
        self.moves.len()
    }

    fn last_depth(&self) -> u32 {
        self.shared.control.last_depth(MAX_DEPTH, MATE_SLACK)
    }

    fn helper_depths(&self, _number: u32) -> RangeInclusive<u32> {
        1..=self.last_depth()
    }

    fn iterate(&mut self, depth: u32, multi_pv: usize) -> bool {
        let depth = depth as i32;
        let seeks_mate = self.shared.control.limits.mate.is_some();
        let thread = self.worker.thread();
        thread.root_depth = depth;
        thread.is_exhaustive = seeks_mate && depth <= EXHAUSTIVE_DEPTH;
        // Problems turn on zugzwang far more often than games do.
        thread.nmp_min_ply = if seeks_mate { MAX_PLY } else { 0 };
        self.seek_mate();
        for rank in 0..multi_pv {
            self.worker.thread().selective_depth = 0;
            self.aspiration_search(rank, depth);
            if self.worker.thread().is_stopped {
                return false;
            }
        }
        self.moves[..multi_pv].sort_by_key(|root_move| -root_move.value);
        true
    }

    fn lines(&mut self, depth: u32, multi_pv: usize) -> Vec<PvLine> {
        // A part of an iteration can improve one line, but would leave several at different depths.
        if !self.worker.thread().is_stopped || (multi_pv == 1 && self.moves[0].depth == depth as i32) {
            self.shown.clone_from_slice(&self.moves[..multi_pv]);
        }
        self.show_mate();
        match self.ranking {
            Some(ranking) => self.lines_by_tablebases(ranking),
            None => self.shown.iter().map(|root_move| self.line(root_move)).collect(),
        }
    }

    fn summarize(&mut self, _depth: u32, stability: u32) -> IterationSummary {
        let time_scale = self.time_scale(stability);
        let best = self.best();
        let plies_to_mate = MATE - best.value.abs();
        let is_only_move = self.moves.len() == 1 && best.depth >= 4;
        let is_settled_mate = best.value.abs() >= MATE_BOUND && best.depth >= 2 * plies_to_mate + 6;
        IterationSummary {
            mate_in: (best.value >= MATE_BOUND).then_some(plies_to_mate as u32 / 2 + 1),
            is_obvious: is_only_move || is_settled_mate,
            time_scale,
        }
    }

    fn share_nodes(&mut self) -> u64 {
        self.worker.thread().share_nodes()
    }

    fn ballot(&self) -> Option<PvLine> {
        let best = self.best();
        (self.ranking.is_none() && best.depth > 0).then(|| self.line(best))
    }

    /// Leaves the best move in the TT, for a later search of this position.
    fn finish(&mut self) {
        let RootMove { ref pv, value, depth, .. } = self.shown[0];
        if depth > 0 {
            let entry = TtEntry { best_move: pv[0].code(), value, depth, bound: Bound::Lower, tt_pv: true };
            self.shared.control.tt.store(tt_key(&self.root.position), 0, entry);
        }
    }
}

/// The moves to search, with the TT move or the best capture first: it is played if there is no time at all.
fn unsearched_moves(root: &RootPosition<'_>, worker: &mut dyn RootWorker<'_>) -> Vec<RootMove> {
    worker.thread().enter::<true>(0);
    let value = worker.evaluate_root();
    let tt_move = worker.thread().tt.probe(tt_key(&root.position), 0).map(|entry| Move::from_code(entry.best_move));
    let mut exchanges = Vec::with_capacity(root.moves.len());
    for &mv in root.moves {
        let exchange = worker.exchange(mv);
        let class = 2 * Value::from(Some(mv) == tt_move) + Value::from(exchange.passes_see);
        exchanges.push((class * 2 * INFINITE + exchange.gain, mv, exchange));
    }
    exchanges.sort_by_key(|&(rank, ..)| -rank);
    let mut moves = Vec::with_capacity(exchanges.len());
    for (_, mv, exchange) in exchanges {
        moves.push(RootMove {
            pv: SmallVec::from_slice(&[mv]),
            value,
            bound: Bound::Exact,
            depth: 0,
            selective_depth: 0,
            nodes: 0,
            is_good_capture: exchange.is_noisy && exchange.passes_see,
        });
    }
    moves
}

/// Searches `moves` within a window, and brings each new best one to the front. Returns the best value.
fn search_root(worker: &mut dyn RootWorker<'_>, moves: &mut [RootMove], mut window: Window) -> Value {
    if worker.thread().enter::<true>(0) {
        return 0;
    }
    worker.prepare_root();
    order_after_first(worker, moves);
    let mut best = -INFINITE;
    for index in 0..moves.len() {
        let root_move = &mut moves[index];
        let mv = root_move.pv[0];
        let nodes_before = worker.thread().nodes;
        let value = worker.search_root_move(mv, index as i32 + 1, window, best);
        let thread = worker.thread();
        root_move.nodes += thread.nodes - nodes_before;
        if thread.is_stopped {
            break;
        }
        best = best.max(value);
        if value > window.alpha {
            thread.update_pv(mv, 0);
            root_move.pv = SmallVec::from_slice(&thread.pv_table[0]);
            root_move.value = value;
            root_move.bound = if value >= window.beta { Bound::Lower } else { Bound::Exact };
            root_move.depth = thread.root_depth;
            root_move.selective_depth = thread.selective_depth;
            moves[..=index].rotate_right(1);
            if value >= window.beta {
                break;
            }
            window.alpha = value;
        }
    }
    best
}

/// Moves that were lately best come first, then good captures, then those that were hardest to refute.
fn order_after_first(worker: &mut dyn RootWorker<'_>, moves: &mut [RootMove]) {
    let root_depth = worker.thread().root_depth;
    moves[1..].sort_by_cached_key(|root_move| {
        let recent_depth = if root_move.depth + 2 >= root_depth { root_move.depth } else { 0 };
        let effort = root_move.nodes.max(16).ilog2();
        let class = (i64::from(recent_depth) * 2 + i64::from(root_move.is_good_capture)) * 64 + i64::from(effort);
        -((class << 32) + i64::from(worker.history(root_move.pv[0])))
    });
}

//! The root's moves, and one iteration over them.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::movepick::{MoveIndex, late_move_reduction};
use super::pvs::{MovePlan, NodeBounds};
use super::strategy::{MAX_MARGIN_EVALUATION, NOISY, POINT, is_final, margin_score};
use super::worker::BoardWorker;
use crate::game::Side;
use crate::game::score::{Bound, INFINITE, MATE, MATE_BOUND, Score, Value};
use crate::search::deepening::{IterationSummary, PvLine, RootSearch};

/// Leaves room below the last ply for forced moves and the quiescence search.
const MAX_DEPTH: u32 = 100;
/// From this depth on, an iteration begins with a narrow window.
const ASPIRATION_DEPTH: i32 = 5;

/// The position to search, with its game's type erased.
pub(super) struct BoardRoot<'a> {
    /// The moves to choose from, each with its static score.
    pub candidates: Vec<(MoveIndex, i32)>,
    pub earlier_keys: Vec<u64>,
    pub key: u64,
    pub plies_left: i32,
    pub turn: Side,
    pub static_eval: Value,
    pub contempt: Value,
    /// Whether a learned evaluation fits the board.
    pub has_view: bool,
    /// See [`super::Strategy::HAS_FINISH`].
    pub has_finish: bool,
    /// See [`super::Strategy::SWING`].
    pub swing: Value,
    pub search_move: &'a (dyn Fn(&mut BoardWorker<'_>, MoveIndex, MovePlan) -> Value + Sync),
}

struct BoardRootMove {
    /// Begins with the move itself.
    pv: Vec<MoveIndex>,
    value: Value,
    /// Whether the value comes from a search to the end of the game.
    is_proved: bool,
    is_tactical: bool,
}

/// One thread's search of the root.
pub(super) struct BoardRootSearch<'a> {
    root: &'a BoardRoot<'a>,
    worker: BoardWorker<'a>,
    /// Best first.
    moves: Vec<BoardRootMove>,
    last_reported: Option<MoveIndex>,
}

impl<'a> BoardRootSearch<'a> {
    pub fn new(root: &'a BoardRoot<'a>, worker: BoardWorker<'a>) -> Self {
        let mut candidates = root.candidates.clone();
        candidates.sort_by_key(|&(_, score)| Reverse(score));
        let contempt = if worker.shared.contempt_side.is_some() { root.contempt } else { 0 };
        let mut moves = Vec::with_capacity(candidates.len());
        for (index, score) in candidates {
            moves.push(BoardRootMove {
                pv: vec![index],
                value: root.static_eval + contempt,
                is_proved: false,
                is_tactical: score >= NOISY,
            });
        }
        BoardRootSearch { root, worker, moves, last_reported: None }
    }

    /// Brings the best of the moves from `rank` on to that place, widening an aspiration window until it holds.
    fn find_best(&mut self, rank: usize, depth: i32) {
        let guess = self.moves[rank].value;
        let mut reach =
            if depth < ASPIRATION_DEPTH || is_final(guess) { 2 * INFINITE } else { 1 + self.worker.shared.swing / 3 };
        let mut bounds =
            NodeBounds { depth, ply: 0, alpha: (guess - reach).max(-INFINITE), beta: (guess + reach).min(INFINITE) };
        loop {
            let value = self.search_window(rank, bounds);
            if self.worker.is_stopped || (bounds.alpha < value && value < bounds.beta) {
                return;
            }
            reach = if is_final(value) { 2 * INFINITE } else { 2 * reach };
            if value >= bounds.beta {
                bounds.beta = (value + reach).min(INFINITE);
            } else {
                bounds.alpha = (value - reach).max(-INFINITE);
            }
        }
    }

    /// The best value of the moves from `rank` on. A move that beats alpha comes to that place.
    fn search_window(&mut self, rank: usize, mut bounds: NodeBounds) -> Value {
        let depth = bounds.depth;
        let is_proved = depth >= self.root.plies_left;
        let is_selective = self.worker.shared.is_selective && !is_proved;
        let mut best = -INFINITE;
        for place in rank..self.moves.len() {
            let index = self.moves[place].pv[0];
            let tried = place - rank;
            let may_reduce = is_selective && !self.moves[place].is_tactical;
            let reduction = if may_reduce { late_move_reduction(depth, tried, true, 0) } else { 0 };
            let plan = MovePlan { bounds, is_first: tried == 0, reduction };
            let value = (self.root.search_move)(&mut self.worker, index, plan);
            if self.worker.is_stopped {
                break;
            }
            best = best.max(value);
            if value > bounds.alpha {
                bounds.alpha = value;
                self.worker.update_pv(0, index);
                self.moves[place].pv = self.worker.pv(0).to_vec();
                self.moves[place].value = value;
                self.moves[place].is_proved = is_proved;
                self.moves[rank..=place].rotate_right(1);
                if value >= bounds.beta {
                    break;
                }
            }
        }
        best
    }

    fn line(&self, rank: usize, depth: u32, bound: Bound) -> PvLine {
        let root_move = &self.moves[rank];
        let mut value = root_move.value;
        // The user is told how the game stands, without contempt. A draw and a finished game have none in them.
        if self.worker.shared.contempt_side.is_some() && value != 0 && !is_final(value) {
            value -= self.root.contempt;
        }
        if self.root.has_finish && (root_move.is_proved || value.abs() > MAX_MARGIN_EVALUATION) {
            value = margin_score(value / POINT);
        }
        let selective_depth = self.worker.selective_depth as u32;
        PvLine { moves: root_move.pv.clone(), depth, selective_depth, value, bound, wdl: None }
    }
}

impl RootSearch for BoardRootSearch<'_> {
    fn move_count(&self) -> usize {
        self.moves.len()
    }

    fn last_depth(&self) -> u32 {
        self.worker.shared.control.last_depth(MAX_DEPTH, 0)
    }

    /// Helpers start at different depths, so that they do not all repeat the main thread's work.
    fn helper_depths(&self, number: u32) -> RangeInclusive<u32> {
        1 + number % 3..=MAX_DEPTH
    }

    fn iterate(&mut self, depth: u32, multi_pv: usize) -> bool {
        for rank in 0..multi_pv {
            self.find_best(rank, depth as i32);
            if self.worker.is_stopped {
                return false;
            }
        }
        self.moves[..multi_pv].sort_by_key(|root_move| Reverse(root_move.value));
        true
    }

    fn lines(&mut self, depth: u32, multi_pv: usize) -> Vec<PvLine> {
        let best = Some(self.moves[0].pv[0]);
        let is_new = best != self.last_reported;
        self.last_reported = best;
        if !self.worker.is_stopped {
            (0..multi_pv).map(|rank| self.line(rank, depth, Bound::Exact)).collect()
        } else if is_new {
            vec![self.line(0, depth, Bound::Lower)]
        } else {
            Vec::new()
        }
    }

    fn summarize(&mut self, depth: u32, stability: u32) -> IterationSummary {
        let value = self.moves[0].value;
        let mate_in = match Score::from_value(value) {
            Score::Mate(moves) if moves > 0 => Some(moves as u32),
            _ => None,
        };
        // Well past the end of a forced line, more depth is unlikely to shorten it.
        let is_settled = value.abs() >= MATE_BOUND && depth as Value >= 2 * (MATE - value.abs()) + 4;
        IterationSummary {
            mate_in,
            is_obvious: self.moves.len() == 1 || is_settled || depth as i32 >= self.root.plies_left,
            time_scale: 1.3 - 0.1 * f64::from(stability.min(6)),
        }
    }

    fn share_nodes(&mut self) -> u64 {
        self.worker.share_nodes()
    }
}

//! What a search tells its caller. `M` is a move, or its text.

use std::time::Duration;

use crate::game::score::{Bound, Score};

/// One line of play and the work done so far.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report<M> {
    pub depth: u32,
    pub selective_depth: u32,
    /// 1 for the best line.
    pub rank: usize,
    pub score: Score,
    pub bound: Bound,
    /// Chances of a win, a draw and a loss, per mille.
    pub wdl: Option<[u32; 3]>,
    pub nodes: u64,
    pub time: Duration,
    /// Per mille of the table in use.
    pub hash_full: u32,
    pub tablebase_hits: u64,
    pub line: Vec<M>,
}

impl<M> Report<M> {
    /// The same report with its line spelled another way.
    pub fn with_line<N>(&self, line: Vec<N>) -> Report<N> {
        let Report { depth, selective_depth, rank, score, bound, wdl, nodes, time, hash_full, tablebase_hits, .. } =
            *self;
        Report { depth, selective_depth, rank, score, bound, wdl, nodes, time, hash_full, tablebase_hits, line }
    }
}

/// A search's answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Best<M> {
    /// The move to play, then the expected play after it. Empty only where there is no move.
    pub line: Vec<M>,
    pub score: Score,
    pub nodes: u64,
}

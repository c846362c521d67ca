//! Fixed work whose node count identifies the search and the evaluation.

use super::Engine;
use crate::base::limits::{Limits, Signals};
use crate::chess::{Chess, variants::Standard};
use crate::game::{Game, Record, Search, Searcher};

pub const DEFAULT_DEPTH: u32 = 14;

/// Positions of every phase, from zeka's own games.
pub fn positions() -> impl Iterator<Item = Chess> {
    include_str!("bench.epd").lines().map(|fen| Chess::from_fen(fen).expect("the bench positions are valid"))
}

/// Searches `position` from a clean state and returns the nodes.
pub fn search(engine: &mut Engine<Standard>, position: Chess, depth: u32) -> u64 {
    engine.forget();
    let (record, moves) = (Record::new(position), position.legal_moves());
    let search =
        Search { record: &record, root_moves: &moves, limits: &Limits::depth(depth), signals: &Signals::start() };
    engine.think(&search, &mut |_| {}).nodes
}

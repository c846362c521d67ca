//! Fixed work whose node count identifies the search and the evaluation.

use std::fmt;
use std::time::{Duration, Instant};

use super::Engine;
use crate::chess::{Chess, variants::Standard};
use crate::game::limits::{Limits, Signals};
use crate::game::settings::Settings;
use crate::game::{Game, Record, Searcher};

pub const DEFAULT_DEPTH: u32 = 13;

#[derive(Clone, Copy, Debug, Default)]
pub struct Total {
    pub nodes: u64,
    pub time: Duration,
}

impl fmt::Display for Total {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} nodes {} nps", self.nodes, u128::from(self.nodes) * 1_000_000 / self.time.as_micros().max(1))
    }
}

/// Positions of every phase, from zeka's own games.
pub fn positions() -> impl Iterator<Item = Chess> {
    include_str!("bench.epd").lines().map(|fen| Chess::from_fen(fen).expect("the bench positions are valid"))
}

/// Searches each position from a clean state, with the evaluation of `settings` and no other of its options.
///
/// `None` if it was stopped.
pub fn run(settings: &Settings, depth: u32, signals: &Signals, mut on_position: impl FnMut()) -> Option<Total> {
    let mut engine = Engine::<Standard>::default();
    let eval_file = settings.eval_file.clone();
    engine.configure(&Settings { evaluation: settings.evaluation, eval_file, ..Settings::default() });
    let mut total = Total::default();
    for position in positions() {
        engine.forget();
        let started = Instant::now();
        total.nodes += engine.best_move(&Record::new(position), &Limits::depth(depth), signals).nodes;
        total.time += started.elapsed();
        on_position();
    }
    (!signals.is_stopped()).then_some(total)
}

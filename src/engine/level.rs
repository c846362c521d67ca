//! Playing below full strength, with a learner's faults.
//!
//! A weak level looks only a little ahead, misjudges positions, and overlooks moves: most often long and
//! backward ones, and those further down a line. It never picks a move that it believes to be worse.

use crate::chess::{Move, Position, Variant};
use crate::game::Game;
use crate::game::score::Value;
use crate::support::zobrist;

/// Rating, nodes a move, the largest misjudgement in centipawns, and per mille of replies overlooked.
///
/// The rows for 1500 and 2000 are set by matches against Stockfish: see docs/performance.md.
const STEPS: [(u32, f64, f64, f64); 7] = [
    (600, 30.0, 260.0, 420.0),
    (1000, 100.0, 190.0, 205.0),
    (1500, 560.0, 120.0, 65.0),
    (1750, 1_800.0, 82.0, 22.0),
    (2000, 6_600.0, 42.0, 4.0),
    (2400, 25_000.0, 0.0, 0.0),
    (2800, 150_000.0, 0.0, 0.0),
];

#[derive(Clone, Copy, Debug)]
pub(super) struct Handicap {
    pub nodes: u64,
    misjudgement: u64,
    oversight: u64,
    seed: u64,
}

impl Handicap {
    pub fn new(elo: u32, seed: u64) -> Handicap {
        let above = STEPS.iter().position(|step| step.0 >= elo).unwrap_or(STEPS.len() - 1).max(1);
        let (low, high) = (STEPS[above - 1], STEPS[above]);
        let part = ((f64::from(elo) - f64::from(low.0)) / f64::from(high.0 - low.0)).clamp(0.0, 1.0);
        let between = |low: f64, high: f64| low + (high - low) * part;
        Handicap {
            nodes: between(low.1.ln(), high.1.ln()).exp() as u64,
            misjudgement: between(low.2, high.2) as u64,
            oversight: between(low.3, high.3) as u64,
            seed,
        }
    }

    /// The error in judging a position: the same each time that it comes up in one game.
    pub fn misjudgement(self, key: u64) -> Value {
        let dice = zobrist::mix(key ^ self.seed);
        let throw = |bits: u64| (bits % (self.misjudgement + 1)) as Value;
        throw(dice >> 32) - throw(dice & 0xffff_ffff)
    }

    /// Whether `mv` goes unseen. It is the same throughout one move's thought, as a blind spot is.
    #[inline(never)]
    pub fn overlooks<V: Variant>(self, position: &Position<V>, mv: Move, ply: usize) -> bool {
        let us = position.turn();
        let is_backward = mv.to().seen_by(us).rank() < mv.from().seen_by(us).rank();
        let difficulty = 4 + u64::from(mv.from().distance(mv.to())) + 2 * u64::from(is_backward) + ply.min(6) as u64;
        let dice = zobrist::mix(self.seed ^ u64::from(mv.code()) ^ u64::from(position.move_number()) << 16);
        dice % 8_000 < self.oversight * difficulty
    }
}

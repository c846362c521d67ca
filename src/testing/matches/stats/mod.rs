//! What a match's results say: Elo with its error, and the sequential test.

mod likelihood;
mod sprt;

use std::f64::consts::{LN_10, SQRT_2};

pub use sprt::{EloModel, Hypothesis, Sprt};

/// Standard deviations that hold 95%.
pub const Z95: f64 = 1.96;
/// Normalized Elo for a lead of one standard deviation a game.
const NORMALIZED_SCALE: f64 = 800.0 / LN_10;
/// Scores are kept this far from 0 and 1, where Elo is infinite. It makes about 1200 Elo.
const SCORE_MARGIN: f64 = 0.001;

/// Counts of results, the worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sample {
    /// Losses, draws and wins.
    Games([u64; 3]),
    /// Pairs of games that scored 0, ½, 1, 1½ and 2 points.
    Pairs([u64; 5]),
}

/// A difference in strength. Errors are half the width of a 95% interval. Every number is finite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub elo: f64,
    pub elo_error: f64,
    pub normalized_elo: f64,
    pub normalized_error: f64,
    /// The likelihood of superiority, from 0 to 1.
    pub los: f64,
}

/// The score of the result with this index, among `kinds` results spread evenly from 0 to 1.
fn score_of(index: usize, kinds: usize) -> f64 {
    index as f64 / (kinds - 1) as f64
}

/// The mean and variance of the score under these weights.
fn moments(weights: &[f64]) -> (f64, f64) {
    let total: f64 = weights.iter().sum();
    let expect = |value: &dyn Fn(f64) -> f64| {
        let mut sum = 0.0;
        for (index, weight) in weights.iter().enumerate() {
            sum += weight * value(score_of(index, weights.len()));
        }
        sum / total
    };
    let mean = expect(&|score| score);
    (mean, expect(&|score| (score - mean).powi(2)))
}

fn elo_of(score: f64) -> f64 {
    let score = score.clamp(SCORE_MARGIN, 1.0 - SCORE_MARGIN);
    400.0 * (score / (1.0 - score)).log10()
}

fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

impl Sample {
    fn weights(&self) -> Vec<f64> {
        let counts: &[u64] = match self {
            Sample::Games(counts) => counts,
            Sample::Pairs(counts) => counts,
        };
        counts.iter().map(|&count| count as f64).collect()
    }

    /// A game's standard deviation over that of one result.
    fn deviation_ratio(&self) -> f64 {
        if matches!(self, Sample::Pairs(_)) { SQRT_2 } else { 1.0 }
    }

    pub fn estimate(&self) -> Estimate {
        let weights = self.weights();
        let size: f64 = weights.iter().sum();
        if size == 0.0 {
            return Estimate { elo: 0.0, elo_error: 0.0, normalized_elo: 0.0, normalized_error: 0.0, los: 0.5 };
        }
        let (mean, variance) = moments(&weights);
        // Results that are all alike have no spread to divide by: take it as if one lay half the range away.
        let deviation = if variance > 0.0 { variance.sqrt() } else { 0.5 / size.sqrt() };
        let margin = Z95 * deviation / size.sqrt();
        let lead = (mean - 0.5) / deviation;
        let scale = NORMALIZED_SCALE / self.deviation_ratio();
        Estimate {
            elo: elo_of(mean),
            elo_error: (elo_of(mean + margin) - elo_of(mean - margin)) / 2.0,
            normalized_elo: scale * lead,
            normalized_error: scale * Z95 / size.sqrt(),
            los: libm::erfc(-lead * size.sqrt() / SQRT_2) / 2.0,
        }
    }
}

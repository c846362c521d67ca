//! The likeliest distribution of results that meets a hypothesis, after Michel Van den Bergh's notes on Fishtest.

use super::{moments, score_of};

const TOLERANCE: f64 = 1e-12;
const MAX_STEPS: usize = 100;

pub(super) fn log_likelihood(counts: &[f64], chances: &[f64]) -> f64 {
    counts.iter().zip(chances).map(|(count, chance)| count * chance.ln()).sum()
}

/// The likeliest distribution with this mean score.
pub(super) fn with_mean(counts: &[f64], mean: f64) -> Vec<f64> {
    with_zero_expectation(counts, |score| score - mean)
}

/// The likeliest distribution whose mean lies `lead` standard deviations above ½.
pub(super) fn with_lead(counts: &[f64], lead: f64) -> Vec<f64> {
    // Wins and losses alone can meet any hypothesis, and from there every step stays solvable.
    let mut mean = 0.5 + lead / (2.0 * lead.hypot(1.0));
    let mut variance = mean * (1.0 - mean);
    let mut chances = Vec::new();
    for _ in 0..MAX_STEPS {
        // The deviation is not linear in the chances, so each step meets its tangent at the last solution.
        let deviation = variance.sqrt();
        let tangent = |score: f64| (deviation + (score - mean).powi(2) / deviation) / 2.0;
        chances = with_zero_expectation(counts, |score| score - 0.5 - lead * tangent(score));
        let (new_mean, new_variance) = moments(&chances);
        let change = (new_mean - mean).abs() + (new_variance / variance - 1.0).abs();
        mean = new_mean;
        variance = new_variance;
        if change < 1e3 * TOLERANCE {
            break;
        }
    }
    chances
}

/// The likeliest distribution under which `value` of the score averages zero.
///
/// Its chances are count / (1 + λ value), for the one λ between the poles that meets the constraint.
fn with_zero_expectation(counts: &[f64], value: impl Fn(f64) -> f64) -> Vec<f64> {
    let terms: Vec<(f64, f64)> =
        counts.iter().enumerate().map(|(index, &count)| (count, value(score_of(index, counts.len())))).collect();
    let extreme = |sign: f64| terms.iter().map(|&(_, value)| sign * value).fold(TOLERANCE, f64::max);
    let mut low = -1.0 / extreme(1.0);
    let mut high = 1.0 / extreme(-1.0);
    let divisor = |lambda: f64, value: f64| (1.0 + lambda * value).max(f64::EPSILON);
    let mut lambda = 0.0;
    for _ in 0..MAX_STEPS {
        let mut excess = 0.0;
        let mut slope = 0.0;
        let mut size = 0.0;
        for &(count, value) in &terms {
            let ratio = value / divisor(lambda, value);
            excess += count * ratio;
            slope += count * ratio * ratio;
            size += count * ratio.abs();
        }
        if f64::abs(excess) <= TOLERANCE * size {
            break;
        }
        if excess > 0.0 {
            low = lambda;
        } else {
            high = lambda;
        }
        let newton = lambda + excess / slope;
        lambda = if low < newton && newton < high { newton } else { (low + high) / 2.0 };
    }
    let weights: Vec<f64> = terms.iter().map(|&(count, value)| count / divisor(lambda, value)).collect();
    let total: f64 = weights.iter().sum();
    weights.iter().map(|weight| weight / total).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fitted_distribution_meets_its_hypothesis() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2_000 {
            let kinds = if random.bool() { 3 } else { 5 };
            let mut count = || if random.u8(..3) == 0 { 0.001 } else { f64::from(random.u32(1..2_000)) };
            let counts: Vec<f64> = (0..kinds).map(|_| count()).collect();
            let lead = (random.f64() - 0.5) * if random.bool() { 0.1 } else { 8.0 };
            let (mean, variance) = moments(&with_lead(&counts, lead));
            assert!(((mean - 0.5) / variance.sqrt() - lead).abs() < 1e-3, "{counts:?} {lead}");
            let wanted = 0.01 + 0.98 * random.f64();
            assert!((moments(&with_mean(&counts, wanted)).0 - wanted).abs() < 1e-6, "{counts:?} {wanted}");
        }
    }
}

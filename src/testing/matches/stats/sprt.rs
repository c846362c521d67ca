//! The sequential probability ratio test.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::likelihood::{log_likelihood, with_lead, with_mean};
use super::{NORMALIZED_SCALE, Sample, elo_of, expected_score};

/// What a result that has not yet occurred is counted as.
const EMPTY_COUNT: f64 = 0.001;
const MAX_ELO: f64 = 1_000.0;

/// The unit of `elo0` and `elo1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum EloModel {
    Normalized,
    Logistic,
    /// BayesElo, which is defined for single games only.
    Bayesian,
}

impl fmt::Display for EloModel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            EloModel::Normalized => "normalized",
            EloModel::Logistic => "logistic",
            EloModel::Bayesian => "bayesian",
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Hypothesis {
    H0,
    H1,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    pub alpha: f64,
    pub beta: f64,
    pub model: EloModel,
}

impl Sprt {
    /// Says why this is no test that can end.
    pub fn check(&self) -> Result<(), String> {
        if !(-MAX_ELO <= self.elo0 && self.elo0 < self.elo1 && self.elo1 <= MAX_ELO) {
            Err(format!("elo0 must be below elo1, and both within {MAX_ELO} of 0"))
        } else if !(self.alpha >= 1e-12 && self.beta >= 1e-12 && self.alpha + self.beta < 1.0) {
            Err("alpha and beta must be above 0, and add up to less than 1".to_owned())
        } else {
            Ok(())
        }
    }

    /// The ratios at which H0 and H1 are accepted.
    pub fn bounds(&self) -> (f64, f64) {
        ((self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln())
    }

    pub fn accepted(&self, llr: f64) -> Option<Hypothesis> {
        let (lower, upper) = self.bounds();
        if llr <= lower {
            Some(Hypothesis::H0)
        } else if llr >= upper {
            Some(Hypothesis::H1)
        } else {
            None
        }
    }

    /// The log-likelihood ratio of H1 to H0.
    pub fn llr(&self, sample: &Sample) -> f64 {
        let weights = sample.weights();
        if weights.iter().all(|&weight| weight == 0.0) {
            return 0.0;
        }
        let counts: Vec<f64> = weights.iter().map(|weight| weight.max(EMPTY_COUNT)).collect();
        let likelihood = |elo: f64| {
            let chances = match (self.model, counts.as_slice()) {
                (EloModel::Normalized, _) => with_lead(&counts, elo / NORMALIZED_SCALE * sample.deviation_ratio()),
                (EloModel::Bayesian, &[losses, draws, wins]) => bayes_chances(losses, draws, wins, elo),
                _ => with_mean(&counts, expected_score(elo)),
            };
            log_likelihood(&counts, &chances)
        };
        likelihood(self.elo1) - likelihood(self.elo0)
    }
}

/// The chances of a loss, a draw and a win at `elo`, with the draw band that the games show.
fn bayes_chances(losses: f64, draws: f64, wins: f64, elo: f64) -> Vec<f64> {
    let games = losses + draws + wins;
    let draw_elo = (-(elo_of(wins / games) + elo_of(losses / games)) / 2.0).max(EMPTY_COUNT);
    let loss = expected_score(-elo - draw_elo);
    let win = expected_score(elo - draw_elo);
    vec![loss, 1.0 - loss - win, win]
}

//! The sequential probability ratio test.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::likelihood::{log_likelihood, with_lead, with_mean};
use super::{NORMALIZED_SCALE, Sample, expected_score};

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
    /// cutechess-cli's: Elo, tested by way of BayesElo, over single games.
    Cutechess,
}

impl EloModel {
    pub fn can_count_pairs(self) -> bool {
        matches!(self, EloModel::Normalized | EloModel::Logistic)
    }
}

impl fmt::Display for EloModel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            EloModel::Normalized => "normalized",
            EloModel::Logistic | EloModel::Cutechess => "logistic",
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
        let count =
            |weight: &f64| if self.model == EloModel::Cutechess { weight + 0.5 } else { weight.max(EMPTY_COUNT) };
        let counts: Vec<f64> = weights.iter().map(count).collect();
        let likelihood = |elo: f64| {
            let chances = match (self.model, counts.as_slice()) {
                (EloModel::Normalized, _) => with_lead(&counts, elo / NORMALIZED_SCALE * sample.deviation_ratio()),
                (EloModel::Bayesian, &[losses, draws, wins]) => {
                    let [_, draw, win] = bayes_chances(draw_elo(losses, draws, wins), elo);
                    with_mean(&counts, win + draw / 2.0)
                }
                (EloModel::Cutechess, &[losses, draws, wins]) => {
                    let draw_elo = draw_elo(losses, draws, wins);
                    let elo_per_bayes_elo = 4.0 * expected_score(draw_elo) * expected_score(-draw_elo);
                    bayes_chances(draw_elo, elo / elo_per_bayes_elo).to_vec()
                }
                _ => with_mean(&counts, expected_score(elo)),
            };
            log_likelihood(&counts, &chances)
        };
        // Without a win and a loss, the games show no draw band.
        if self.model == EloModel::Bayesian && (weights[0] == 0.0 || weights[weights.len() - 1] == 0.0) {
            return 0.0;
        }
        likelihood(self.elo1) - likelihood(self.elo0)
    }
}

/// Half the width of the draw band that the games show.
fn draw_elo(losses: f64, draws: f64, wins: f64) -> f64 {
    200.0 * ((wins + draws) / losses * (losses + draws) / wins).log10()
}

/// The chances of a loss, a draw and a win.
fn bayes_chances(draw_elo: f64, bayes_elo: f64) -> [f64; 3] {
    let loss = expected_score(-bayes_elo - draw_elo);
    let win = expected_score(bayes_elo - draw_elo);
    [loss, 1.0 - loss - win, win]
}

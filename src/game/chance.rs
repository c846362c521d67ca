//! From a score to the share of the point that it promises: the logistic curve, at a named scale.
//!
//! ```
//! use zeka::game::chance::Scale;
//!
//! assert_eq!(Scale::BAR.chance(0.0), 0.5);
//! assert!((Scale::ANNOTATION.chance(400.0) - 10.0 / 11.0).abs() < 1e-12);
//! assert!((Scale::per_logit(50.0).chance(-50.0) - 0.2689).abs() < 1e-4);
//! ```

use std::f64::consts::LN_10;

/// How steeply the chance grows with the score.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    centipawns_per_logit: f64,
}

impl Scale {
    /// What the networks are trained on, and so what their scores mean.
    #[cfg(feature = "engine")]
    pub const NETWORK: Scale = Scale::per_logit(crate::support::nnue::CENTIPAWNS_PER_LOGIT as f64);
    /// For marking moves: 400 centipawns make the odds ten to one, as 400 points do in Elo's formula.
    pub const ANNOTATION: Scale = Scale::per_logit(400.0 / LN_10);
    /// For the evaluation bar: a lead of three pawns fills about three quarters of it.
    pub const BAR: Scale = Scale::per_logit(280.0);

    /// The scale on which a lead of `centipawns` makes the odds e to 1.
    pub const fn per_logit(centipawns: f64) -> Scale {
        Scale { centipawns_per_logit: centipawns }
    }

    /// From 0 for a sure loss to 1 for a sure win; a draw counts half.
    pub fn chance(self, centipawns: f64) -> f64 {
        1.0 / (1.0 + (-centipawns / self.centipawns_per_logit).exp())
    }

    /// [`Scale::chance`] in the trainers' precision.
    #[inline(always)]
    pub fn chance_f32(self, centipawns: f32) -> f32 {
        sigmoid(centipawns / self.centipawns_per_logit as f32)
    }
}

/// The chance for a score that is already in logits, as a network's raw output is.
#[inline(always)]
pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

//! Learning from self-play: the games, their file, and what is fitted to them.

mod adam;
mod checkpoint;
pub mod data;
pub mod datagen;
mod model;
pub mod packed;
pub mod plot;
pub mod samples;
mod selfplay;
pub mod trainer;
pub mod tuner;

pub use model::{Example, Model};

use crate::support::nnue::CENTIPAWNS_PER_LOGIT;

#[inline(always)]
fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// The share of the point that a score promises.
#[inline(always)]
fn expectation(centipawns: f32) -> f32 {
    sigmoid(centipawns / CENTIPAWNS_PER_LOGIT as f32)
}

//! Evaluations that `zeka train` learns from self-play: pattern tables, a small network, or the sum of both.
//!
//! A game lists its [`Features`] and gives a [`View`] of each position. Nothing here is compiled for each game.

mod evaluator;
mod features;
mod patterns;
mod weights;

pub use evaluator::{Accumulator, Evaluator};
pub use features::{FULL_SCALE, Facing, Features, LAST_PHASE, ListedInputs, View, one_hot};
pub use patterns::{Patterns, Shapes, windows};
pub use weights::{BoardWeights, TABLE_ONE};

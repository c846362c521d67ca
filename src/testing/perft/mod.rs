//! Perft for engine authors: finding where another move generator goes wrong, and adding up shards.

mod compare;
mod diagnosis;
mod generator;
mod rule;
pub mod shards;

pub use compare::{Comparison, Origin};
pub use diagnosis::Diagnosis;
pub use generator::TestedGenerator;

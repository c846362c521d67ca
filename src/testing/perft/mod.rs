//! Perft for engine authors: finding where another move generator goes wrong, and adding up shards.

mod compare;
mod finding;
mod rule;
pub mod shards;
mod suspect;

pub use compare::{Comparison, Root};
pub use finding::Finding;
pub use suspect::Suspect;

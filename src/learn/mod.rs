//! Learning from self-play: the games, their file, and what is fitted to them.

mod adam;
pub mod board_games;
pub mod board_trainer;
pub mod board_tuner;
mod checkpoint;
pub mod data;
pub mod datagen;
mod model;
pub mod packed;
pub mod plot;
pub mod samples;
mod selfplay;
pub mod spsa;
pub mod targets;
pub mod trainer;
pub mod tuner;
pub mod variants;
mod workers;

pub use model::{Example, Model};

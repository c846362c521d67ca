//! Learning from self-play: the games, their file, and what is fitted to them.

mod adam;
pub mod boards;
mod checkpoint;
pub mod chess_play;
pub mod data;
pub mod datagen;
mod model;
pub mod packed;
pub mod plot;
pub mod samples;
pub mod scene_sample;
mod selfplay;
pub mod spsa;
pub mod targets;
mod tile_step;
mod tiles;
pub mod trainer;
pub mod tuner;
pub mod variants;
mod workers;

pub use model::{Example, Model};

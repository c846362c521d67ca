//! Learning the board games: their self-play, the trainer of their tables and networks, and the tuner of terms.

mod games;
mod model;
pub mod play;
pub mod samples;
pub mod trainer;
pub mod tuner;

pub use games::{FITTED, FittedGame, LearnedGame, learned};
pub use model::BoardModel;

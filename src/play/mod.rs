//! A game between people, or against the engine, as both the page and the terminal play it.

mod chess_rules;
mod live_game;
mod mistakes;
mod opponent;
mod pgn;
mod solvers;
mod study;
#[cfg(feature = "cli")]
pub mod terminal;
pub mod web;

pub use live_game::{GameEnd, LiveGame, PlayedMove, Termination, TerminationKind};
pub use mistakes::Mistake;
pub use opponent::{OpponentLevel, ThinkTime};
pub use pgn::Loaded;
pub use solvers::Solvers;
pub use study::EngineAnalysis;

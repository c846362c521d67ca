//! A game between people, or against the engine, as both the page and the terminal play it.

mod chess_rules;
mod game_tree;
mod live_game;
mod loading;
mod mistakes;
mod opponent;
mod review;
mod solvers;
mod state;
mod story;
mod study;
#[cfg(feature = "cli")]
pub mod terminal;
pub mod web;

pub use game_tree::{GameTree, TreeStep};
pub use live_game::{GameEnd, LiveGame, PlayedMove, Termination, TerminationKind};
pub use loading::{Loaded, LoadedGame, Reading};
pub use mistakes::Mistake;
pub use opponent::{OpponentLevel, ThinkTime};
pub use solvers::Solvers;
pub use state::PlayState;
pub use study::EngineAnalysis;

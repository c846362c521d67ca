//! A game between people, or against the engine, as both the page and the terminal play it.

mod chess_rules;
mod mistakes;
mod opponent;
mod records;
mod sitting;
mod solvers;
mod study;
#[cfg(feature = "cli")]
pub mod terminal;
pub mod view;
pub mod web;

pub use mistakes::Mistake;
pub use opponent::{Level, Time};
pub use records::Loaded;
pub use sitting::{Ply, Sitting, Stop, Verdict, Why};
pub use solvers::Solvers;
pub use study::Analysis;

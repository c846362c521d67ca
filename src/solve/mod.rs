//! Proving the value of a position. `docs/solving.md` describes the methods.
//!
//! A game implements [`Solvable`]; a [`Session`] erases its type, so that all but the alpha-beta search compile once.

mod answer;
mod chess;
mod chess_tables;
mod memo;
mod meter;
mod methods;
mod proved;
mod prover;
mod request;
pub(crate) mod rules;
mod session;
pub(crate) mod tables;

pub use proved::{Proved, Value};
pub use request::{Census, Error, Job, Limit, Method, MoveValue, Progress, Request, Solution, Unwatched, Watcher};
pub use rules::Solvable;
pub use session::{Session, Solver};

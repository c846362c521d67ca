//! Proving the value of a position. `docs/solving.md` describes the methods.
//!
//! A game implements [`Solvable`]; a [`Session`] erases its type, so that only the alpha-beta search is compiled for
//! each game. The other methods are compiled for each width of code, and all that steers them once.

mod answer;
mod chess;
mod chess_tables;
pub mod ending_cache;
mod erased;
mod goal;
mod memo;
mod meter;
mod methods;
mod proved;
mod request;
pub(crate) mod rules;
mod scheduler;
mod session;
pub(crate) mod tables;

pub use proved::{Proved, Wdl};
pub use request::{Census, Error, Job, Limit, Method, MoveValue, Progress, Request, Solution, Unwatched, Watcher};
pub use rules::Solvable;
pub use session::{Session, Solver};

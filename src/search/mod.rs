//! What the searches share: iterative deepening, Lazy SMP, the transposition table
//! (TT), time management and the levels of play. It knows no game, and is compiled once.

pub mod clock;
pub mod control;
pub mod deepening;
mod dirty;
pub mod eval_cache;
pub mod eval_file;
pub mod history;
pub mod levels;
pub mod threads;
pub mod tt;
mod vote;
pub mod window;

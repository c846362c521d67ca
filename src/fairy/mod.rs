//! Chess variants whose rules are data, on boards of up to 12 files and 10 ranks. One type plays them all.
//!
//! `definition` reads a `variants.ini`, `rules` turns a definition into tables, and [`Fairy`] is a position.
//! Names, FENs and moves are those of Fairy-Stockfish.

mod definition;
mod endings;
mod eval;
mod fen;
mod gait;
mod inputs;
mod library;
mod look;
mod making;
mod movegen;
mod moves;
mod notation;
mod position;
mod rules;
mod search;
mod see;
mod shuffle;
mod solver;
mod squares;
mod strategy;
mod survey;
mod threats;
mod values;
mod words;

pub use library::{Refusal, Variant, built_in, read_variants};
pub use moves::Move;
pub use position::Fairy;

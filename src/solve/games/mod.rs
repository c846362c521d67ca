//! What each game adds for the solver: its code, symmetries, slices, un-moves and order of moves.

mod board;
mod chess;
mod chess_tables;
mod converting;
mod finite;
mod mangala;
mod morris;
mod steppers;
mod victorious;

pub use board::BoardGame;

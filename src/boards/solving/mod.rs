//! What each game adds for the solver: its code, symmetries, slices, un-moves and order of moves.

mod board;
mod converting;
mod finite;
mod mangala;
mod morris;
mod steppers;
mod victorious;

//! The board games, a folder each. `docs/adding-a-game.md` says how to write another.
//!
//! In a game's folder, `mod.rs` has the position, `rules.rs` the rules, `eval.rs` the evaluation, its learned
//! features and the move order, `solver.rs` the solver's index, `look.rs` the real board, and `words.rs` the rules in
//! words.

pub mod draughts;
pub mod kit;
pub mod learned;
pub mod search;

pub mod alquerque;
pub mod conquer;
pub mod corners;
pub mod fanorona;
pub mod five_path;
pub mod four_stones;
pub mod hexxagon;
pub mod international_draughts;
pub mod ko_no;
pub mod mangala;
pub mod morris;
pub mod petteia;
pub mod reversi;
pub mod surakarta;
pub mod three_mens_morris;
pub mod trap;
pub mod turkish_draughts;
pub mod victorious;

//! Reading, writing and judging games. Nothing here opens a file.
//!
//! [`read`] and [`write`] know no game's rules, so they serve the board games too.

pub mod arbiter;
pub mod board_moves;
pub mod book;
pub mod chess_game;
pub mod named_game;
pub mod notation;
pub mod opening;
pub mod pdn;
pub mod polyglot;
pub mod position;
pub mod read;
pub mod resolve;
pub mod rulings;
pub mod suggest;
pub mod tree;
pub mod write;

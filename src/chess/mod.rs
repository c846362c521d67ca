//! The rules of chess, Chess960 and the variants.
//!
//! ```
//! use zeka::chess::Chess;
//! use zeka::game::Game;
//!
//! let start = Chess::start();
//! let opening = start.parse_move("g1f3")?;
//! assert_eq!(start.notation(opening), "Nf3");
//! assert_eq!(start.after(opening).perft(1), 20);
//! # Ok::<(), zeka::game::MoveError>(())
//! ```

#[doc(hidden)]
pub mod attacks;
mod bitboard;
mod board;
mod castling;
mod compose;
mod drawing;
#[doc(hidden)]
pub mod explain;
mod fen;
mod magic;
mod movegen;
mod moves;
mod perft;
mod piece;
mod position;
mod rules;
#[doc(hidden)]
pub mod san;
mod square;
#[doc(hidden)]
pub mod stats;
mod uci;
pub mod variants;

pub use bitboard::{Bitboard, Squares};
pub use board::Board;
#[doc(hidden)]
pub use castling::{Castle, Wing, chess960_fen};
#[doc(hidden)]
pub use movegen::Wanted;
pub(crate) use moves::MAX_MOVES;
pub use moves::{Move, MoveKind, MoveList};
pub use piece::{Piece, Role};
pub use position::Position;
pub use square::Square;
pub use variants::Variant;

/// A position of standard chess or Chess960.
pub type Chess = Position<variants::Standard>;

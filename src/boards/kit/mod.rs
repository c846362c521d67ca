//! What the board games share: bitboards, grids, FEN fields, drawings and plain moves.

mod bits;
mod board;
pub mod drawing;
mod fields;
pub mod fitted;
mod grid;
pub mod learned;
mod moves;

pub use bits::{Bitboard, Direction, Point, beyond_runs, bit, count, enclosed, first, points, spread};
pub use board::{Board, NO_MOVE, TOO_FEW_PIECES};
pub use fields::Fields;
pub use fitted::{Fitted, Weights};
pub use grid::{Grid, Place};
pub use learned::Learned;
pub use moves::{MAX_SLIDES, Move, count_slides, count_steps, for_each_slide, for_each_step, promise_of_taking};

pub use crate::boards::search::{SHARP, Slotted, Strategy};
pub use crate::game::score::Value;
pub use crate::game::{Ending, FenError, Game, Outcome, Side};

//! What the board games share: boards and their sizes, FEN fields, plain moves, looks, and the solver's index.

mod board;
pub mod drawing;
mod fields;
pub mod fitted;
pub mod index;
pub mod look;
mod moves;
pub mod scene;
pub mod setup;
mod size;
pub mod words;

pub use crate::support::list::List;
pub use board::{Board, NO_MOVE, TOO_FEW_PIECES};
pub use fields::Fields;
pub use fitted::{Fitted, TermWeights};
pub use moves::{MAX_SLIDES, Move, capture_score, count_slides, count_steps, for_each_slide, for_each_step};
pub use size::{Full, HasFullSize, Size};

pub use crate::boards::learned::{FULL_SCALE, Facing, Features, LAST_PHASE, View, one_hot};
pub use crate::boards::search::{HistoryMove, NOISY, Strategy};
pub use crate::game::score::Value;
pub use crate::game::{Ending, FenError, Game, MoveCounter, Outcome, Side};
pub use crate::solve::tables::Symmetries;
pub use crate::support::grid::{
    Bitboard, Direction, Grid, Place, Point, beyond_runs, bit, count, enclosed, first, points, spread,
};

//! Horde: White's 36 pawns and no king against Black's usual army.

use super::{Variant, check_kings};
use crate::chess::{Board, Position};
use crate::game::{Ending, FenError, Outcome, Side};

/// White's 36 pawns and no king against Black's usual army.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Horde;

impl Variant for Horde {
    const ID: &'static str = "horde";
    const START: &'static str = "rnbqkbnr/pppppppp/8/1PP2PP1/PPPPPPPP/PPPPPPPP/PPPPPPPP/PPPPPPPP w kq - 0 1";
    const PAWNS_ON_FIRST_RANK: bool = true;

    #[inline(always)]
    fn guards_king(side: Side) -> bool {
        side == Side::Black
    }

    #[inline(always)]
    fn early_end(position: &Position<Self>) -> Option<Outcome> {
        let is_captured = position.board.side(Side::White).is_empty();
        is_captured.then_some(Outcome::win(Side::Black, Ending::Rule("the capture of the horde")))
    }

    #[inline(always)]
    fn can_win(position: &Position<Self>, side: Side) -> bool {
        // One man cannot mate a bare king.
        side == Side::Black || position.board.occupied().len() > 2
    }

    fn check_men(board: &Board, _turn: Side) -> Result<(), FenError> {
        check_kings(board, Side::White, 0)?;
        check_kings(board, Side::Black, 1)
    }
}

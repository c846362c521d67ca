//! Standard chess, and Chess960.

use super::Variant;
use crate::chess::{Bitboard, Position, Role};
use crate::game::Side;

/// The rules of chess. They are also those of Chess960, whose start comes from a FEN.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Standard;

impl Variant for Standard {
    const ID: &'static str = "chess";
    const IS_STANDARD: bool = true;

    #[inline(always)]
    fn can_win(position: &Position<Self>, side: Side) -> bool {
        let board = position.board();
        let men = board.side(side) & !board.role(Role::King);
        let knights = board.role(Role::Knight);
        let bishops = board.role(Role::Bishop);
        if men.meets(board.role(Role::Pawn) | board.straight_sliders()) {
            true
        } else if men.meets(knights) {
            // A lone knight mates only a king that its own men hem in, and a queen there could take the knight.
            men.has_several() || board.side(!side).meets(!board.role(Role::King) & !board.role(Role::Queen))
        } else {
            let covers_both_colours = bishops.meets(Bitboard::DARK) && bishops.meets(!Bitboard::DARK);
            !men.is_empty() && (covers_both_colours || !(knights | board.role(Role::Pawn)).is_empty())
        }
    }
}

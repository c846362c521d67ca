//! Taking a position apart and putting it together without text, for the solver's codes and tables.

use super::{Bitboard, Board, Piece, Position, Square, Variant};
use crate::game::Side;

impl Board {
    /// The kings and rooks that may castle, and the en passant square.
    #[inline(always)]
    pub(crate) fn rights(&self) -> Bitboard {
        self.unmoved | self.en_passant
    }
}

impl<V: Variant> Position<V> {
    /// The men must stand on different squares; whether the position is legal is not checked.
    pub(crate) fn compose(
        turn: Side,
        men: impl Iterator<Item = (Piece, Square)>,
        rights: Bitboard,
        variant: V,
    ) -> Self {
        let mut position = Position::empty(turn, variant);
        for (piece, square) in men {
            position.put(piece, square);
        }
        position.board.unmoved = rights & Bitboard::BACK_RANKS;
        position.board.en_passant = rights & !Bitboard::BACK_RANKS;
        position.finish_setup();
        position
    }
}

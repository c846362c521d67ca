//! The NNUE's input features: which piece stands where, as each player sees it.

use arrayvec::ArrayVec;

use crate::chess::{Bitboard, Board, Piece, Role, Square};
use crate::game::Side;
use crate::support::list::List;

pub const INPUTS: usize = 2 * 6 * 64;

/// One player's view: own back rank first, and mirrored so that the own king is on the queen's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Perspective {
    side: Side,
    flip: usize,
}

impl Perspective {
    #[inline(always)]
    pub fn of(board: &Board, side: Side) -> Perspective {
        let king = board.pieces(side, Role::King).lowest();
        Perspective { side, flip: side.index() * 56 + usize::from(king.file() >= 4) * 7 }
    }

    /// The bits in which a square's number differs between the two views.
    pub fn flip_to(self, other: Perspective) -> usize {
        self.flip ^ other.flip
    }

    #[inline(always)]
    pub fn feature(self, piece: Piece, square: Square) -> usize {
        usize::from(piece.side() != self.side) * 6 * 64 + piece.role().index() * 64 + (square.index() ^ self.flip)
    }

    #[inline(always)]
    pub fn features(self, board: &Board) -> ArrayVec<u16, 64> {
        let mut features = ArrayVec::new();
        for side in Side::BOTH {
            for role in Role::ALL {
                for square in board.pieces(side, role) {
                    features.add(self.feature(Piece::new(side, role), square) as u16);
                }
            }
        }
        features
    }
}

/// Which of `buckets` outputs judges this board: they go by the number of men.
#[inline(always)]
pub fn bucket(occupied: Bitboard, buckets: usize) -> usize {
    (occupied.len().clamp(2, 33) as usize - 2) * buckets / 32
}

//! A move in four bytes.

use smallvec::SmallVec;

use super::rules::Kind;
use super::squares::Square;

pub type MoveList = SmallVec<[Move; 128]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Deed {
    Step,
    Promotion,
    EnPassant,
    /// The king goes to its rook.
    Castle,
    /// The origin is the target.
    Drop,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(4))]
pub struct Move {
    pub(super) from: Square,
    pub(super) to: Square,
    placed: u8,
    pub(super) deed: Deed,
}

impl Move {
    #[inline(always)]
    pub(super) fn new(deed: Deed, from: Square, to: Square, placed: Kind) -> Move {
        Move { from, to, placed: placed as u8, deed }
    }

    /// The kind that the mover is afterwards.
    #[inline(always)]
    pub(super) fn placed(self) -> Kind {
        self.placed.into()
    }

    /// For the TT: never 0, and seldom the same for two moves of one position.
    #[inline(always)]
    pub(super) fn code(self) -> u16 {
        ((u16::from(self.from) << 7 | u16::from(self.to)) ^ u16::from(self.placed).wrapping_mul(0x4101)).max(1)
    }

    /// Of a castling: 0 on the king's side, and 1 on the queen's.
    #[inline(always)]
    pub(super) fn wing(self) -> usize {
        usize::from(self.to < self.from)
    }
}

//! A move in sixteen bits.

use std::fmt;

use arrayvec::ArrayVec;

use super::{Role, Square};

/// No placement of pieces has more moves. A side with n men has at most 27 n moves, and at most 16 to each
/// of the 64 - n other squares: 640. Promotions add at most 88, and drops 5 to each empty square.
pub(crate) const MAX_MOVES: usize = 1024;

/// Room for the legal moves of any position, on the stack.
pub type MoveList = ArrayVec<Move, MAX_MOVES>;

/// What sets a move apart from a plain step or capture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveKind {
    Normal,
    /// Stored as the king taking its own rook, which serves Chess960 too.
    Castle,
    EnPassant,
    Promotion(Role),
    Drop(Role),
}

/// A move. It has a meaning only in the position that generated it.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Move(u16);

const CASTLE: u16 = 1;
const EN_PASSANT: u16 = 2;
/// A drop keeps its role where the origin would be.
const DROP: u16 = 3;
const PROMOTION: u16 = 8;

impl Move {
    /// Equal to no legal move.
    pub(crate) const NONE: Move = Move(0);

    #[inline(always)]
    const fn pack(from: usize, to: Square, kind: u16) -> Move {
        Move(from as u16 | (to.index() as u16) << 6 | kind << 12)
    }

    #[inline(always)]
    pub(crate) const fn normal(from: Square, to: Square) -> Move {
        Move::pack(from.index(), to, 0)
    }

    #[inline(always)]
    pub(crate) const fn castle(king: Square, rook: Square) -> Move {
        Move::pack(king.index(), rook, CASTLE)
    }

    #[inline(always)]
    pub(crate) const fn en_passant(from: Square, to: Square) -> Move {
        Move::pack(from.index(), to, EN_PASSANT)
    }

    #[inline(always)]
    pub(crate) const fn promote(from: Square, to: Square, role: Role) -> Move {
        Move::pack(from.index(), to, PROMOTION | role as u16)
    }

    #[inline(always)]
    pub(crate) const fn drop(role: Role, to: Square) -> Move {
        Move::pack(role.index(), to, DROP)
    }

    /// The code that tables and training data store.
    #[inline(always)]
    pub(crate) const fn code(self) -> u16 {
        self.0
    }

    /// Any code gives a value that is safe to test for legality.
    #[inline(always)]
    pub(crate) const fn from_code(code: u16) -> Move {
        Move(code)
    }

    /// Where the piece stood. It means nothing for a drop.
    #[inline(always)]
    pub const fn from(self) -> Square {
        Square::from_index(self.0 as usize)
    }

    /// Where the piece lands; for castling, the rook's square.
    #[inline(always)]
    pub const fn to(self) -> Square {
        Square::from_index(self.0 as usize >> 6)
    }

    #[inline(always)]
    pub const fn kind(self) -> MoveKind {
        match self.0 >> 12 {
            0 => MoveKind::Normal,
            CASTLE => MoveKind::Castle,
            EN_PASSANT => MoveKind::EnPassant,
            DROP => MoveKind::Drop(Role::from_index(self.0 as usize & 7)),
            code => MoveKind::Promotion(Role::from_index(code as usize & 7)),
        }
    }

    #[inline(always)]
    pub(crate) const fn is_normal(self) -> bool {
        self.0 >> 12 == 0
    }

    #[inline(always)]
    pub const fn is_castle(self) -> bool {
        self.0 >> 12 == CASTLE
    }

    #[inline(always)]
    pub const fn is_en_passant(self) -> bool {
        self.0 >> 12 == EN_PASSANT
    }

    /// What the pawn becomes.
    #[inline(always)]
    pub const fn promotion(self) -> Option<Role> {
        if self.0 >> 12 >= PROMOTION { Some(Role::from_index(self.0 as usize >> 12 & 7)) } else { None }
    }

    /// What a crazyhouse drop puts on the board.
    #[inline(always)]
    pub const fn dropped(self) -> Option<Role> {
        if self.0 >> 12 == DROP { Some(Role::from_index(self.0 as usize & 7)) } else { None }
    }

    /// The square of the pawn that an en passant move takes.
    #[inline(always)]
    pub(crate) const fn passed_pawn(self) -> Square {
        Square::new(self.to().file(), self.from().rank())
    }
}

/// Coordinates, with castling as king takes rook.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind() {
            MoveKind::Drop(role) => write!(f, "{}@{}", role.letter(), self.to()),
            MoveKind::Promotion(role) => {
                write!(f, "{}{}{}", self.from(), self.to(), role.letter().to_ascii_lowercase())
            }
            _ => write!(f, "{}{}", self.from(), self.to()),
        }
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

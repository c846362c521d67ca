//! The geometry of castling, the same in chess and Chess960.

use super::{Bitboard, Board, Move, Role, Square, attacks};
use crate::game::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wing {
    King,
    Queen,
}

impl Wing {
    pub fn letters(self) -> &'static str {
        match self {
            Wing::King => "O-O",
            Wing::Queen => "O-O-O",
        }
    }

    /// Reads `O-O` or `O-O-O`, in either case or with zeros.
    pub fn from_letters(text: &str) -> Option<Wing> {
        if !text.split('-').all(|part| matches!(part, "O" | "o" | "0")) {
            return None;
        }
        match text.split('-').count() {
            2 => Some(Wing::King),
            3 => Some(Wing::Queen),
            _ => None,
        }
    }
}

/// Where king and rook stand before and after castling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Castle {
    pub king: Square,
    pub rook: Square,
    pub king_to: Square,
    pub rook_to: Square,
}

impl Castle {
    #[inline(always)]
    pub fn new(king: Square, rook: Square) -> Castle {
        let king_file = if rook > king { 6 } else { 2 };
        let rook_file = if rook > king { 5 } else { 3 };
        Castle {
            king,
            rook,
            king_to: Square::new(king_file, king.rank()),
            rook_to: Square::new(rook_file, king.rank()),
        }
    }

    #[inline(always)]
    pub fn of(mv: Move) -> Castle {
        Castle::new(mv.from(), mv.to())
    }

    pub fn wing(self) -> Wing {
        if self.rook > self.king { Wing::King } else { Wing::Queen }
    }

    /// The squares that the king crosses or lands on.
    #[inline(always)]
    pub fn king_path(self) -> Bitboard {
        attacks::between(self.king, self.king_to) | self.king_to.bit()
    }

    /// The squares that must be empty.
    #[inline(always)]
    pub fn room(self) -> Bitboard {
        let rook_path = attacks::between(self.rook, self.rook_to) | self.rook_to.bit();
        (self.king_path() | rook_path) & !self.king.bit() & !self.rook.bit()
    }
}

impl Board {
    /// The castlings to which `side` still has the right, whether or not they are possible now.
    #[doc(hidden)]
    #[inline(always)]
    pub fn castles(&self, side: Side) -> impl Iterator<Item = Castle> + use<> {
        let unmoved = self.unmoved & self.side(side);
        let king = (unmoved & self.role(Role::King)).lowest();
        (unmoved & self.role(Role::Rook)).into_iter().map(move |rook| Castle::new(king, rook))
    }

    /// Whether a right to castle is one that standard chess cannot have.
    #[doc(hidden)]
    pub fn has_chess960_castling(&self) -> bool {
        Side::BOTH.into_iter().any(|side| self.castles(side).any(|castle| !castle.is_standard()))
    }
}

impl Castle {
    /// Whether the king starts on the e-file, and the rook in its corner.
    pub(super) fn is_standard(self) -> bool {
        self.king.file() == 4 && matches!(self.rook.file(), 0 | 7)
    }
}

/// A start with Chess960's back ranks of these numbers, from 0 to 959. Number 518 is standard chess.
pub fn chess960_fen(white: u32, black: u32) -> String {
    let white = back_rank(white);
    let black = back_rank(black).to_lowercase();
    format!("{black}/pppppppp/8/8/8/8/PPPPPPPP/{white} w KQkq - 0 1")
}

fn back_rank(number: u32) -> String {
    let number = number as usize % 960;
    let knight_pairs = (0..5).flat_map(|first| (first + 1..5).map(move |second| (first, second)));
    let mut men = vec!['R', 'K', 'R'];
    for (first, second) in knight_pairs.skip(number / 96).take(1) {
        men.insert(first, 'N');
        men.insert(second, 'N');
    }
    men.insert(number / 16 % 6, 'Q');
    let light = number % 4 * 2 + 1;
    let dark = number / 4 % 4 * 2;
    men.insert(light.min(dark), 'B');
    men.insert(light.max(dark), 'B');
    men.into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chess960_starts_are_numbered_as_usual_and_all_differ() {
        assert_eq!([0, 518, 959].map(back_rank), ["BBQNNRKR", "RNBQKBNR", "RKRNNQBB"]);
        assert_eq!((0..960).map(back_rank).collect::<std::collections::HashSet<_>>().len(), 960);
    }
}

//! The two players.

use std::fmt;
use std::ops::{Index, IndexMut, Not};

/// A player. White moves first in every game, whatever colour the real pieces have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "engine", derive(serde::Deserialize, serde::Serialize), serde(try_from = "u8", into = "u8"))]
pub enum Side {
    #[default]
    White,
    Black,
}

impl Side {
    pub const BOTH: [Side; 2] = [Side::White, Side::Black];

    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// Chooses between White's value and Black's.
    #[inline(always)]
    pub fn pick<T>(self, white: T, black: T) -> T {
        match self {
            Side::White => white,
            Side::Black => black,
        }
    }

    /// The letter in a FEN.
    pub fn letter(self) -> char {
        self.pick('w', 'b')
    }

    pub fn from_letter(text: &str) -> Option<Side> {
        match text {
            "w" => Some(Side::White),
            "b" => Some(Side::Black),
            _ => None,
        }
    }
}

impl Not for Side {
    type Output = Side;

    #[inline(always)]
    fn not(self) -> Side {
        self.pick(Side::Black, Side::White)
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.pick("White", "Black"))
    }
}

impl<T> Index<Side> for [T; 2] {
    type Output = T;

    #[inline(always)]
    fn index(&self, side: Side) -> &T {
        &self[side.index()]
    }
}

impl<T> IndexMut<Side> for [T; 2] {
    #[inline(always)]
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side.index()]
    }
}

/// 0 is White and 1 is Black.
impl TryFrom<u8> for Side {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Side, Self::Error> {
        Side::BOTH.get(usize::from(number)).copied().ok_or("a side is 0 or 1")
    }
}

impl From<Side> for u8 {
    fn from(side: Side) -> u8 {
        side.pick(0, 1)
    }
}

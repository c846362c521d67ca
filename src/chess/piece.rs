//! Kinds of piece, and pieces with their side.

use std::num::NonZeroU8;
use std::ops::{Index, IndexMut};

use crate::game::Side;

/// A kind of piece, whatever its side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Role {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
}

impl Role {
    pub const ALL: [Role; 6] = [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen, Role::King];

    /// Its place in [`Role::ALL`].
    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }

    #[inline(always)]
    pub(crate) const fn from_index(index: usize) -> Role {
        match index {
            0 => Role::Pawn,
            1 => Role::Knight,
            2 => Role::Bishop,
            3 => Role::Rook,
            4 => Role::Queen,
            _ => Role::King,
        }
    }

    /// The English capital letter.
    pub fn letter(self) -> char {
        ['P', 'N', 'B', 'R', 'Q', 'K'][self]
    }

    /// Reads an English letter of either case.
    pub fn from_letter(letter: char) -> Option<Role> {
        Role::ALL.into_iter().find(|role| role.letter() == letter.to_ascii_uppercase())
    }

    /// The English name, in lower case.
    pub fn name(self) -> &'static str {
        ["pawn", "knight", "bishop", "rook", "queen", "king"][self]
    }
}

impl<T> Index<Role> for [T; 6] {
    type Output = T;

    #[inline(always)]
    fn index(&self, role: Role) -> &T {
        &self[role.index()]
    }
}

impl<T> IndexMut<Role> for [T; 6] {
    #[inline(always)]
    fn index_mut(&mut self, role: Role) -> &mut T {
        &mut self[role.index()]
    }
}

/// A role and a side in one byte, which `Option` shares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece(NonZeroU8);

impl Piece {
    /// The length of a table indexed by [`Piece::index`].
    pub(crate) const INDICES: usize = 16;

    #[inline(always)]
    pub const fn new(side: Side, role: Role) -> Piece {
        Piece(NonZeroU8::new(16 | (side as u8) << 3 | role as u8).expect("bit 4 is set"))
    }

    #[inline(always)]
    pub const fn side(self) -> Side {
        if self.0.get() & 8 == 0 { Side::White } else { Side::Black }
    }

    #[inline(always)]
    pub const fn role(self) -> Role {
        Role::from_index(self.0.get() as usize & 7)
    }

    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        self.0.get() as usize & 15
    }

    /// The letter in a FEN: a capital for White.
    pub fn letter(self) -> char {
        self.side().pick(self.role().letter(), self.role().letter().to_ascii_lowercase())
    }

    /// Reads a FEN's letter.
    pub fn from_letter(letter: char) -> Option<Piece> {
        let side = if letter.is_ascii_uppercase() { Side::White } else { Side::Black };
        Role::from_letter(letter).map(|role| Piece::new(side, role))
    }
}

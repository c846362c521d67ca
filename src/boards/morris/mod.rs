//! Nine and six men's morris: place, step or fly pieces into mills, each of which removes an enemy piece.
//!
//! Each ring is a byte, outermost first. Its points run anticlockwise from the lower left corner.

mod eval;
mod look;
mod rules;
mod solver;
mod words;

pub use look::{LOOK, SIX_MENS_LOOK};

use super::kit::*;

const COUNTER_LIMIT: u16 = 100;
const FEWEST_PIECES: i32 = 3;
const CORNERS: Bitboard = 0x55_5555;
const MIDDLES: Bitboard = 0xaa_aaaa;
const THREE_RINGS: Grid =
    Grid::of_named(7, 7, "a1 d1 g1 g4 g7 d7 a7 a4 b2 d2 f2 f4 f6 d6 b6 b4 c3 d3 e3 e4 e5 d5 c5 c4");
const TWO_RINGS: Grid = Grid::of_named(5, 5, "a1 c1 e1 e3 e5 c5 a5 a3 b2 c2 d2 d3 d4 c4 b4 b3");

/// The game with `MEN` pieces a side: 9 on three rings, or 6 on two, which has no flying and no mills across rings.
#[derive(Clone, Copy)]
pub struct Morris<const MEN: u8 = 9> {
    pub board: Board,
    pub hands: [u8; 2],
}

/// Each point one place on round its ring.
#[inline(always)]
fn onward(set: Bitboard) -> Bitboard {
    (set << 1) & 0xfe_fefe | (set >> 7) & 0x01_0101
}

#[inline(always)]
fn backward(set: Bitboard) -> Bitboard {
    (set >> 1) & 0x7f_7f7f | (set << 7) & 0x80_8080
}

/// Each middle point one ring further in, the innermost coming round to the outermost.
#[inline(always)]
fn inward(set: Bitboard) -> Bitboard {
    (set << 8 | set >> 16) & MIDDLES
}

impl<const MEN: u8> Morris<MEN> {
    const HAS_THREE_RINGS: bool = MEN == 9;
    pub const GRID: &'static Grid = if Self::HAS_THREE_RINGS { &THREE_RINGS } else { &TWO_RINGS };

    /// The points that a line joins to one of `set`.
    #[inline(always)]
    fn neighbours(set: Bitboard) -> Bitboard {
        onward(set) | backward(set) | (set << 8 | set >> 8) & MIDDLES & Self::GRID.points
    }

    /// The points, empty or not, whose two partners in some mill are both in `pieces`.
    #[inline(always)]
    fn closers(pieces: Bitboard) -> Bitboard {
        let after = onward(pieces);
        let before = backward(pieces);
        let on_rings = after & before & MIDDLES | (onward(after & pieces) | backward(before & pieces)) & CORNERS;
        on_rings | if Self::HAS_THREE_RINGS { inward(inward(pieces) & pieces) } else { 0 }
    }

    #[inline(always)]
    fn pieces(&self, side: Side) -> i32 {
        count(self.board.of(side)) + i32::from(self.hands[side])
    }

    #[inline(always)]
    fn flies(&self, side: Side) -> bool {
        Self::HAS_THREE_RINGS && self.hands[side] == 0 && count(self.board.of(side)) == FEWEST_PIECES
    }
}

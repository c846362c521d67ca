//! Victorious (Fangqi): fill the board, then slide pieces into squares of four, each of which removes an enemy piece.

mod eval;
mod look;
mod rules;
mod solver;
mod words;

pub use look::LOOK;

use super::kit::*;

const COUNTER_LIMIT: u16 = 100;
const FEWEST_PIECES: i32 = 4;

pub struct Geometry {
    grid: Grid,
    /// A block of 2x2 points is known by its lower left point.
    blocks: Bitboard,
}

/// The blocks in which a set holds at least so many points.
#[derive(Clone, Copy)]
struct Holdings {
    one: Bitboard,
    two: Bitboard,
    three: Bitboard,
    four: Bitboard,
}

impl Geometry {
    pub const fn new(files: u8, ranks: u8) -> Geometry {
        let grid = Grid::rectangle(files, ranks);
        Geometry { blocks: grid.block((0, 0), (files - 2, ranks - 2)), grid }
    }

    #[inline(always)]
    fn holdings(&self, set: Bitboard) -> Holdings {
        let above = set >> self.grid.files;
        let [a, b, c, d] = [set & self.blocks, set >> 1 & self.blocks, above & self.blocks, above >> 1 & self.blocks];
        Holdings {
            one: a | b | c | d,
            two: a & b | c & d | (a | b) & (c | d),
            three: a & b & (c | d) | c & d & (a | b),
            four: a & b & c & d,
        }
    }

    /// The number of squares of `pieces` that hold `point`.
    #[inline(always)]
    fn squares_at(&self, point: Bitboard, pieces: Bitboard) -> i32 {
        count(self.holdings(pieces).four & self.holdings(point).one)
    }

    #[inline(always)]
    fn points_of(&self, blocks: Bitboard) -> Bitboard {
        let lower = blocks | blocks << 1;
        lower | lower << self.grid.files
    }

    /// The points, empty or not, that `pieces` lack for a square.
    #[inline(always)]
    fn gaps(&self, pieces: Bitboard) -> Bitboard {
        self.points_of(self.holdings(pieces).three) & !pieces
    }
}

impl HasFullSize for Geometry {
    const FULL: &'static Geometry = &Geometry::new(7, 8);
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Placing,
    Clearing,
    Moving,
}

#[derive(Clone, Copy)]
pub struct Victorious<S = Full> {
    board: Board,
    phase: Phase,
    /// The removals that each side has still to make.
    owed: [u8; 2],
    size: S,
}

impl<S: Size<Geometry>> Victorious<S> {
    pub fn start_on(size: S) -> Self {
        Victorious { board: Board::new(0, 0, Side::White), phase: Phase::Placing, owed: [0, 0], size }
    }

    #[inline(always)]
    fn grid(&self) -> &'static Grid {
        &self.size.geometry().grid
    }
}

//! Petteia: rook moves that take the runs they enclose, and lone pieces in corners.

mod eval;
mod look;
mod rules;
mod solver;
mod words;

pub use look::LOOK;

use super::kit::*;

const COUNTER_LIMIT: u16 = 100;
const FEWEST_PIECES: i32 = 2;

pub struct Geometry {
    grid: Grid,
    corners: Bitboard,
    /// The edge without the corners.
    sides: Bitboard,
}

impl Geometry {
    pub const fn new(side: u8) -> Geometry {
        let grid = Grid::rectangle(side, side);
        Geometry { corners: grid.corners(), sides: !(grid.inner(1) | grid.corners()), grid }
    }
}

impl HasFullSize for Geometry {
    const FULL: &'static Geometry = &Geometry::new(8);
}

#[derive(Clone, Copy)]
pub struct Petteia<S = Full> {
    board: Board,
    size: S,
}

impl<S: Size<Geometry>> Petteia<S> {
    pub fn start_on(size: S) -> Self {
        Petteia { board: Board::facing(&size.geometry().grid, 1), size }
    }

    #[inline(always)]
    fn grid(&self) -> &'static Grid {
        &self.size.geometry().grid
    }
}

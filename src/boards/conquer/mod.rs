//! Conquer (Ming Mang): rook moves that turn the runs they enclose, in a fight for more than half of the board.

mod eval;
mod look;
mod rules;
mod solver;
mod words;

pub use look::LOOK;

use super::kit::*;

const COUNTER_LIMIT: u16 = 100;

pub struct Geometry {
    grid: Grid,
    corners: Bitboard,
    edge: Bitboard,
    winning_area: i32,
    start: Board,
}

impl Geometry {
    pub const fn new(side: u8) -> Geometry {
        let grid = Grid::rectangle(side, side);
        let edge = grid.points & !grid.inner(1);
        let white = grid.block((0, 0), (0, side - 1)) | grid.block((0, 0), (side - 2, 0));
        Geometry {
            corners: grid.corners(),
            edge,
            winning_area: count(grid.points) / 2 + 1,
            start: Board::new(white, edge & !white, Side::White),
            grid,
        }
    }
}

impl HasFullSize for Geometry {
    const FULL: &'static Geometry = &Geometry::new(8);
}

#[derive(Clone, Copy)]
pub struct Conquer<S = Full> {
    board: Board,
    /// Passes just made in a row.
    passes: u8,
    size: S,
}

impl<S: Size<Geometry>> Conquer<S> {
    pub fn start_on(size: S) -> Self {
        Conquer { board: size.geometry().start, passes: 0, size }
    }

    #[inline(always)]
    fn grid(&self) -> &'static Grid {
        &self.size.geometry().grid
    }
}

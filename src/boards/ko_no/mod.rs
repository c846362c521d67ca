//! Ko No: steps along ranks and files, where two pieces in a line of three take the third.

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
    first_file: Bitboard,
    first_rank: Bitboard,
    centre: Bitboard,
}

impl Geometry {
    pub const fn new(side: u8) -> Geometry {
        let grid = Grid::rectangle(side, side);
        Geometry {
            first_file: grid.block((0, 0), (0, side - 1)),
            first_rank: grid.rows(0, 0),
            centre: grid.inner(1),
            grid,
        }
    }
}

impl HasFullSize for Geometry {
    const FULL: &'static Geometry = &Geometry::new(5);
}

#[derive(Clone, Copy)]
pub struct KoNo<S = Full> {
    board: Board,
    size: S,
}

impl<S: Size<Geometry>> KoNo<S> {
    pub fn start_on(size: S) -> Self {
        KoNo { board: Board::facing(&size.geometry().grid, 1), size }
    }

    #[inline(always)]
    fn grid(&self) -> &'static Grid {
        &self.size.geometry().grid
    }
}

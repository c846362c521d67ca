//! Trap (Kōnane): from a full board, every move is a straight run of jumps, and the last to move wins.

mod eval;
mod look;
mod rules;
mod solver;
mod words;

pub use look::LOOK;

use super::kit::*;

pub struct Geometry {
    grid: Grid,
    /// The corners and the centre.
    first_removals: Bitboard,
    edge: Bitboard,
    first_file: Bitboard,
}

impl Geometry {
    pub const fn new(files: u8, ranks: u8) -> Geometry {
        let grid = Grid::rectangle(files, ranks);
        let centre = grid.block(((files - 1) / 2, (ranks - 1) / 2), (files / 2, ranks / 2));
        Geometry {
            first_removals: grid.corners() | centre,
            edge: !grid.inner(1),
            first_file: grid.block((0, 0), (0, ranks - 1)),
            grid,
        }
    }
}

impl HasFullSize for Geometry {
    const FULL: &'static Geometry = &Geometry::new(8, 8);
}

#[derive(Clone, Copy)]
pub struct Trap<S = Full> {
    board: Board,
    size: S,
}

impl<S: Size<Geometry>> Trap<S> {
    pub fn start_on(size: S) -> Self {
        let grid = &size.geometry().grid;
        let white = grid.even_points();
        Trap { board: Board::new(white, grid.points ^ white, Side::White), size }
    }

    #[inline(always)]
    fn grid(&self) -> &'static Grid {
        &self.size.geometry().grid
    }
}

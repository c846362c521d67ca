//! Fanorona: steps that capture whole runs by approach or by withdrawal, and may be chained.

mod eval;
mod look;
mod route;
mod rules;
mod solver;
mod words;

pub use look::{HANDOUT_LOOK, LOOK};

use super::kit::*;

const COUNTER_LIMIT: u16 = 100;

pub struct Geometry {
    grid: Grid,
    /// The points with diagonals.
    crossings: Bitboard,
    inner_crossings: Bitboard,
    lines: [Direction; 8],
}

impl Geometry {
    pub const fn new(files: u8, ranks: u8) -> Geometry {
        let grid = Grid::rectangle(files, ranks);
        let crossings = grid.even_points();
        Geometry { crossings, inner_crossings: crossings & grid.inner(1), lines: grid.compass(crossings), grid }
    }
}

impl HasFullSize for Geometry {
    const FULL: &'static Geometry = &Geometry::new(9, 5);
}

/// `HANDOUT` makes chains compulsory, and counts the pieces when captures run out.
#[derive(Clone, Copy)]
pub struct Fanorona<S = Full, const HANDOUT: bool = false> {
    board: Board,
    size: S,
}

pub type HandoutFanorona = Fanorona<Full, true>;

impl<S: Size<Geometry>> Fanorona<S> {
    pub fn start_on(size: S) -> Self {
        Fanorona { board: rules::start(&size.geometry().grid), size }
    }
}

impl<S: Size<Geometry>, const HANDOUT: bool> Fanorona<S, HANDOUT> {
    #[inline(always)]
    fn grid(&self) -> &'static Grid {
        &self.size.geometry().grid
    }

    #[inline(always)]
    fn lines(&self) -> &'static [Direction; 8] {
        &self.size.geometry().lines
    }
}

//! Hexxagon: clone or jump on a hexagon of cells, turning every enemy piece beside the cell that is filled.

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
    /// For each cell, the cells one step away, and those two away.
    near: [Bitboard; 64],
    far: [Bitboard; 64],
    start: Board,
}

pub static CELLS_58: Geometry = Geometry::new(4, "d5 e4 f6", ["a1 i5 e9", "e1 a5 i9"]);
pub static CELLS_61: Geometry = Geometry::new(4, "", ["a1 i5 e9", "e1 a5 i9"]);
pub static CELLS_19: Geometry = Geometry::new(2, "", ["a1 e3 c5", "c1 a3 e5"]);

impl Geometry {
    const fn new(radius: u8, holes: &str, [white, black]: [&str; 2]) -> Geometry {
        let whole = hexagon(radius);
        let grid = whole.keeping(!whole.named(holes));
        let start = Board::new(grid.named(white), grid.named(black), Side::White);
        Geometry { near: rings(&grid, 1), far: rings(&grid, 2), start, grid }
    }
}

const fn hexagon(radius: u8) -> Grid {
    let side = 2 * radius + 1;
    let mut places = [None; 64];
    let mut cells = 0;
    let mut index = 0;
    while index < side * side {
        if (index % side).abs_diff(index / side) <= radius {
            places[cells] = Some((index % side, index / side));
            cells += 1;
        }
        index += 1;
    }
    Grid::new(side, side, places)
}

/// For each cell, the cells at exactly `distance`, which is 1 or 2.
const fn rings(grid: &Grid, distance: i8) -> [Bitboard; 64] {
    let mut rings = [0; 64];
    let mut index = 0;
    while index < 64 * 25 {
        let from = index / 25;
        let files = (index % 5) as i8 - 2;
        let ranks = (index / 5 % 5) as i8 - 2;
        if files.abs() + ranks.abs() + (files - ranks).abs() == 2 * distance
            && let Some(cell) = grid.beside(from as Point, files, ranks)
        {
            rings[from] |= bit(cell);
        }
        index += 1;
    }
    rings
}

/// Its moves come from tables and not from shifts, so one type serves every size at full speed.
#[derive(Clone, Copy)]
pub struct Hexxagon {
    board: Board,
    geometry: &'static Geometry,
}

impl Hexxagon {
    pub fn start_on(geometry: &'static Geometry) -> Hexxagon {
        Hexxagon { board: geometry.start, geometry }
    }

    #[inline(always)]
    fn grid(&self) -> &'static Grid {
        &self.geometry.grid
    }

    #[inline(always)]
    fn near(&self, cell: Point) -> Bitboard {
        self.geometry.near[usize::from(cell) % 64]
    }

    #[inline(always)]
    fn far(&self, cell: Point) -> Bitboard {
        self.geometry.far[usize::from(cell) % 64]
    }
}

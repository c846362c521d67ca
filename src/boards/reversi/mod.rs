//! Othello, and the Reversi of the school handout, in which only single discs are turned.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod ending;
mod eval;
mod lines;
mod look;
mod rules;
mod solver;
mod terms;
mod words;

pub use look::{LOOK, OTHELLO_LOOK};

use super::kit::*;

/// The squares in a line from one square to the edge, by whether their bits are above its own.
#[derive(Clone, Copy)]
struct Rays {
    rising: [Bitboard; 4],
    falling: [Bitboard; 4],
}

pub struct Geometry {
    grid: Grid,
    squares: i32,
    lines: [Direction; 8],
    /// One direction of each of the four axes.
    axes: [Direction; 4],
    /// For each square, and then empty ones for a pass.
    rays: [Rays; 65],
    /// For each axis of the rays, the shift of a step, and the squares that can lie inside a run.
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    shifts: [u64; 4],
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    insides: [Bitboard; 4],
    corners: Bitboard,
    edge: Bitboard,
    second_ring: Bitboard,
    quadrants: [Bitboard; 4],
    quadrant_of: [Bitboard; 64],
}

impl Geometry {
    pub const fn new(side: u8) -> Geometry {
        let grid = Grid::rectangle(side, side);
        let lines = grid.compass(grid.points);
        let left = grid.block((0, 0), (side / 2 - 1, side - 1));
        let inner_files = grid.block((1, 0), (side - 2, side - 1));
        let lower = grid.rows(0, side / 2 - 1);
        let quadrants = [left & lower, left & !lower, !left & lower, grid.points & !left & !lower];
        let mut quadrant_of = [0; 64];
        let mut square = 0;
        while square < 64 {
            quadrant_of[square] = quadrants[(2 * (!left >> square & 1) + (!lower >> square & 1)) as usize];
            square += 1;
        }
        Geometry {
            squares: count(grid.points),
            lines,
            axes: [lines[0], lines[1], lines[4], lines[5]],
            rays: rays(&grid),
            shifts: [side as u64, 1, side as u64 + 1, side as u64 - 1],
            insides: [grid.points, inner_files, inner_files, inner_files],
            corners: grid.corners(),
            edge: grid.points & !grid.inner(1),
            second_ring: grid.inner(1) & !grid.inner(2),
            quadrants,
            quadrant_of,
            grid,
        }
    }
}

const fn rays(grid: &Grid) -> [Rays; 65] {
    let [up, right, down, left] = grid.straight;
    let [up_right, down_right, down_left, up_left] = grid.diagonal;
    let rising = [up, right, up_right, up_left];
    let falling = [down, left, down_left, down_right];
    let mut rays = [Rays { rising: [0; 4], falling: [0; 4] }; 65];
    let mut index = 0;
    while index < 4 * count(grid.points) as usize {
        let (square, way) = (index / 4, index % 4);
        rays[square].rising[way] = rising[way].run(bit(square as Point), grid.points);
        rays[square].falling[way] = falling[way].run(bit(square as Point), grid.points);
        index += 1;
    }
    rays
}

impl HasFullSize for Geometry {
    const FULL: &'static Geometry = &Geometry::new(8);
}

/// `LONG_RUNS` is Othello: enclosed runs of any length turn.
#[derive(Clone, Copy)]
pub struct Discs<S, const LONG_RUNS: bool> {
    board: Board,
    size: S,
}

pub type Othello<S = Full> = Discs<S, true>;
pub type Reversi<S = Full> = Discs<S, false>;

impl<S: Size<Geometry>, const LONG_RUNS: bool> Discs<S, LONG_RUNS> {
    pub fn start_on(size: S) -> Self {
        let grid = &size.geometry().grid;
        let centre = grid.inner(grid.files / 2 - 1);
        Discs { board: Board::new(centre & !grid.even_points(), centre & grid.even_points(), Side::White), size }
    }

    #[inline(always)]
    fn geometry(&self) -> &'static Geometry {
        self.size.geometry()
    }

    #[inline(always)]
    fn empty(&self) -> Bitboard {
        self.board.empty(&self.geometry().grid)
    }

    /// The same discs with the other side to move.
    #[inline(always)]
    fn flipped(&self) -> Self {
        Discs { board: self.board.flipped(), ..*self }
    }
}

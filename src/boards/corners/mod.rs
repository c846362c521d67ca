//! Corners (Ugolki): a race of steps and jumps into the opposite corner, with no way back.

mod eval;
mod look;
mod rules;
mod solver;
mod words;

pub use look::LOOK;

use super::kit::*;

pub struct Geometry {
    grid: Grid,
    squares: u8,
    /// Each side's home, which is the other's target.
    homes: [Bitboard; 2],
    /// The directions in which each side moves.
    ways: [[Direction; 3]; 2],
    distances: [Value; 64],
    dead_ends: [eval::DeadEnd; eval::MOST_DEAD_ENDS],
}

impl Geometry {
    /// `side` by `side` squares, with homes of `home` by `home`.
    pub const fn new(side: u8, home: u8) -> Geometry {
        let grid = Grid::rectangle(side, side);
        let [up, right, down, left] = grid.straight;
        let [_, down_right, _, up_left] = grid.diagonal;
        let white_home = grid.block((side - home, 0), (side - 1, home - 1));
        let black_home = grid.block((0, side - home), (home - 1, side - 1));
        Geometry {
            squares: side * side,
            homes: [white_home, black_home],
            ways: [[up, left, up_left], [down, right, down_right]],
            distances: eval::distances(side, home),
            dead_ends: eval::dead_ends(&grid, home),
            grid,
        }
    }

    /// A set as White would see it in the place of `side`.
    #[inline(always)]
    fn seen_by(&self, side: Side, set: Bitboard) -> Bitboard {
        side.pick(set, set.reverse_bits() >> (64 - self.squares))
    }
}

impl HasFullSize for Geometry {
    const FULL: &'static Geometry = &Geometry::new(8, 3);
}

#[derive(Clone, Copy)]
pub struct Corners<S = Full> {
    board: Board,
    /// Passes just made in a row.
    passes: u8,
    size: S,
}

impl<S: Size<Geometry>> Corners<S> {
    pub fn start_on(size: S) -> Self {
        let [white, black] = size.geometry().homes;
        Corners { board: Board::new(white, black, Side::White), passes: 0, size }
    }

    #[inline(always)]
    fn grid(&self) -> &'static Grid {
        &self.size.geometry().grid
    }

    #[inline(always)]
    fn home(&self, side: Side) -> Bitboard {
        self.size.geometry().homes[side]
    }
}

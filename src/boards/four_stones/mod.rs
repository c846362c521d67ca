//! Four Stones (Queah): four pieces each on 13 points, single jumps, and a reserve that refills the board.

mod eval;
mod look;
mod rules;
mod sets;
mod solver;
mod traps;
mod words;

pub use look::LOOK;

use super::kit::*;

const COUNTER_LIMIT: u16 = 100;
/// The most pieces that a side has on the board.
const ON_BOARD: u8 = 4;
const GRID: Grid = {
    let square = Grid::rectangle(5, 5);
    square.keeping(square.inner(1) | square.named("c1 a3 e3 c5"))
};
const LINES: [Direction; 4] = GRID.straight;

/// A side's latest steps between the same two points.
#[derive(Clone, Copy, Default)]
struct Shuttle {
    ends: u32,
    steps: u8,
}

#[derive(Clone, Copy)]
pub struct FourStones {
    board: Board,
    reserves: [u8; 2],
    /// Like repetition, this comes from the game's moves: it is in neither the FEN nor the key.
    shuttles: [Shuttle; 2],
}

impl FourStones {
    #[inline(always)]
    fn new(board: Board, reserves: [u8; 2]) -> FourStones {
        FourStones { board, reserves, shuttles: Default::default() }
    }

    #[inline(always)]
    fn pieces(&self, side: Side) -> i32 {
        count(self.board.of(side)) + i32::from(self.reserves[side])
    }
}

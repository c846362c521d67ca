//! Five Path and Five Field Kono: a race of single steps onto the other side's starting points.

mod eval;
mod look;
mod rules;
mod solver;
mod words;

pub use look::{KONO_LOOK, LOOK};

use super::kit::*;

const COUNTER_LIMIT: u16 = 200;
const GRID: Grid = Grid::rectangle(5, 5);
/// Each side's starting points, which are the other's goal.
const HOMES: [Bitboard; 2] = [GRID.rows(0, 0) | GRID.named("a2 e2"), GRID.rows(4, 4) | GRID.named("a4 e4")];

/// `KONO` is the Korean game: only diagonal steps, and all seven pieces must arrive.
#[derive(Clone, Copy)]
pub struct FivePath<const KONO: bool = false> {
    board: Board,
}

pub type FiveFieldKono = FivePath<true>;

impl<const KONO: bool> FivePath<KONO> {
    const WAYS: &'static [Direction] = {
        const DIAGONAL: [Direction; 4] = GRID.diagonal;
        const ALL: [Direction; 6] =
            [DIAGONAL[0], DIAGONAL[1], DIAGONAL[2], DIAGONAL[3], GRID.straight[0], GRID.straight[2]];
        if KONO { &DIAGONAL } else { &ALL }
    };
    const ARRIVALS_NEEDED: i32 = if KONO { 7 } else { 4 };
}

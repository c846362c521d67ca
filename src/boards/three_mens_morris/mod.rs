//! Three men's morris: place three pieces, then step them, until they stand in a line.

mod eval;
mod look;
mod rules;
mod solver;
mod words;

pub use look::LOOK;

use super::kit::*;

const COUNTER_LIMIT: u16 = 100;
const GRID: Grid = Grid::rectangle(3, 3);
const WINNING_LINES: [Bitboard; 8] = [
    GRID.named("a1 b1 c1"),
    GRID.named("a2 b2 c2"),
    GRID.named("a3 b3 c3"),
    GRID.named("a1 a2 a3"),
    GRID.named("b1 b2 b3"),
    GRID.named("c1 c2 c3"),
    GRID.named("a1 b2 c3"),
    GRID.named("a3 b2 c1"),
];

#[derive(Clone, Copy)]
pub struct ThreeMensMorris {
    board: Board,
    hands: [u8; 2],
}

#[inline(always)]
fn is_line(pieces: Bitboard) -> bool {
    WINNING_LINES.contains(&pieces)
}

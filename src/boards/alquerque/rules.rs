//! What sets Alquerque's rules apart from those of draughts.

use super::{AlquerqueRules, GRID, LINES};
use crate::boards::draughts::words::DraughtsWords;
use crate::boards::draughts::{Chain, Draughts, DraughtsRules};
use crate::boards::kit::*;

impl DraughtsRules for AlquerqueRules {
    const GRID: &'static Grid = &GRID;
    const START: Board =
        Board::new(GRID.rows(0, 1) | GRID.named("d3 e3"), GRID.rows(3, 4) | GRID.named("a3 b3"), Side::White);
    const WORDS: DraughtsWords = super::words::WORDS;
    const FAR_RANKS: [Bitboard; 2] = [0, 0];
    const KING_DIRECTIONS: &'static [Direction] = &[];
    const MAJORITY_RULE: bool = false;
    const VICTIMS_BLOCK: bool = false;

    #[inline(always)]
    fn man_steps(_: Side) -> &'static [Direction] {
        &LINES
    }

    #[inline(always)]
    fn man_jumps(_: Side) -> &'static [Direction] {
        &LINES
    }

    #[inline(always)]
    fn is_progress(_: &Draughts<Self>, _: Chain) -> bool {
        false
    }

    fn read(text: &str) -> Result<(Board, Bitboard), FenError> {
        Ok((Board::from_fen(&GRID, text)?, 0))
    }

    fn draw(position: &Draughts<Self>) -> String {
        drawing::lined(&GRID, &position.letters(), &|point| spread(&LINES, point))
    }
}

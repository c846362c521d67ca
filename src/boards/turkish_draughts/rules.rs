//! What sets the rules of Turkish draughts apart.

use super::{DOWN, GRID, LEFT, RIGHT, TurkishRules, UP};
use crate::boards::draughts::words::DraughtsWords;
use crate::boards::draughts::{Chain, Draughts, DraughtsRules};
use crate::boards::kit::*;

impl DraughtsRules for TurkishRules {
    const GRID: &'static Grid = &GRID;
    const START: Board = Board::new(GRID.rows(1, 2), GRID.rows(5, 6), Side::White);
    const WORDS: DraughtsWords = super::words::WORDS;
    const FAR_RANKS: [Bitboard; 2] = [GRID.rows(7, 7), GRID.rows(0, 0)];
    const KING_DIRECTIONS: &'static [Direction] = &GRID.straight;
    const MAJORITY_RULE: bool = true;
    const VICTIMS_BLOCK: bool = false;
    const ONE_EACH_DRAWS: bool = true;
    const TABLE_PIECES: i32 = 5;
    const HAS_MIRROR: bool = true;

    #[inline(always)]
    fn seen_by_black(set: Bitboard) -> Bitboard {
        set.swap_bytes()
    }

    #[inline(always)]
    fn man_steps(side: Side) -> &'static [Direction] {
        side.pick(&[UP, LEFT, RIGHT], &[DOWN, LEFT, RIGHT])
    }

    #[inline(always)]
    fn man_jumps(side: Side) -> &'static [Direction] {
        Self::man_steps(side)
    }

    #[inline(always)]
    fn is_progress(_: &Draughts<Self>, step: Chain) -> bool {
        step.from / 8 != step.to / 8
    }

    fn read(text: &str) -> Result<(Board, Bitboard), FenError> {
        let mut fields = Fields::new(text);
        let [white, black, white_kings, black_kings] = fields.pieces(&GRID, ['w', 'b', 'W', 'B'])?;
        let board = Board::new(white | white_kings, black | black_kings, fields.side()?);
        Ok((board.with_counter(fields)?, white_kings | black_kings))
    }

    fn draw(position: &Draughts<Self>) -> String {
        drawing::plain(&GRID, &position.letters())
    }
}

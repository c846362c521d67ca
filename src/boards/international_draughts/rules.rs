//! What sets the rules of international draughts apart.

use super::{DOWN_LEFT, DOWN_RIGHT, GRID, InternationalDraughts, InternationalRules, UP_LEFT, UP_RIGHT, numbered};
use crate::boards::draughts::words::DraughtsWords;
use crate::boards::draughts::{Chain, Draughts, DraughtsRules};
use crate::boards::kit::scene::Cell;
use crate::boards::kit::setup::Setup;
use crate::boards::kit::*;

impl DraughtsRules for InternationalRules {
    const GRID: &'static Grid = &GRID;
    const START: Board = Board::facing(&GRID, 4);
    const WORDS: DraughtsWords = super::words::WORDS;
    const FAR_RANKS: [Bitboard; 2] = [GRID.rows(9, 9), GRID.rows(0, 0)];
    const KING_DIRECTIONS: &'static [Direction] = &GRID.diagonal;
    const MAJORITY_RULE: bool = true;
    const VICTIMS_BLOCK: bool = true;
    const TABLE_PIECES: i32 = 5;

    #[inline(always)]
    fn man_steps(side: Side) -> &'static [Direction] {
        side.pick(&[UP_LEFT, UP_RIGHT], &[DOWN_LEFT, DOWN_RIGHT])
    }

    #[inline(always)]
    fn man_jumps(_: Side) -> &'static [Direction] {
        Self::KING_DIRECTIONS
    }

    #[inline(always)]
    fn is_progress(position: &Draughts<Self>, _: Chain) -> bool {
        hunters_of_lone_king(position).is_none()
    }

    #[inline(always)]
    fn counter_limit(position: &Draughts<Self>) -> u16 {
        match hunters_of_lone_king(position) {
            Some(3) => 32,
            Some(_) => 10,
            None => 50,
        }
    }

    fn read(text: &str) -> Result<(Board, Bitboard), FenError> {
        numbered::read(text)
    }

    fn write(position: &Draughts<Self>) -> String {
        numbered::write(position.board, position.kings)
    }

    fn fen_of(setup: &Setup) -> String {
        setup.lists(&Self::cells())
    }

    fn draw(position: &Draughts<Self>) -> String {
        numbered::drawing(&position.letters())
    }

    fn point_name(point: Point) -> String {
        numbered::number(point).to_string()
    }

    fn cells() -> Vec<Cell> {
        let cell = |square: u8| {
            let (file, rank) = numbered::place(square);
            Cell { name: square.to_string(), place: (file.into(), rank.into()) }
        };
        (1..=numbered::SQUARES).map(cell).collect()
    }

    fn move_text(_: &Draughts<Self>, mv: Chain) -> String {
        numbered::move_text(mv)
    }

    fn respell(position: &Draughts<Self>, text: &str) -> Option<String> {
        numbered::find_capture(text, &position.legal_moves()).map(numbered::move_text)
    }
}

/// In a lone-king ending, the number of pieces that play against the lone king.
#[inline(always)]
fn hunters_of_lone_king(position: &InternationalDraughts) -> Option<i32> {
    let Board { own, enemy, .. } = position.board;
    if own & position.kings == 0 || enemy & position.kings == 0 {
        return None;
    }
    let more = count(own).max(count(enemy));
    (position.board.fewer() == 1 && more <= 3).then_some(more)
}

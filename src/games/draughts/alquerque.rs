//! Alquerque: chains of short jumps in any direction along the lines of a 5x5 board.

use super::{Chain, Draughts, Rules};
use crate::games::kit::*;

const GRID: Grid = Grid::rectangle(5, 5);
const LINES: [Direction; 8] = GRID.compass(GRID.even_points());

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Alquerque;

impl Rules for Alquerque {
    const GRID: &'static Grid = &GRID;
    const START: Board =
        Board::new(GRID.rows(0, 1) | GRID.named("d3 e3"), GRID.rows(3, 4) | GRID.named("a3 b3"), Side::White);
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

    #[inline(always)]
    fn evaluate(position: &Draughts<Self>) -> Value {
        let board = position.board;
        board.material_with_trades() + worth(board) - worth(board.flipped()) + 4 * board.pursuit(&LINES)
    }

    fn read(text: &str) -> Result<(Board, Bitboard), FenError> {
        Ok((Board::from_fen(&GRID, text)?, 0))
    }

    fn draw(position: &Draughts<Self>) -> String {
        drawing::lined(&GRID, &position.letters(), &|point| spread(&LINES, point))
    }
}

/// The room that the mover has to step into safely, its hold on the crossings, and how well its pieces back each other.
#[inline(always)]
fn worth(board: Board) -> Value {
    let empty = board.empty(&GRID);
    let (mut exposed, mut backed) = (0, 0);
    for line in LINES {
        exposed |= line.ahead(board.enemy) & line.behind(!board.enemy);
        backed |= board.own & line.ahead(board.own);
    }
    let room = spread(&LINES, board.own) & empty & !exposed;
    let crossings = count(board.own & const { GRID.even_points() });
    4 * count(room) + 4 * crossings + 2 * count(backed) + 6 * count(board.own & const { GRID.named("c3") })
}

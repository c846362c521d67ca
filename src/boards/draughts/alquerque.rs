//! Alquerque: chains of short jumps in any direction along the lines of a 5x5 board.

use once_cell::sync::Lazy;

use super::{Chain, Draughts, Rules};
use crate::boards::kit::*;
use crate::support::nnue::Network;

const GRID: Grid = Grid::rectangle(5, 5);
const LINES: [Direction; 8] = GRID.compass(GRID.even_points());

static NETWORK: Lazy<Network> = Lazy::new(|| learned::embedded(include_bytes!("../networks/alquerque.net")));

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

    /// The network hardly tells one sure win from another, so the count of pieces has half the say.
    #[inline(always)]
    fn evaluate(position: &Draughts<Self>) -> Value {
        (position.opinion(&NETWORK) + position.board.material_with_trades()) / 2
    }

    /// A level game with few pieces left is a dead draw.
    #[inline(always)]
    fn ambition(position: &Draughts<Self>) -> Value {
        3 * (4 + count(position.board.own | position.board.enemy))
    }

    fn read(text: &str) -> Result<(Board, Bitboard), FenError> {
        Ok((Board::from_fen(&GRID, text)?, 0))
    }

    fn draw(position: &Draughts<Self>) -> String {
        drawing::lined(&GRID, &position.letters(), &|point| spread(&LINES, point))
    }
}

impl Learned for Draughts<Alquerque> {
    const GRID: &'static Grid = &GRID;
    const MOST_PIECES: usize = 24;

    #[inline(always)]
    fn board(&self) -> Board {
        self.board
    }

    /// Pieces that can be jumped, that have a safe step and that have none; and the room for those steps.
    #[inline(always)]
    fn planes(board: Board) -> [Bitboard; 4] {
        let empty = board.empty(&GRID);
        let (mut steppers, mut room, mut exposed) = (0, 0, 0);
        for line in LINES {
            exposed |= line.ahead(board.enemy) & line.behind(empty);
        }
        for line in LINES {
            let safe = line.ahead(board.own) & empty & !exposed & !line.behind(board.enemy);
            (room, steppers) = (room | safe, steppers | line.behind(safe));
        }
        let threatened = board.own & exposed;
        [threatened, steppers & !threatened, board.own & !steppers & !threatened, room]
    }
}

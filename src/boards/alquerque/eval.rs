//! Alquerque's evaluation, by a network learnt from self-play.

use once_cell::sync::Lazy;

use super::{Alquerque, AlquerqueRules, GRID, LINES};
use crate::boards::draughts::{Draughts, DraughtsEvaluation};
use crate::boards::kit::*;
use crate::support::nnue::Network;

static NETWORK: Lazy<Network> = Lazy::new(|| learned::embedded(include_bytes!("alquerque.net")));

impl DraughtsEvaluation for AlquerqueRules {
    /// The network hardly tells one sure win from another, so the count of pieces has half the say.
    #[inline(always)]
    fn evaluate(position: &Draughts<Self>) -> Value {
        (position.opinion(&NETWORK) + position.board.material_with_trades()) / 2
    }

    #[inline(always)]
    fn without_network(position: &Draughts<Self>) -> Option<Value> {
        Some(position.board.material_with_trades())
    }

    /// A level game with few pieces left is a dead draw.
    #[inline(always)]
    fn contempt(position: &Draughts<Self>) -> Value {
        3 * (4 + count(position.board.own | position.board.enemy))
    }
}

impl Learned for Alquerque {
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
        let mut exposed = 0;
        for line in LINES {
            exposed |= line.ahead(board.enemy) & line.behind(empty);
        }
        let mut steppers = 0;
        let mut room = 0;
        for line in LINES {
            let safe = line.ahead(board.own) & empty & !exposed & !line.behind(board.enemy);
            room |= safe;
            steppers |= line.behind(safe);
        }
        let threatened = board.own & exposed;
        [threatened, steppers & !threatened, board.own & !steppers & !threatened, room]
    }
}

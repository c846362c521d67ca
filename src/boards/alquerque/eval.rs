//! Alquerque's evaluation.

use super::{AlquerqueRules, GRID, LINES};
use crate::boards::draughts::{Draughts, DraughtsEvaluation};
use crate::boards::kit::*;

static FEATURES: Features = Features {
    planes: 4,
    has_shared_plane: true,
    swing: Some(120),
    ..Features::new("alquerque", &GRID, include_bytes!("../learned/weights/alquerque.eval"))
};

/// The mover's pieces that can be jumped, that have a safe step and that have none; and the room for those steps.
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

impl DraughtsEvaluation for AlquerqueRules {
    #[inline(always)]
    fn features() -> &'static Features {
        &FEATURES
    }

    #[inline(always)]
    fn view(position: &Draughts<Self>) -> View {
        let board = position.board;
        View::new(board, 25, board.material_with_trades()).with_shared_room([planes(board), planes(board.flipped())])
    }

    /// A level game with few pieces left is a dead draw.
    #[inline(always)]
    fn contempt(position: &Draughts<Self>) -> Value {
        3 * (4 + count(position.board.own | position.board.enemy))
    }
}

//! The evaluation and move order of three men's morris, with hand-set weights.

use super::{COUNTER_LIMIT, GRID, ThreeMensMorris, WINNING_LINES, is_line};
use crate::boards::kit::*;

/// The mover's open pairs, its room, and its hold on the centre, which lies on four lines.
#[inline(always)]
fn worth(board: Board) -> Value {
    let mut pairs = 0;
    for line in WINNING_LINES {
        pairs += i32::from(line & board.enemy == 0 && count(line & board.own) == 2);
    }
    let room = count_steps(&GRID.straight, board.own, board.empty(&GRID));
    25 * pairs + 5 * room + 30 * count(board.own & const { GRID.named("b2") })
}

impl Strategy for ThreeMensMorris {
    #[inline(always)]
    fn evaluate(&self) -> Value {
        worth(self.board) - worth(self.board.flipped())
    }

    #[inline(always)]
    fn material(&self) -> Value {
        0
    }

    /// The game is small enough to search every move in full.
    #[inline(always)]
    fn order_score(&self, mv: Move) -> i32 {
        NOISY + 100 * i32::from(is_line(mv.applied_to(self.board.own)))
    }

    #[inline(always)]
    fn extra_key(&self) -> u64 {
        self.board.urgency(COUNTER_LIMIT)
    }
}

//! Surakarta's evaluation and move order, with hand-set weights.

use super::{COUNTER_LIMIT, GRID, NEIGHBOURS, Surakarta};
use crate::boards::kit::*;

/// Pieces on crossings work on two lines. One in a corner is safe, but takes no part.
#[inline(always)]
fn worth(board: Board) -> Value {
    const BOTH_CIRCUITS: Bitboard = GRID.named("c2 d2 b3 e3 b4 e4 c5 d5");
    let room = count(spread(&NEIGHBOURS, board.own) & board.empty(&GRID));
    let crossings = 4 * count(board.own & const { GRID.inner(1) }) + 5 * count(board.own & BOTH_CIRCUITS);
    room + crossings - 10 * count(board.own & const { GRID.corners() })
}

impl Strategy for Surakarta {
    /// A lead wins when the counter runs out, so it grows as the counter does.
    #[inline(always)]
    fn evaluate(&self) -> Value {
        let board = self.board;
        let waiting = board.lead().signum() * (40 + 2 * Value::from(board.counter.min(COUNTER_LIMIT)));
        board.material_with_trades() + waiting + worth(board) - worth(board.flipped())
    }

    #[inline(always)]
    fn material(&self) -> Value {
        100 * self.board.lead()
    }

    #[inline(always)]
    fn order_score(&self, mv: Move) -> i32 {
        capture_score(mv.to() & self.board.enemy)
    }

    #[inline(always)]
    fn is_over(&self) -> bool {
        self.board.enemy == 0
            || spread(&NEIGHBOURS, self.board.own) & self.board.empty(&GRID) == 0 && self.count_moves() == 0
    }

    #[inline(always)]
    fn noisy_moves(&self, out: &mut Self::Moves) {
        self.add_captures(out);
    }

    #[inline(always)]
    fn extra_key(&self) -> u64 {
        self.board.counter.into()
    }
}

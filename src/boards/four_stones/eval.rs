//! The evaluation and move order of Four Stones, with hand-set weights.

use super::rules::victim;
use super::{COUNTER_LIMIT, FourStones, GRID, LINES, Shuttle};
use crate::boards::kit::*;

/// The mover's room to step without being jumped, its threats, and its hold on the centre.
#[inline(always)]
fn worth(board: Board) -> Value {
    let empty = board.empty(&GRID);
    let mut exposed = 0;
    let mut threats = 0;
    for line in LINES {
        exposed |= line.ahead(board.enemy) & line.behind(!board.enemy);
        threats |= line.ahead(board.own) & board.enemy & line.behind(empty);
    }
    let room = spread(&LINES, board.own) & empty;
    let centre = count(board.own & const { GRID.named("c3") });
    6 * count(room & !exposed) + 2 * count(room) + 10 * count(threats) + 8 * centre
}

impl Shuttle {
    /// A shuttle of one or two steps is too far from losing to matter.
    #[inline(always)]
    fn danger(self) -> u64 {
        if self.steps < 3 { 0 } else { u64::from(self.ends << 3 | u32::from(self.steps)) }
    }
}

impl Strategy for FourStones {
    #[inline(always)]
    fn evaluate(&self) -> Value {
        let board = self.board;
        let total = self.pieces(Side::White) + self.pieces(Side::Black);
        let material = self.material() + self.material() * 3 / (total + 2);
        board.faded(material + worth(board) - worth(board.flipped()), COUNTER_LIMIT)
    }

    #[inline(always)]
    fn material(&self) -> Value {
        100 * (self.pieces(self.board.turn) - self.pieces(!self.board.turn))
    }

    #[inline(always)]
    fn order_score(&self, mv: Move) -> i32 {
        capture_score(victim(mv))
    }

    #[inline(always)]
    fn is_forced(&self) -> bool {
        self.must_place()
    }

    #[inline(always)]
    fn noisy_moves(&self, out: &mut Self::Moves) {
        self.add_jumps(out);
    }

    #[inline(always)]
    fn extra_key(&self) -> u64 {
        let [white, black] = self.shuttles;
        white.danger() << 36 ^ black.danger() << 8 ^ self.board.urgency(COUNTER_LIMIT)
    }
}

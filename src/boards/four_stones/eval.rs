//! The evaluation and move order of Four Stones.

use super::rules::victim;
use super::{COUNTER_LIMIT, FourStones, GRID, Shuttle};
use crate::boards::kit::*;

static FEATURES: Features = Features {
    notes: 11,
    ..Features::new("four-stones", &GRID, include_bytes!("../learned/weights/four-stones.eval"))
};

impl Shuttle {
    /// A shuttle of one or two steps is too far from losing to matter.
    #[inline(always)]
    fn danger(self) -> u64 {
        if self.steps < 3 { 0 } else { u64::from(self.ends << 3 | u32::from(self.steps)) }
    }
}

impl FourStones {
    #[inline(always)]
    fn material_with_trades(&self) -> Value {
        self.material() + self.material() * 3 / (self.pieces(Side::White) + self.pieces(Side::Black) + 2)
    }
}

impl Strategy for FourStones {
    #[inline(always)]
    fn evaluate(&self) -> Value {
        self.board.faded(self.material_with_trades(), COUNTER_LIMIT)
    }

    #[inline(always)]
    fn features(&self) -> Option<&'static Features> {
        Some(&FEATURES)
    }

    #[inline(always)]
    fn view(&self) -> Option<View> {
        let board = self.board;
        let notes =
            [one_hot(0, self.reserves[board.turn].into(), 11), one_hot(0, self.reserves[!board.turn].into(), 11)];
        let phase = (3 * (self.pieces(Side::White) + self.pieces(Side::Black))).min(LAST_PHASE) as u8;
        Some(View { notes, phase, ..View::new(board, 8, self.material_with_trades()) }.faded(board, COUNTER_LIMIT))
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

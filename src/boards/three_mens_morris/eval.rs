//! The evaluation and move order of three men's morris.

use super::{COUNTER_LIMIT, GRID, ThreeMensMorris, is_line};
use crate::boards::kit::*;

static FEATURES: Features = Features {
    notes: 4,
    ..Features::new("three-mens-morris", &GRID, include_bytes!("../learned/weights/three-mens-morris.eval"))
};

impl Strategy for ThreeMensMorris {
    /// The centre lies on four lines.
    #[inline(always)]
    fn evaluate(&self) -> Value {
        const CENTRE: Bitboard = GRID.named("b2");
        30 * (count(self.board.own & CENTRE) - count(self.board.enemy & CENTRE))
    }

    #[inline(always)]
    fn features(&self) -> Option<&'static Features> {
        Some(&FEATURES)
    }

    #[inline(always)]
    fn view(&self) -> Option<View> {
        let notes = [1 << self.hands[self.board.turn], 1 << self.hands[!self.board.turn]];
        Some(View { notes, ..View::new(self.board, 6, self.evaluate()) })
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

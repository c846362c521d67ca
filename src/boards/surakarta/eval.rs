//! Surakarta's evaluation and move order.

use super::{COUNTER_LIMIT, GRID, NEIGHBOURS, Surakarta};
use crate::boards::kit::*;

static FEATURES: Features = Features {
    planes: 2,
    notes: 32,
    ..Features::new("surakarta", &GRID, include_bytes!("../learned/weights/surakarta.eval"))
};

impl Strategy for Surakarta {
    /// A lead wins when the counter runs out, so it grows as the counter does.
    #[inline(always)]
    fn evaluate(&self) -> Value {
        let board = self.board;
        let waiting = board.lead().signum() * (40 + 2 * Value::from(board.counter.min(COUNTER_LIMIT)));
        board.material_with_trades() + waiting
    }

    #[inline(always)]
    fn features(&self) -> Option<&'static Features> {
        Some(&FEATURES)
    }

    #[inline(always)]
    fn view(&self) -> Option<View> {
        let board = self.board;
        let time = i32::from(board.counter) / 4;
        let note =
            |lead: i32| one_hot(0, lead + 3, 7) | if lead < 0 { 0 } else { one_hot(7 + 12 * lead.min(1), time, 12) };
        let notes = [note(board.lead()), note(-board.lead())];
        Some(View { notes, ..View::new(board, 24, self.evaluate()) }.with_plane(1, self.gunners()))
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

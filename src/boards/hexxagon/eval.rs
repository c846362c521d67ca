//! Hexxagon's evaluation and move order, with hand-set weights.

use super::{COUNTER_LIMIT, Hexxagon};
use crate::boards::kit::*;

impl Hexxagon {
    /// How much the best move of `own` onto the empty `cell` adds to its lead; 0 if it has none.
    #[inline(always)]
    fn gain(&self, cell: Point, own: Bitboard, enemy: Bitboard) -> i32 {
        let can_clone = self.near(cell) & own != 0;
        let can_jump = self.far(cell) & own != 0;
        i32::from(can_clone | can_jump) * 2 * count(self.near(cell) & enemy) + i32::from(can_clone)
    }
}

impl Strategy for Hexxagon {
    const SWING: Value = 250;

    /// The count swings with every move, so this adds what each side could turn next, the mover above all.
    #[inline(always)]
    fn evaluate(&self) -> Value {
        let Board { own, enemy, .. } = self.board;
        let mut own_best = 0;
        let mut enemy_best = 0;
        let mut exposure = 0;
        for cell in points(self.board.empty(self.grid())) {
            let own_gain = self.gain(cell, own, enemy);
            let enemy_gain = self.gain(cell, enemy, own);
            own_best = own_best.max(own_gain);
            enemy_best = enemy_best.max(enemy_gain);
            exposure += own_gain - enemy_gain;
        }
        self.board.faded(self.material() + 65 * own_best - 15 * enemy_best + 4 * exposure, COUNTER_LIMIT)
    }

    #[inline(always)]
    fn material(&self) -> Value {
        100 * self.board.lead()
    }

    /// A jump leaves a hole, from which the other side may turn the pieces round it.
    #[inline(always)]
    fn order_score(&self, mv: Move) -> i32 {
        let turned = 100 * count(self.near(first(mv.to())) & self.board.enemy);
        turned + if mv.from() == 0 { 100 } else { -25 * count(self.near(first(mv.from())) & self.board.own) }
    }

    #[inline(always)]
    fn is_over(&self) -> bool {
        points(self.board.empty(self.grid())).all(|cell| (self.near(cell) | self.far(cell)) & self.board.own == 0)
    }

    #[inline(always)]
    fn extra_key(&self) -> u64 {
        self.board.urgency(COUNTER_LIMIT)
    }
}

//! Hexxagon's evaluation and move order.

use super::{CELLS_58, COUNTER_LIMIT, Hexxagon};
use crate::boards::kit::index::Indexed;
use crate::boards::kit::*;

static FEATURES: Features = Features {
    symmetries: |_| Hexxagon::start().symmetries(),
    // Each cell with its neighbours.
    shapes: |grid| {
        points(grid.points).map(|cell| points(bit(cell) | CELLS_58.near[usize::from(cell)]).collect()).collect()
    },
    tallies: &[14 * 14],
    anchors: 3,
    logit: 500,
    ..Features::new("hexxagon", &CELLS_58.grid, include_bytes!("../learned/weights/hexxagon.eval"))
};

impl Hexxagon {
    /// How much the best move of `own` onto the empty `cell` adds to its lead; 0 if it has none.
    #[inline(always)]
    fn gain(&self, cell: Point, own: Bitboard, enemy: Bitboard) -> i32 {
        let can_clone = self.near(cell) & own != 0;
        let can_jump = self.far(cell) & own != 0;
        i32::from(can_clone | can_jump) * 2 * count(self.near(cell) & enemy) + i32::from(can_clone)
    }

    /// The value whatever the counter, and each side's best gain. The count swings with every move, so this adds
    /// what each side could turn next, the mover above all.
    #[inline(always)]
    fn appraisal(&self) -> (Value, [i32; 2]) {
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
        (self.material() + 65 * own_best - 15 * enemy_best + 4 * exposure, [own_best, enemy_best])
    }
}

impl Strategy for Hexxagon {
    const SWING: Value = 250;

    #[inline(always)]
    fn evaluate(&self) -> Value {
        self.board.faded(self.appraisal().0, COUNTER_LIMIT)
    }

    #[inline(always)]
    fn features(&self) -> Option<&'static Features> {
        Some(&FEATURES)
    }

    #[inline(always)]
    fn view(&self) -> Option<View> {
        if self.grid().points != FEATURES.grid.points {
            return None;
        }
        let (prior, [own_best, enemy_best]) = self.appraisal();
        let tallies = [(14 * own_best + enemy_best) as u16, 0, 0, 0, 0, 0];
        Some(View { tallies, ..View::new(self.board, 58, prior) }.faded(self.board, COUNTER_LIMIT))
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

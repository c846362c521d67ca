//! Trap's evaluation.

use super::{Geometry, Trap};
use crate::boards::kit::*;

static FEATURES: Features = Features {
    facing: Facing::FilesMirrored,
    // The maps that keep each side on its colour of squares.
    symmetries: |grid| {
        Symmetries::of(grid, 4, &|number, offset| Symmetries::turn([0, 3, 4, 7][usize::from(number)], offset))
    },
    planes: 3,
    ..Features::new("trap", &Geometry::FULL.grid, include_bytes!("../learned/weights/trap.eval"))
};

/// The single jumps that the mover has.
struct Jumps {
    jumpers: Bitboard,
    targets: Bitboard,
    number: i32,
}

impl Jumps {
    #[inline(always)]
    fn of(grid: &Grid, board: Board) -> Jumps {
        let mut jumps = Jumps { jumpers: 0, targets: 0, number: 0 };
        for line in &grid.straight {
            let jumped = line.ahead(board.own) & board.enemy & line.behind(board.empty(grid));
            jumps.jumpers |= line.behind(jumped);
            jumps.targets |= jumped;
            jumps.number += count(jumped);
        }
        jumps
    }
}

impl<S: Size<Geometry>> Strategy for Trap<S> {
    /// Moves decide the game, and above all those in hand: jumps by pieces that cannot be jumped themselves.
    #[inline(always)]
    fn evaluate(&self) -> Value {
        let own = Jumps::of(self.grid(), self.board);
        let enemy = Jumps::of(self.grid(), self.board.flipped());
        let in_hand = count(own.jumpers & !enemy.targets) - count(enemy.jumpers & !own.targets);
        let jumpers = count(own.jumpers) - count(enemy.jumpers);
        let freedom = 30 * jumpers + 40 * in_hand + 10 * (own.number - enemy.number);
        // A piece on the edge can be jumped only along it.
        let edge = self.size.geometry().edge;
        let shelter = count(self.board.own & edge) - count(self.board.enemy & edge);
        freedom * 32 / (count(own.jumpers | enemy.jumpers) + 16) + 8 * shelter + 4 * self.board.lead()
    }

    #[inline(always)]
    fn features(&self) -> Option<&'static Features> {
        S::IS_ALWAYS_FULL.then_some(&FEATURES)
    }

    #[inline(always)]
    fn view(&self) -> Option<View> {
        self.features()?;
        let own = Jumps::of(self.grid(), self.board);
        let enemy = Jumps::of(self.grid(), self.board.flipped());
        let view = View::new(self.board, 64, self.evaluate());
        Some(view.with_plane(1, [own.jumpers, enemy.jumpers]).with_plane(2, [enemy.targets, own.targets]))
    }

    #[inline(always)]
    fn material(&self) -> Value {
        100 * self.board.lead()
    }

    #[inline(always)]
    fn order_score(&self, _mv: Move) -> i32 {
        0
    }

    #[inline(always)]
    fn is_over(&self) -> bool {
        self.opening_removals().unwrap_or(Jumps::of(self.grid(), self.board).jumpers) == 0
    }

    #[inline(always)]
    fn plies_left(&self) -> i32 {
        count(self.board.own | self.board.enemy)
    }
}

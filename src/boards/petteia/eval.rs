//! Petteia's evaluation and move order.

use super::{COUNTER_LIMIT, Geometry, Petteia};
use crate::boards::kit::*;

static FEATURES: Features = Features {
    planes: 3,
    ..Features::new("petteia", &Geometry::FULL.grid, include_bytes!("../learned/weights/petteia.eval"))
};

/// The empty squares on which a further piece of the mover would capture.
#[inline(always)]
fn closing_squares(geometry: &Geometry, board: Board) -> Bitboard {
    let lines = &geometry.grid.straight;
    let half_cornered = board.enemy & geometry.corners & spread(lines, board.own);
    (beyond_runs(lines, board.own, board.enemy) | spread(lines, half_cornered)) & board.empty(&geometry.grid)
}

/// The mover's freedom, its threats, and its pieces on the edge, which can be enclosed one way only.
#[inline(always)]
fn worth(geometry: &Geometry, board: Board) -> Value {
    let (slides, reached) = count_slides(&geometry.grid.straight, board.own, board.empty(&geometry.grid));
    let threats = count(closing_squares(geometry, board) & reached);
    slides / 2 + count(reached) + 12 * threats + 2 * count(board.own & geometry.sides)
}

/// The mover's pieces beside a square on which the enemy could capture.
#[inline(always)]
fn exposed(geometry: &Geometry, board: Board) -> Bitboard {
    let lines = &geometry.grid.straight;
    let (_, reached) = count_slides(lines, board.enemy, board.empty(&geometry.grid));
    spread(lines, closing_squares(geometry, board.flipped()) & reached) & board.own
}

impl<S: Size<Geometry>> Strategy for Petteia<S> {
    #[inline(always)]
    fn evaluate(&self) -> Value {
        let geometry = self.size.geometry();
        let board = self.board;
        let placement = worth(geometry, board) - worth(geometry, board.flipped());
        let pursuit = 2 * board.pursuit(&geometry.grid.straight);
        board.faded(board.material_with_trades() + placement + pursuit, COUNTER_LIMIT)
    }

    #[inline(always)]
    fn features(&self) -> Option<&'static Features> {
        S::IS_ALWAYS_FULL.then_some(&FEATURES)
    }

    #[inline(always)]
    fn view(&self) -> Option<View> {
        self.features()?;
        let geometry = self.size.geometry();
        let lines = &geometry.grid.straight;
        let [board, flipped] = [self.board, self.board.flipped()];
        let prior =
            board.material_with_trades() + worth(geometry, board) - worth(geometry, flipped) + 2 * board.pursuit(lines);
        let in_contact = [board.own & spread(lines, board.enemy), board.enemy & spread(lines, board.own)];
        let view = View::new(board, 16, prior).with_plane(1, [exposed(geometry, board), exposed(geometry, flipped)]);
        Some(view.with_plane(2, in_contact).faded(board, COUNTER_LIMIT))
    }

    #[inline(always)]
    fn material(&self) -> Value {
        100 * self.board.lead()
    }

    #[inline(always)]
    fn order_score(&self, mv: Move) -> i32 {
        let makes_contact = mv.to() & spread(&self.grid().straight, self.board.enemy) != 0;
        if makes_contact { 30 + capture_score(self.victims(mv)) } else { 0 }
    }

    #[inline(always)]
    fn noisy_moves(&self, out: &mut Self::Moves) {
        let lines = &self.grid().straight;
        let empty = self.board.empty(self.grid());
        let targets = closing_squares(self.size.geometry(), self.board);
        for_each_slide(
            lines,
            self.board.own,
            empty,
            targets,
            #[inline(always)]
            |from, to| {
                let mv = Move::step(from, to);
                if self.victims(mv) != 0 {
                    out.add(mv);
                }
            },
        );
    }

    #[inline(always)]
    fn extra_key(&self) -> u64 {
        self.board.urgency(COUNTER_LIMIT)
    }
}

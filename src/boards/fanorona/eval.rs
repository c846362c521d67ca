//! Fanorona's evaluation and move order.

use super::route::Route;
use super::rules::capturers;
use super::{COUNTER_LIMIT, Fanorona, Geometry};
use crate::boards::kit::*;

static FEATURES: Features = Features {
    planes: 3,
    swing: Some(70),
    ..Features::new("fanorona", &Geometry::FULL.grid, include_bytes!("../learned/weights/fanorona.eval"))
};

/// The mover's hold on the points with diagonals, and the room that it has.
#[inline(always)]
fn worth(geometry: &Geometry, board: Board) -> Value {
    let room = count(spread(&geometry.lines, board.own) & board.empty(&geometry.grid));
    6 * count(board.own & geometry.inner_crossings) + 4 * count(board.own & geometry.crossings) + 2 * room
}

/// The empty points to which the mover can step without coming into a line of capture.
#[inline(always)]
fn safe_steps(geometry: &Geometry, board: Board) -> Bitboard {
    let empty = board.empty(&geometry.grid);
    let mut exposed = 0;
    for line in &geometry.lines {
        exposed |= line.ahead(line.ahead(board.enemy) & empty) | line.behind(board.enemy & line.behind(empty));
    }
    spread(&geometry.lines, board.own) & empty & !exposed
}

impl<S: Size<Geometry>, const HANDOUT: bool> Strategy for Fanorona<S, HANDOUT> {
    const SWING: Value = 200;

    #[inline(always)]
    fn evaluate(&self) -> Value {
        let geometry = self.size.geometry();
        let board = self.board;
        let placement = worth(geometry, board) - worth(geometry, board.flipped()) + 4 * board.pursuit(self.lines());
        let threats = count(capturers(geometry, board.flipped()));
        board.faded(board.material_with_trades() + placement - 15 * threats, COUNTER_LIMIT)
    }

    #[inline(always)]
    fn features(&self) -> Option<&'static Features> {
        (S::IS_ALWAYS_FULL && !HANDOUT).then_some(&FEATURES)
    }

    #[inline(always)]
    fn view(&self) -> Option<View> {
        self.features()?;
        let geometry = self.size.geometry();
        let [board, flipped] = [self.board, self.board.flipped()];
        let prior = board.material_with_trades() + 4 * board.pursuit(self.lines());
        let view =
            View::new(board, 24, prior).with_plane(1, [capturers(geometry, board), capturers(geometry, flipped)]);
        Some(
            view.with_plane(2, [safe_steps(geometry, board), safe_steps(geometry, flipped)])
                .faded(board, COUNTER_LIMIT),
        )
    }

    #[inline(always)]
    fn material(&self) -> Value {
        100 * self.board.lead()
    }

    /// When every move is a capture, none is noisier than the rest: the small ones may be reduced.
    #[inline(always)]
    fn order_score(&self, mv: Route) -> i32 {
        100 * count(mv.victims)
    }

    #[inline(always)]
    fn is_over(&self) -> bool {
        let board = self.board;
        self.is_counted() || board.enemy == 0 || spread(self.lines(), board.own) & board.empty(self.grid()) == 0
    }

    #[inline(always)]
    fn is_forced(&self) -> bool {
        capturers(self.size.geometry(), self.board) != 0
    }

    #[inline(always)]
    fn extra_key(&self) -> u64 {
        self.board.urgency(COUNTER_LIMIT)
    }
}

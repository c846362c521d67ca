//! Conquer's evaluation and move order.

use super::{COUNTER_LIMIT, Conquer, Geometry};
use crate::boards::kit::*;

static FEATURES: Features = Features {
    planes: 2,
    logit: 300,
    ..Features::new("conquer", &Geometry::FULL.grid, include_bytes!("../learned/weights/conquer.eval"))
};

/// The mover's threats, and its pieces that are hard to enclose. Also the points that it reaches, and turns from.
#[inline(always)]
fn worth(geometry: &Geometry, board: Board) -> (Value, Bitboard, Bitboard) {
    let lines = &geometry.grid.straight;
    let (slides, reached) = count_slides(lines, board.own, board.empty(&geometry.grid));
    let threats = beyond_runs(lines, board.own, board.enemy) & reached;
    let corners = count(board.own & geometry.corners);
    let edge = count(board.own & geometry.edge);
    (slides / 2 + 15 * count(threats) + 25 * corners + 3 * edge, reached, threats)
}

impl<S: Size<Geometry>> Conquer<S> {
    /// The value whatever the counter, and the points from which each side threatens to turn a run.
    #[inline(always)]
    fn appraisal(&self) -> (Value, [Bitboard; 2]) {
        let geometry = self.size.geometry();
        let board = self.board;
        let (own, own_reach, own_threats) = worth(geometry, board);
        let (enemy, enemy_reach, enemy_threats) = worth(geometry, board.flipped());
        // What the other side cannot slide to, nor step to from there, is the making of a walled region.
        let sheltered = |reach: Bitboard| {
            let unreached = board.empty(&geometry.grid) & !reach;
            count(unreached) + count(unreached & !spread(&geometry.grid.straight, reach))
        };
        let territory = (sheltered(enemy_reach) - sheltered(own_reach)) * (3 + board.lead().abs() / 2);
        (self.material() + own - enemy + territory, [own_threats, enemy_threats])
    }
}

impl<S: Size<Geometry>> Strategy for Conquer<S> {
    const SWING: Value = 150;

    #[inline(always)]
    fn evaluate(&self) -> Value {
        self.board.faded(self.appraisal().0, COUNTER_LIMIT)
    }

    #[inline(always)]
    fn features(&self) -> Option<&'static Features> {
        S::IS_ALWAYS_FULL.then_some(&FEATURES)
    }

    #[inline(always)]
    fn view(&self) -> Option<View> {
        self.features()?;
        let (prior, threats) = self.appraisal();
        // No piece leaves the board, so the phase is how far the weaker side has shrunk.
        let phase = (4 * self.board.fewer()).min(LAST_PHASE) as u8;
        Some(View { phase, ..View::new(self.board, 64, prior) }.with_plane(1, threats).faded(self.board, COUNTER_LIMIT))
    }

    #[inline(always)]
    fn material(&self) -> Value {
        100 * self.board.lead()
    }

    #[inline(always)]
    fn order_score(&self, mv: Move) -> i32 {
        let makes_contact = mv.to() & spread(&self.grid().straight, self.board.enemy) != 0;
        if makes_contact { 15 + capture_score(self.turned(mv)) } else { 0 }
    }

    #[inline(always)]
    fn is_over(&self) -> bool {
        self.passes == 2 || self.has_conquered(self.board) || self.has_conquered(self.board.flipped())
    }

    #[inline(always)]
    fn noisy_moves(&self, out: &mut Self::Moves) {
        let lines = &self.grid().straight;
        let empty = self.board.empty(self.grid());
        let targets = beyond_runs(lines, self.board.own, self.board.enemy);
        for_each_slide(
            lines,
            self.board.own,
            empty,
            targets,
            #[inline(always)]
            |from, to| {
                let mv = Move::step(from, to);
                if self.turned(mv) != 0 {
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

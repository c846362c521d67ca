//! Ko No's evaluation and move order.

use super::{COUNTER_LIMIT, Geometry, KoNo};
use crate::boards::kit::*;

static FEATURES: Features = Features {
    planes: 2,
    ..Features::new("ko-no", &Geometry::FULL.grid, include_bytes!("../learned/weights/ko-no.eval"))
};

/// The empty points on which a further piece of the mover would line up two against one.
#[inline(always)]
fn firing_points(grid: &Grid, board: Board) -> Bitboard {
    let mut found = 0;
    for line in &grid.straight {
        let beside_enemy = line.ahead(board.enemy);
        found |= line.ahead(board.own & beside_enemy) | beside_enemy & line.behind(board.own);
    }
    found & board.empty(grid)
}

/// The mover's safe room, its hold on the centre, and its pairs, which are what captures.
#[inline(always)]
fn worth(geometry: &Geometry, board: Board) -> Value {
    let grid = &geometry.grid;
    let neighbours = spread(&grid.straight, board.own);
    let room = count_steps(&grid.straight, board.own, board.empty(grid));
    let centre = count(board.own & geometry.centre);
    let threats = count(firing_points(grid, board) & neighbours);
    3 * room + 8 * centre + 4 * count(board.own & neighbours) + 8 * threats
}

impl<S: Size<Geometry>> Strategy for KoNo<S> {
    #[inline(always)]
    fn evaluate(&self) -> Value {
        let geometry = self.size.geometry();
        let board = self.board;
        let placement = worth(geometry, board) - worth(geometry, board.flipped());
        let pursuit = 3 * board.pursuit(&geometry.grid.straight);
        board.faded(board.material_with_trades() + placement + pursuit, COUNTER_LIMIT)
    }

    #[inline(always)]
    fn features(&self) -> Option<&'static Features> {
        S::IS_ALWAYS_FULL.then_some(&FEATURES)
    }

    #[inline(always)]
    fn view(&self) -> Option<View> {
        self.features()?;
        let (grid, board) = (self.grid(), self.board);
        let threats = |board: Board| firing_points(grid, board) & spread(&grid.straight, board.own);
        let prior = board.material_with_trades() + 3 * board.pursuit(&grid.straight);
        Some(
            View::new(board, 10, prior)
                .with_plane(1, [threats(board), threats(board.flipped())])
                .faded(board, COUNTER_LIMIT),
        )
    }

    #[inline(always)]
    fn material(&self) -> Value {
        100 * self.board.lead()
    }

    #[inline(always)]
    fn order_score(&self, mv: Move) -> i32 {
        capture_score(self.victims(mv))
    }

    #[inline(always)]
    fn noisy_moves(&self, out: &mut Self::Moves) {
        let targets = firing_points(self.grid(), self.board);
        for_each_step(
            &self.grid().straight,
            self.board.own,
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

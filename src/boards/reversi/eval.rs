//! The evaluation and move order of Reversi and Othello. At the full size they are learned, as a margin of discs.

use super::{Discs, Geometry};
use crate::boards::kit::*;
use crate::boards::learned::{Shapes, windows};
use crate::solve::ending_cache::EndingCache;

pub(super) static OTHELLO: Features = Features {
    shapes: othello_shapes,
    tallies: &[20 * 20],
    anchors: 5,
    logit: 1_600,
    swing: Some(260),
    ..Features::new("othello", &Geometry::FULL.grid, include_bytes!("../learned/weights/othello.eval"))
};

static REVERSI: Features = Features {
    planes: 4,
    has_shared_plane: true,
    shapes: |grid| windows(grid, (3, 3), |_, _| true),
    tallies: &[20 * 20],
    anchors: 3,
    logit: 800,
    ..Features::new("reversi", &Geometry::FULL.grid, include_bytes!("../learned/weights/reversi.eval"))
};

/// The edge with the squares that guard its corners, two blocks in the corner, the ranks, and the diagonals.
fn othello_shapes(grid: &Grid) -> Shapes {
    let mut sets = vec![grid.rows(0, 0) | grid.named("b2 g2"), grid.block((0, 0), (2, 2)), grid.block((0, 0), (4, 1))];
    sets.extend((1..4).map(|rank| grid.rows(rank, rank)));
    sets.extend((0..5).map(|file| bit(file) | grid.diagonal[0].run(bit(file), grid.points)));
    sets.into_iter().map(|set| points(set).collect()).collect()
}

impl<S: Size<Geometry>, const LONG_RUNS: bool> Discs<S, LONG_RUNS> {
    /// In Reversi: the mover's discs that can be turned at once, later and never; and its placements.
    #[inline(always)]
    fn planes(&self) -> [Bitboard; 4] {
        let Board { own, enemy, .. } = self.board;
        let empty = self.empty();
        let mut threatened = 0;
        let mut loose = 0;
        for line in &self.geometry().lines {
            threatened |= own & line.ahead(empty) & line.behind(enemy);
            loose |= own & line.ahead(empty) & line.behind(self.geometry().grid.points);
        }
        [threatened, loose & !threatened, own & !loose, self.placements()]
    }
}

impl<S: Size<Geometry>, const LONG_RUNS: bool> Strategy for Discs<S, LONG_RUNS> {
    const PLAYS_FOR_MARGIN: bool = true;
    const HAS_FINISH: bool = true;
    const FIRST_COLOUR: Side = Side::Black;
    const SWING: Value = 350;

    #[inline(always)]
    fn evaluate(&self) -> Value {
        self.weighed()
    }

    #[inline(always)]
    fn features(&self) -> Option<&'static Features> {
        S::IS_ALWAYS_FULL.then_some(if LONG_RUNS { &OTHELLO } else { &REVERSI })
    }

    #[inline(always)]
    fn view(&self) -> Option<View> {
        self.features()?;
        let mobility = 20 * count(self.placements()).min(19) + count(self.flipped().placements()).min(19);
        let tallies = [mobility as u16, 0, 0, 0, 0, 0];
        let view = View { tallies, ..View::new(self.board, 64, 0) };
        Some(if LONG_RUNS { view } else { view.with_shared_room([self.planes(), self.flipped().planes()]) })
    }

    #[inline(always)]
    fn material(&self) -> Value {
        100 * self.board.lead()
    }

    /// Corners first, then the moves that leave the fewest replies.
    #[inline(always)]
    fn order_score(&self, mv: Move) -> i32 {
        let geometry = self.geometry();
        let replies = self.after(mv).placements();
        let square = 100 * count(mv.to() & geometry.corners) - 80 * count(mv.to() & geometry.x_squares(self.empty()));
        square - 30 * count(replies) - 50 * count(replies & geometry.corners)
    }

    #[inline(always)]
    fn plies_left(&self) -> i32 {
        count(self.empty())
    }

    #[inline(always)]
    fn finish(&self, target: i32, cache: &mut EndingCache, nodes: &mut u64) -> i32 {
        self.play_out(target, cache, nodes)
    }
}

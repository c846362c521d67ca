//! The evaluation and move order of Reversi and Othello. Reversi has a network at its full size.

use once_cell::sync::Lazy;

use super::{Discs, Geometry, Reversi};
use crate::boards::kit::*;
use crate::support::nnue::Network;

static NETWORK: Lazy<Network> = Lazy::new(|| learned::embedded(include_bytes!("reversi.net")));

impl Learned for Reversi {
    const GRID: &'static Grid = &Geometry::FULL.grid;
    const MOST_PIECES: usize = 64;

    #[inline(always)]
    fn board(&self) -> Board {
        self.board
    }

    /// Discs that can be turned at once, later and never; and the placements.
    #[inline(always)]
    fn planes(board: Board) -> [Bitboard; 4] {
        let Board { own, enemy, .. } = board;
        let empty = board.empty(Self::GRID);
        let mut threatened = 0;
        let mut loose = 0;
        for line in &Geometry::FULL.lines {
            threatened |= own & line.ahead(empty) & line.behind(enemy);
            loose |= own & line.ahead(empty) & line.behind(Self::GRID.points);
        }
        [threatened, loose & !threatened, own & !loose, Reversi { board, size: Full }.placements()]
    }
}

impl<S: Size<Geometry>, const LONG_RUNS: bool> Discs<S, LONG_RUNS> {
    const HAS_NETWORK: bool = S::IS_ALWAYS_FULL && !LONG_RUNS;
}

impl<S: Size<Geometry>, const LONG_RUNS: bool> Strategy for Discs<S, LONG_RUNS> {
    const PLAYS_FOR_MARGIN: bool = true;
    const FIRST_COLOUR: Side = Side::Black;
    const SWING: Value = if Self::HAS_NETWORK { 100 } else { 350 };

    #[inline(always)]
    fn evaluate(&self) -> Value {
        if Self::HAS_NETWORK { Reversi { board: self.board, size: Full }.opinion(&NETWORK) } else { self.weighed() }
    }

    #[inline(always)]
    fn without_network(&self) -> Option<Value> {
        Self::HAS_NETWORK.then(|| self.weighed())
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
}

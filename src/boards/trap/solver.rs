//! Trap for the solver. No position recurs, so alpha-beta solves it.

use super::{Geometry, Trap};
use crate::boards::kit::*;
use crate::solve::Solvable;
use crate::solve::rules::Kind;

/// With no more empty squares than this, symmetric positions are common.
const SYMMETRIC_HOLES: i32 = 12;

impl<S: Size<Geometry>> Solvable for Trap<S> {
    type Code = [u64; 2];
    const KIND: Kind = Kind::Finite;

    #[inline(always)]
    fn encode(&self) -> [u64; 2] {
        [self.board.own, self.board.enemy]
    }

    fn decode(&self, &[own, enemy]: &[u64; 2]) -> Self {
        Trap { board: Board::new(own, enemy, Side::White), ..*self }
    }

    fn symmetries(&self) -> Symmetries {
        Symmetries::of_square(self.grid())
    }

    #[inline(always)]
    fn canonical(&self, symmetries: &Symmetries) -> [u64; 2] {
        let holes = count(self.board.empty(self.grid()));
        if holes <= SYMMETRIC_HOLES { symmetries.least(self.encode()) } else { self.encode() }
    }

    fn is_finished(&self) -> bool {
        self.is_over()
    }

    #[inline(always)]
    fn priority(&self, _mv: Move, child: &Self) -> i32 {
        -child.evaluate()
    }
}

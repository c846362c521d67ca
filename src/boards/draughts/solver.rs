//! The draughts games for the solver.

use std::sync::Arc;

use super::tables::{self, ByArmies};
use super::{Chain, Draughts, DraughtsEvaluation};
use crate::boards::kit::index::{Packed, move_value, proof_costs};
use crate::boards::kit::*;
use crate::solve::Solvable;
use crate::solve::tables::{Slice, Spot, Tiering};

impl<R: DraughtsEvaluation> Solvable for Draughts<R> {
    type Code = Packed;

    /// The third word has the turn, and above it a bit for each piece in order: whether it is a king.
    fn encode(&self) -> Packed {
        let Board { own, enemy, turn, .. } = self.board;
        let mut state = turn.index() as u64;
        for king in points(self.kings) {
            state |= 2 << count((own | enemy) & (bit(king) - 1));
        }
        [own, enemy, state]
    }

    fn decode(&self, &[own, enemy, state]: &Packed) -> Self {
        let mut kings = 0;
        for (point, place) in points(own | enemy).zip(1..) {
            kings |= (state >> place & 1) << point;
        }
        Draughts::new(Board { own, enemy, turn: Side::BOTH[state as usize % 2], counter: 0 }, kings)
    }

    #[inline(always)]
    fn is_finished(&self) -> bool {
        self.is_over()
    }

    fn priority(&self, _mv: Chain, child: &Self) -> i32 {
        move_value(self, child)
    }

    fn proof_costs(child: &Self, priority: i32) -> [u32; 2] {
        proof_costs(child.legal_moves().len(), priority)
    }

    #[inline(always)]
    fn spot(&self) -> Option<Spot> {
        let Board { own, enemy, .. } = self.board;
        if count(own | enemy) <= R::TABLE_PIECES && own != 0 && enemy != 0 { Some(tables::spot_of(self)) } else { None }
    }

    #[inline(always)]
    fn at(&self, spot: Spot) -> Option<Self> {
        Some(tables::position_at(spot))
    }

    /// Beyond the tables, the largest that the pieces can come to.
    fn endings(&self) -> Vec<Slice> {
        self.spot().map_or_else(|| tables::largest_below(self), |spot| vec![spot.slice])
    }

    fn tiering(&self, _symmetries: &Arc<Symmetries>) -> Option<Box<dyn Tiering>> {
        Some(Box::new(ByArmies::<R>::new()))
    }
}

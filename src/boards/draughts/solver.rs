//! The draughts games for the solver. They have no tables.

use super::{Draughts, DraughtsEvaluation};
use crate::boards::kit::index::{Indexed, Packed};
use crate::boards::kit::*;

/// The third word has the turn, and above it a bit for each piece in order: whether it is a king.
impl<R: DraughtsEvaluation> Indexed for Draughts<R> {
    fn pack(&self) -> Packed {
        let Board { own, enemy, turn, .. } = self.board;
        let mut state = turn.index() as u64;
        for king in points(self.kings) {
            state |= 2 << count((own | enemy) & (bit(king) - 1));
        }
        [own, enemy, state]
    }

    fn unpack(&self, [own, enemy, state]: Packed) -> Self {
        let mut kings = 0;
        for (point, place) in points(own | enemy).zip(1..) {
            kings |= (state >> place & 1) << point;
        }
        Draughts::new(Board { own, enemy, turn: Side::BOTH[state as usize % 2], counter: 0 }, kings)
    }
}

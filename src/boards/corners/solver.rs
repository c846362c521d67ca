//! Corners for the solver. No position recurs, so alpha-beta solves it.

use super::{Corners, Geometry};
use crate::boards::kit::*;
use crate::solve::Solvable;
use crate::solve::rules::Kind;

/// The code is the board as White would see it in the mover's place. A pass or two invert the first word or the second.
impl<S: Size<Geometry>> Solvable for Corners<S> {
    type Code = [u64; 2];
    const KIND: Kind = Kind::Finite;

    #[inline(always)]
    fn encode(&self) -> [u64; 2] {
        let own = self.size.geometry().seen_by(self.board.turn, self.board.own);
        let enemy = self.size.geometry().seen_by(self.board.turn, self.board.enemy);
        match self.passes {
            1 => [!own, enemy],
            2 => [own, !enemy],
            _ => [own, enemy],
        }
    }

    fn decode(&self, &[own, enemy]: &[u64; 2]) -> Self {
        let is_inverted = |word: u64| count(word) > 32;
        let plain = |word: u64| if is_inverted(word) { !word } else { word };
        let passes = u8::from(is_inverted(own)) + 2 * u8::from(is_inverted(enemy));
        Corners { board: Board::new(plain(own), plain(enemy), Side::White), passes, ..*self }
    }

    fn is_finished(&self) -> bool {
        self.is_over()
    }

    #[inline(always)]
    fn priority(&self, _mv: Move, child: &Self) -> i32 {
        -child.evaluate()
    }
}

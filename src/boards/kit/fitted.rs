//! Evaluations that are sums of terms, whose weights `zeka tune` finds by self-play.

use super::{Side, Strategy, Value};

/// A term's worth to its side, in thousandths of a piece: at the start of a game and at its end
/// for the side to move, then the same two for the side that waits.
pub type TermWeights = [i32; 4];

/// What [`Fitted::earliness`] is at the start.
pub const START: i32 = 64;
/// Weighted sums are this many times a [`Value`].
pub const PRECISION: i32 = 10 * START;

pub trait Fitted: Strategy {
    /// Gives `term` the name, the amount and the weights of each of a side's terms: always the same ones, in order.
    fn terms(&self, side: Side, term: impl FnMut(&'static str, i32, TermWeights));

    /// Falls from [`START`] to 0 as the game goes on.
    fn earliness(&self) -> i32;

    /// The mover's terms less the other side's.
    #[inline(always)]
    fn weighed(&self) -> Value {
        let mut early = 0;
        let mut late = 0;
        self.terms(
            self.turn(),
            #[inline(always)]
            |_, amount, weights| {
                early += amount * weights[0];
                late += amount * weights[1];
            },
        );
        self.terms(
            !self.turn(),
            #[inline(always)]
            |_, amount, weights| {
                early -= amount * weights[2];
                late -= amount * weights[3];
            },
        );
        (early * self.earliness() + late * (START - self.earliness())) / PRECISION
    }
}

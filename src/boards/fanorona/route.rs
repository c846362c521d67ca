//! Fanorona's moves, and their text.

use smallvec::SmallVec;

use super::Geometry;
use crate::boards::kit::*;

const LEG_BITS: u8 = 4;

/// A plain step, or a capture of one leg or more. Each route is a move of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Route {
    pub(super) from: Point,
    pub(super) to: Point,
    pub(super) victims: Bitboard,
    /// The number of capturing legs.
    pub(super) length: u8,
    /// For each leg, first leg lowest: twice its direction's index, plus 1 for a withdrawal.
    legs: u128,
}

/// Chains have no useful bound on their number, but hardly ever spill onto the heap.
pub(super) type Routes = SmallVec<[Route; 64]>;

impl Route {
    #[inline(always)]
    pub(super) fn step(from: Point, to: Point) -> Route {
        Route { from, to, victims: 0, length: 0, legs: 0 }
    }

    /// This route with a further leg, along the line of that index.
    #[inline(always)]
    pub(super) fn with_leg(self, line: usize, is_withdrawal: bool, to: Point, taken: Bitboard) -> Route {
        let leg = (2 * line + usize::from(is_withdrawal)) as u128;
        Route {
            from: self.from,
            to,
            victims: self.victims | taken,
            length: self.length + 1,
            legs: self.legs | leg << (LEG_BITS * self.length),
        }
    }

    /// Each capturing leg's end, the index of its line, and whether it is a withdrawal.
    pub(super) fn legs(self, geometry: &Geometry) -> Vec<(Bitboard, usize, bool)> {
        let mut at = bit(self.from);
        let leg = |index: u8| {
            let leg = (self.legs >> (LEG_BITS * index)) as usize % 16;
            at = geometry.lines[leg / 2].ahead(at);
            (at, leg / 2, leg % 2 == 1)
        };
        (0..self.length).map(leg).collect()
    }

    pub(super) fn text(self, geometry: &Geometry) -> String {
        if self.length == 0 {
            return geometry.grid.route_text(&[self.from, self.to]);
        }
        let mut text = geometry.grid.name(self.from);
        for (at, _, is_withdrawal) in self.legs(geometry) {
            text += &geometry.grid.name(first(at));
            text.push(if is_withdrawal { 'W' } else { 'A' });
        }
        text
    }
}

impl HistoryMove for Route {
    #[inline(always)]
    fn slot(self) -> u16 {
        u16::from(self.from) * 64 + u16::from(self.to) + (self.legs as u16 & 1) * 4096
    }
}

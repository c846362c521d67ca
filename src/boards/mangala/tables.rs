//! Mangala's tables: a slice is one number of stones in the pits.

use super::Geometry;
use crate::boards::kit::Size;
use crate::solve::tables::{Numbering, Slice, Spot, Tiering, choose};

/// The ways to share `stones` among two rows of pits: the places of the walls between pits in a row of both.
struct Shares<S> {
    stones: usize,
    size: S,
}

impl<S: Size<Geometry>> Shares<S> {
    #[inline(always)]
    fn walls(&self) -> usize {
        2 * usize::from(self.size.geometry().pits) - 1
    }

    /// The row of the pit before a wall, and that pit's shift.
    #[inline(always)]
    fn pit(&self, wall: usize) -> (usize, usize) {
        let pits = usize::from(self.size.geometry().pits);
        if wall < pits { (0, 8 * wall) } else { (1, 8 * (wall - pits)) }
    }
}

impl<S: Size<Geometry>> Numbering for Shares<S> {
    fn size(&self) -> u64 {
        choose(self.stones + self.walls(), self.walls())
    }

    fn index(&self, rows: [u64; 2]) -> usize {
        let mut index = 0;
        let mut before = 0;
        for wall in 0..self.walls() {
            let (row, shift) = self.pit(wall);
            before += usize::from((rows[row] >> shift) as u8);
            index += choose(before + wall, wall + 1);
        }
        index as usize
    }

    fn pieces(&self, index: usize) -> Option<[u64; 2]> {
        let mut rows = [0; 2];
        let mut rest = index as u64;
        let mut before = self.stones;
        for wall in (0..self.walls()).rev() {
            let (row, shift) = self.pit(wall + 1);
            while choose(before + wall, wall + 1) > rest {
                before -= 1;
                rows[row] += 1 << shift;
            }
            rest -= choose(before + wall, wall + 1);
        }
        Some([rows[0] + before as u64, rows[1]])
    }
}

pub(super) struct ByStones<S>(pub S);

impl<S: Size<Geometry>> Tiering for ByStones<S> {
    fn name(&self, slice: Slice) -> String {
        slice.to_string()
    }

    fn estimate(&self, slice: Slice) -> u64 {
        self.numbering(slice).size()
    }

    fn numbering(&self, slice: Slice) -> Box<dyn Numbering> {
        Box::new(Shares { stones: slice as usize, size: self.0 })
    }

    fn successors(&self, slice: Slice) -> Vec<Slice> {
        (2..=slice).collect()
    }

    /// No position recurs, so tiers are built forwards.
    fn parents(&self, _spot: Spot, _out: &mut Vec<Spot>) {}
}

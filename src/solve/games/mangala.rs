//! Mangala. The stores do not affect the play, so codes and tables leave them out; a slice is the stones in the pits.

use std::sync::Arc;

use crate::games::kit::*;
use crate::games::mangala::{Mangala, Pit};
use crate::solve::Solvable;
use crate::solve::rules::Kind;
use crate::solve::tables::{Numbering, Slice, Spot, Symmetries, Tiering, choose};

#[inline(always)]
fn stones([own, enemy]: [u64; 2]) -> u64 {
    (own + enemy).wrapping_mul(u64::MAX / 255) >> 56
}

/// The ways to share `stones` among two rows of `PITS` pits: the places of the walls between pits in a row of both.
struct Shares<const PITS: u8> {
    stones: usize,
}

impl<const PITS: u8> Shares<PITS> {
    const WALLS: usize = 2 * PITS as usize - 1;

    /// The row of the pit before a wall, and that pit's shift.
    #[inline(always)]
    fn pit(wall: usize) -> (usize, usize) {
        (wall / usize::from(PITS), 8 * (wall % usize::from(PITS)))
    }
}

impl<const PITS: u8> Numbering for Shares<PITS> {
    fn size(&self) -> u64 {
        choose(self.stones + Self::WALLS, Self::WALLS)
    }

    fn index(&self, rows: [u64; 2]) -> usize {
        let (mut index, mut before) = (0, 0);
        for wall in 0..Self::WALLS {
            let (row, shift) = Self::pit(wall);
            before += usize::from((rows[row] >> shift) as u8);
            index += choose(before + wall, wall + 1);
        }
        index as usize
    }

    fn pieces(&self, index: usize) -> Option<[u64; 2]> {
        let (mut rows, mut rest, mut before) = ([0; 2], index as u64, self.stones);
        for wall in (0..Self::WALLS).rev() {
            let (row, shift) = Self::pit(wall + 1);
            while choose(before + wall, wall + 1) > rest {
                (before, rows[row]) = (before - 1, rows[row] + (1 << shift));
            }
            rest -= choose(before + wall, wall + 1);
        }
        Some([rows[0] + before as u64, rows[1]])
    }
}

struct ByStones<const PITS: u8>;

impl<const PITS: u8> Tiering for ByStones<PITS> {
    fn name(&self, slice: Slice) -> String {
        slice.to_string()
    }

    fn estimate(&self, slice: Slice) -> u64 {
        self.numbering(slice).size()
    }

    fn numbering(&self, slice: Slice) -> Box<dyn Numbering> {
        Box::new(Shares::<PITS> { stones: slice as usize })
    }

    fn successors(&self, slice: Slice) -> Vec<Slice> {
        (2..=slice).collect()
    }

    /// No position recurs, so tiers are built forwards.
    fn parents(&self, _spot: Spot, _out: &mut Vec<Spot>) {}
}

impl<const PITS: u8, const STONES: u8> Solvable for Mangala<PITS, STONES> {
    type Code = [u64; 2];
    const KIND: Kind = Kind::Scored;
    const ENTRY_COST: u64 = 4;

    #[inline(always)]
    fn encode(&self) -> [u64; 2] {
        self.rows
    }

    #[inline(always)]
    fn decode(rows: &[u64; 2]) -> Self {
        Mangala { rows: *rows, stores: [0, 0], turn: Side::White }
    }

    fn is_finished(&self) -> bool {
        self.is_over()
    }

    #[inline(always)]
    fn appeal(&self, mv: Pit, child: &Self) -> i32 {
        if child.turn == self.turn { 10_000 + i32::from(mv.0) } else { -child.evaluate() }
    }

    #[inline(always)]
    fn banked(&self) -> i16 {
        i16::from(self.stores[0]) - i16::from(self.stores[1])
    }

    #[inline(always)]
    fn range(&self) -> (i16, i16) {
        let stones = stones(self.rows) as i16;
        (-stones, stones)
    }

    #[inline(always)]
    fn spot(&self) -> Option<Spot> {
        (!self.is_over()).then(|| Spot { slice: stones(self.rows), pieces: self.rows })
    }

    #[inline(always)]
    fn at(spot: Spot) -> Option<Self> {
        Some(Self::decode(&spot.pieces)).filter(|position| !position.is_over())
    }

    fn tiering(_symmetries: &Arc<Symmetries>) -> Option<Box<dyn Tiering>> {
        Some(Box::new(ByStones::<PITS>))
    }
}

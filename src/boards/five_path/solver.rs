//! Five Path for the solver. It has no tables: with no captures there is just one slice, of billions of positions.

use super::{FivePath, GRID, HOMES};
use crate::boards::kit::index::{Indexed, Packed, Symmetries, board_of};
use crate::boards::kit::*;

/// The board turned round, which puts Black in White's place.
#[inline(always)]
fn turned_round(set: Bitboard) -> Bitboard {
    set.reverse_bits() >> (64 - count(GRID.points))
}

impl<const KONO: bool> Indexed for FivePath<KONO> {
    const MEETS_IMAGES: bool = true;
    const FORTRESS_SHARE: u64 = 32;

    #[inline(always)]
    fn pack(&self) -> Packed {
        let Board { own, enemy, turn, .. } = self.board;
        turn.pick([own, enemy, 0], [turned_round(own), turned_round(enemy), 0])
    }

    #[inline(always)]
    fn unpack(&self, packed: Packed) -> Self {
        FivePath { board: board_of(packed) }
    }

    fn symmetries(&self) -> Symmetries {
        Symmetries::of(&GRID, 2, &Symmetries::turn)
    }

    /// The other side cannot win while the pieces stay at home. Of equal moves, the same piece should make them all.
    fn defence_priority(&self, _mv: Move, child: &Self) -> i32 {
        let home = HOMES[Side::White];
        let pieces = turned_round(child.pack()[1]);
        let strayed: i32 = points(pieces & !home).map(|point| 30 + i32::from(point)).sum();
        let vacated: i32 = points(home & !pieces).map(i32::from).sum();
        -strayed - vacated
    }
}

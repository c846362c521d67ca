//! Surakarta's tables: a tier is one pair of piece counts.

use super::{GRID, NEIGHBOURS, Surakarta};
use crate::boards::kit::index::{Indexed, Material, Packed, Symmetries, board_of, unstep};

impl Indexed for Surakarta {
    #[inline(always)]
    fn pack(&self) -> Packed {
        [self.board.own, self.board.enemy, 0]
    }

    #[inline(always)]
    fn unpack(&self, packed: Packed) -> Self {
        Surakarta { board: board_of(packed) }
    }

    fn symmetries(&self) -> Symmetries {
        Symmetries::of_square(&GRID)
    }

    #[inline(always)]
    fn has_table(&self, material: Material) -> bool {
        material.fewer() > 0
    }

    fn successors(&self, material: Material) -> Vec<Material> {
        material.after_taking(1)
    }

    #[inline(always)]
    fn unmove(&self, packed: Packed, mut visit: impl FnMut(Packed)) {
        unstep(&GRID, &NEIGHBOURS, packed, |_, [own, enemy]| visit([own, enemy, 0]));
    }
}

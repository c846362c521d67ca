//! Fanorona's tables: a tier is one pair of piece counts.

use super::{Fanorona, Geometry};
use crate::boards::kit::index::{Indexed, Material, Packed, Symmetries, board_of, unstep};
use crate::boards::kit::{Size, Strategy};

impl<S: Size<Geometry>, const HANDOUT: bool> Indexed for Fanorona<S, HANDOUT> {
    #[inline(always)]
    fn pack(&self) -> Packed {
        [self.board.own, self.board.enemy, 0]
    }

    #[inline(always)]
    fn unpack(&self, packed: Packed) -> Self {
        Fanorona { board: board_of(packed), ..*self }
    }

    fn symmetries(&self) -> Symmetries {
        Symmetries::of_square(self.grid())
    }

    #[inline(always)]
    fn has_table(&self, material: Material) -> bool {
        material.fewer() > 0
    }

    fn successors(&self, material: Material) -> Vec<Material> {
        material.after_taking(u8::MAX)
    }

    #[inline(always)]
    fn unmove(&self, packed: Packed, mut visit: impl FnMut(Packed)) {
        unstep(self.grid(), self.lines(), packed, |_, [own, enemy]| {
            if !self.unpack([own, enemy, 0]).is_forced() {
                visit([own, enemy, 0]);
            }
        });
    }
}

//! Ko No's tables: a tier is one pair of piece counts.

use super::{FEWEST_PIECES, Geometry, KoNo};
use crate::boards::kit::Size;
use crate::boards::kit::index::{Indexed, Material, Packed, Symmetries, board_of, unstep, visit_if_quiet};

impl<S: Size<Geometry>> Indexed for KoNo<S> {
    #[inline(always)]
    fn pack(&self) -> Packed {
        [self.board.own, self.board.enemy, 0]
    }

    #[inline(always)]
    fn unpack(&self, packed: Packed) -> Self {
        KoNo { board: board_of(packed), ..*self }
    }

    fn symmetries(&self) -> Symmetries {
        Symmetries::of_square(self.grid())
    }

    #[inline(always)]
    fn has_table(&self, material: Material) -> bool {
        i32::from(material.fewer()) >= FEWEST_PIECES
    }

    fn successors(&self, material: Material) -> Vec<Material> {
        material.after_taking(2)
    }

    #[inline(always)]
    fn unmove(&self, packed: Packed, mut visit: impl FnMut(Packed)) {
        unstep(self.grid(), &self.grid().straight, packed, |mv, before| visit_if_quiet(self, mv, before, &mut visit));
    }
}

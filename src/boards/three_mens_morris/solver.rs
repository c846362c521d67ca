//! The tables of three men's morris.

use super::{GRID, ThreeMensMorris};
use crate::boards::kit::index::{Indexed, Material, Packed, Symmetries, board_of, hands, unstep};

impl Indexed for ThreeMensMorris {
    fn pack(&self) -> Packed {
        hands::pack(self.board, self.hands)
    }

    fn unpack(&self, packed: Packed) -> Self {
        ThreeMensMorris { board: board_of(packed), hands: hands::of(packed[2]) }
    }

    fn symmetries(&self) -> Symmetries {
        Symmetries::of_square(&GRID)
    }

    fn has_table(&self, _material: Material) -> bool {
        true
    }

    fn successors(&self, material: Material) -> Vec<Material> {
        hands::after(material, hands::of(material.state)[0] > 0, 0)
    }

    fn unmove(&self, packed @ [_, _, state]: Packed, mut visit: impl FnMut(Packed)) {
        if hands::of(state)[1] == 0 {
            unstep(&GRID, &GRID.straight, packed, |_, [own, enemy]| visit([own, enemy, hands::swapped(state)]));
        }
    }
}

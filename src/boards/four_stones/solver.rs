//! The tables of Four Stones.

use super::{FourStones, GRID, LINES, ON_BOARD, traps};
use crate::boards::kit::count;
use crate::boards::kit::index::{Indexed, Material, Packed, Symmetries, TrapTest, board_of, hands, unstep};

impl Indexed for FourStones {
    const CAVEAT: Option<&'static str> = Some("Four Stones is solved without its back-and-forth rule.");
    const IS_TRAPPED: Option<TrapTest<Self>> = Some(traps::is_trapped);

    #[inline(always)]
    fn pack(&self) -> Packed {
        hands::pack(self.board, self.reserves)
    }

    #[inline(always)]
    fn unpack(&self, packed: Packed) -> Self {
        FourStones::new(board_of(packed), hands::of(packed[2]))
    }

    fn symmetries(&self) -> Symmetries {
        Symmetries::of_square(&GRID)
    }

    #[inline(always)]
    fn has_table(&self, material: Material) -> bool {
        let [own, enemy] = hands::totals(material);
        own > 0 && enemy > 0
    }

    fn successors(&self, material: Material) -> Vec<Material> {
        let is_placing = material.own < ON_BOARD && hands::of(material.state)[0] > 0;
        hands::after(material, is_placing, (!is_placing).into())
    }

    #[inline(always)]
    fn unmove(&self, packed @ [_, mover, state]: Packed, mut visit: impl FnMut(Packed)) {
        if hands::of(state)[1] == 0 || count(mover) == i32::from(ON_BOARD) {
            unstep(&GRID, &LINES, packed, |_, [own, enemy]| visit([own, enemy, hands::swapped(state)]));
        }
    }
}

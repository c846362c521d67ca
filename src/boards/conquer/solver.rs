//! Conquer's tables. Pieces change sides, so a tier is one total of pieces. The state is the number of passes.

use super::{Conquer, Geometry};
use crate::boards::kit::index::{Indexed, Material, Packed, Symmetries, board_of, subsets};
use crate::boards::kit::*;

impl<S: Size<Geometry>> Indexed for Conquer<S> {
    #[inline(always)]
    fn pack(&self) -> Packed {
        [self.board.own, self.board.enemy, self.passes.into()]
    }

    #[inline(always)]
    fn unpack(&self, packed: Packed) -> Self {
        Conquer { board: board_of(packed), passes: packed[2] as u8, ..*self }
    }

    fn symmetries(&self) -> Symmetries {
        Symmetries::of_square(self.grid())
    }

    #[inline(always)]
    fn has_table(&self, material: Material) -> bool {
        material.state < 2
    }

    fn successors(&self, material: Material) -> Vec<Material> {
        let mut successors: Vec<_> = (0..=material.enemy).map(|turned| material.after(turned, turned, 0)).collect();
        successors.push(material.after(0, 0, material.state + 1));
        successors
    }

    #[inline(always)]
    fn unmove(&self, packed @ [own, enemy, passes]: Packed, mut visit: impl FnMut(Packed)) {
        if passes > 0 {
            return visit([enemy, own, passes - 1]);
        }
        let lines = &self.grid().straight;
        let empty = self.grid().points & !own & !enemy;
        for_each_slide(lines, enemy, empty, empty, |to, from| {
            // A piece that was turned has one of the mover's behind it.
            let mut runs = 0;
            for line in lines {
                runs |= line.run(bit(to), enemy & line.behind(enemy));
            }
            for turned in subsets(runs) {
                let mover = enemy ^ turned ^ bit(to) ^ bit(from);
                let other = own | turned;
                if self.unpack([mover, other, 0]).after(Move::step(from, to)).pack() == packed {
                    visit([mover, other, 0]);
                    visit([mover, other, 1]);
                }
            }
        });
    }
}

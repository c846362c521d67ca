//! Hexxagon's tables. Pieces change sides, so a tier is one total of pieces, and an un-move turns some back.

use super::Hexxagon;
use crate::boards::kit::index::{Indexed, Material, Packed, Symmetries, board_of, subsets};
use crate::boards::kit::{bit, points};

impl Indexed for Hexxagon {
    #[inline(always)]
    fn pack(&self) -> Packed {
        [self.board.own, self.board.enemy, 0]
    }

    #[inline(always)]
    fn unpack(&self, packed: Packed) -> Self {
        Hexxagon { board: board_of(packed), ..*self }
    }

    /// Six turns, each with its mirror image.
    fn symmetries(&self) -> Symmetries {
        Symmetries::of(self.grid(), 12, &|number, (mut x, mut y)| {
            for _ in 0..number / 2 {
                (x, y) = (x - y, x);
            }
            if number % 2 == 0 { (x, y) } else { (y, x) }
        })
    }

    #[inline(always)]
    fn has_table(&self, material: Material) -> bool {
        material.own > 0 && u32::from(material.own + material.enemy) < self.grid().points.count_ones()
    }

    fn successors(&self, material: Material) -> Vec<Material> {
        let mut successors = Vec::new();
        for turned in 0..=material.enemy.min(6) {
            let by_jump = material.after(turned, turned, 0);
            let by_clone = material.after(turned + 1, turned, 0);
            successors.extend([by_jump, by_clone]);
        }
        successors
    }

    /// Only a jump keeps the total.
    #[inline(always)]
    fn unmove(&self, [own, enemy, _]: Packed, mut visit: impl FnMut(Packed)) {
        for to in points(enemy).filter(|&to| self.near(to) & own == 0) {
            for from in points(self.far(to) & !own & !enemy) {
                for turned in subsets(self.near(to) & enemy) {
                    visit([enemy ^ turned ^ bit(to) ^ bit(from), own | turned, 0]);
                }
            }
        }
    }
}

//! The tables of the morris games.

use super::{FEWEST_PIECES, Morris};
use crate::boards::kit::index::{Indexed, Material, Packed, Symmetries, board_of, hands};
use crate::boards::kit::{bit, count, points};

impl<const MEN: u8> Indexed for Morris<MEN> {
    const MEETS_IMAGES: bool = true;
    const HAS_OPENING: bool = Self::HAS_THREE_RINGS;

    #[inline(always)]
    fn pack(&self) -> Packed {
        hands::pack(self.board, self.hands)
    }

    #[inline(always)]
    fn unpack(&self, packed: Packed) -> Self {
        Morris { board: board_of(packed), hands: hands::of(packed[2]) }
    }

    /// Those of the square, each also with the board turned inside out.
    fn symmetries(&self) -> Symmetries {
        let inside_out = |offset: i8| offset.signum() * (Self::GRID.files as i8 + 1 - offset.abs());
        Symmetries::of(Self::GRID, 16, &|number, (x, y)| {
            Symmetries::turn(number % 8, if number < 8 { (x, y) } else { (inside_out(x), inside_out(y)) })
        })
    }

    /// The placing of nine men has twice the positions of all the rest, so it is left to the search.
    #[inline(always)]
    fn has_table(&self, material: Material) -> bool {
        let [own, enemy] = hands::totals(material);
        i32::from(own.min(enemy)) >= FEWEST_PIECES && !(Self::HAS_OPENING && material.state != 0)
    }

    fn ending(&self, material: Material) -> Option<Material> {
        let [own, enemy] = hands::totals(material);
        Some(Material { own, enemy, state: 0 })
    }

    fn successors(&self, material: Material) -> Vec<Material> {
        hands::after(material, hands::of(material.state)[0] > 0, 1)
    }

    #[inline(always)]
    fn unmove(&self, [own, enemy, state]: Packed, mut visit: impl FnMut(Packed)) {
        if hands::of(state)[1] > 0 {
            return;
        }
        let empty = Self::GRID.points & !own & !enemy;
        let flies = Self::HAS_THREE_RINGS && count(enemy) == FEWEST_PIECES;
        // A piece that stands in a mill would have removed one on arriving.
        for to in points(enemy & !Self::closers(enemy)) {
            for from in points(if flies { empty } else { empty & Self::neighbours(bit(to)) }) {
                visit([enemy ^ bit(to) ^ bit(from), own, hands::swapped(state)]);
            }
        }
    }
}

//! The games in which pieces change sides, so that a tier is one total of pieces and an un-move turns some back.

use super::board::{BoardGame, Packed, Shape, board_of};
use crate::boards::conquer::Conquer;
use crate::boards::hexxagon::Hexxagon;
use crate::boards::kit::*;
use crate::solve::tables::Symmetries;

/// Every subset of `set`.
#[inline(always)]
fn subsets(set: Bitboard) -> impl Iterator<Item = Bitboard> {
    std::iter::successors(Some(set), move |&subset| (subset != 0).then(|| (subset - 1) & set))
}

impl<const CELLS: u8> BoardGame for Hexxagon<CELLS> {
    #[inline(always)]
    fn pack(&self) -> Packed {
        [self.0.own, self.0.enemy, 0]
    }

    #[inline(always)]
    fn unpack(packed: Packed) -> Self {
        Self(board_of(packed))
    }

    fn symmetries() -> Symmetries {
        Symmetries::of(Self::GRID, 12, &|number, offset| {
            let (x, y) = (0..number / 2).fold(offset, |(x, y), _| (x - y, x));
            if number % 2 == 0 { (x, y) } else { (y, x) }
        })
    }

    #[inline(always)]
    fn has_table(shape: Shape) -> bool {
        shape.own > 0 && shape.own + shape.enemy < CELLS
    }

    fn successors(shape: Shape) -> Vec<Shape> {
        (0..=shape.enemy.min(6))
            .flat_map(|turned| [0, 1].map(|cloned| shape.after(turned + cloned, turned, 0)))
            .collect()
    }

    /// Only a jump keeps the total.
    fn unmove([own, enemy, _]: Packed, mut visit: impl FnMut(Packed)) {
        for to in points(enemy).filter(|&to| Self::near(to) & own == 0) {
            for from in points(Self::far(to) & !own & !enemy) {
                subsets(Self::near(to) & enemy)
                    .for_each(|turned| visit([enemy ^ turned ^ bit(to) ^ bit(from), own | turned, 0]));
            }
        }
    }
}

/// The state is the number of passes.
impl<const N: u8> BoardGame for Conquer<N> {
    #[inline(always)]
    fn pack(&self) -> Packed {
        [self.board.own, self.board.enemy, self.passes.into()]
    }

    #[inline(always)]
    fn unpack(packed: Packed) -> Self {
        Conquer { board: board_of(packed), passes: packed[2] as u8 }
    }

    fn symmetries() -> Symmetries {
        Symmetries::of_square(Self::GRID)
    }

    #[inline(always)]
    fn has_table(shape: Shape) -> bool {
        shape.state < 2
    }

    fn successors(shape: Shape) -> Vec<Shape> {
        let slides = (0..=shape.enemy).map(|turned| shape.after(turned, turned, 0));
        slides.chain([shape.after(0, 0, shape.state + 1)]).collect()
    }

    fn unmove(packed @ [own, enemy, passes]: Packed, mut visit: impl FnMut(Packed)) {
        if passes > 0 {
            return visit([enemy, own, passes - 1]);
        }
        let (lines, empty) = (&Self::GRID.straight, Self::GRID.points & !own & !enemy);
        for_each_slide(lines, enemy, empty, empty, |to, from| {
            // A piece that was turned has one of the mover's behind it.
            let runs = lines.iter().fold(0, |runs, line| runs | line.run(bit(to), enemy & line.behind(enemy)));
            for turned in subsets(runs) {
                let (mover, other) = (enemy ^ turned ^ bit(to) ^ bit(from), own | turned);
                if Self::unpack([mover, other, 0]).after(Move::step(from, to)).pack() == packed {
                    visit([mover, other, 0]);
                    visit([mover, other, 1]);
                }
            }
        });
    }
}

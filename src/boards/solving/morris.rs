//! The games with pieces in hand. The state is the mover's hand, and above it the other side's.

use super::board::{BoardGame, Packed, Shape, board_of, unstep};
use crate::boards::four_stones::{self, FourStones};
use crate::boards::kit::*;
use crate::boards::morris::Morris;
use crate::boards::three_mens_morris::{self, ThreeMensMorris};
use crate::solve::tables::Symmetries;

#[inline(always)]
fn pack(board: Board, hands: [u8; 2]) -> Packed {
    [board.own, board.enemy, u16::from_le_bytes([hands[board.turn], hands[!board.turn]]).into()]
}

#[inline(always)]
fn hands(state: impl Into<u64>) -> [u8; 2] {
    (state.into() as u16).to_le_bytes()
}

#[inline(always)]
fn swapped(state: u64) -> u64 {
    (state as u16).swap_bytes().into()
}

/// Each side's pieces on the board and in hand.
#[inline(always)]
fn totals(shape: Shape) -> [u8; 2] {
    let [own, enemy] = hands(shape.state);
    [shape.own + own, shape.enemy + enemy]
}

/// The shapes after a placing, or else a step, that takes up to `most` pieces.
fn after(shape: Shape, is_placing: bool, most: u8) -> Vec<Shape> {
    let state = swapped(u64::from(shape.state) - u64::from(is_placing)) as u32;
    (0..=most.min(shape.enemy)).map(|taken| shape.after(is_placing.into(), taken, state)).collect()
}

impl<const MEN: u8> BoardGame for Morris<MEN> {
    const MEETS_IMAGES: bool = true;
    const HAS_OPENING: bool = MEN == 9;

    #[inline(always)]
    fn pack(&self) -> Packed {
        pack(self.board, self.hands)
    }

    #[inline(always)]
    fn unpack(packed: Packed) -> Self {
        Morris { board: board_of(packed), hands: hands(packed[2]) }
    }

    /// Those of the square, each also with the board turned inside out.
    fn symmetries() -> Symmetries {
        let inside_out = |offset: i8| offset.signum() * (Self::GRID.files as i8 + 1 - offset.abs());
        Symmetries::of(Self::GRID, 16, &|number, (x, y)| {
            Symmetries::turn(number % 8, if number < 8 { (x, y) } else { (inside_out(x), inside_out(y)) })
        })
    }

    /// The placing of nine men has twice the positions of all the rest, so it is left to the search.
    #[inline(always)]
    fn has_table(shape: Shape) -> bool {
        totals(shape).into_iter().all(|total| total >= 3) && (MEN < 9 || shape.state == 0)
    }

    fn ending(shape: Shape) -> Option<Shape> {
        let [own, enemy] = totals(shape);
        Some(Shape { own, enemy, state: 0 })
    }

    fn successors(shape: Shape) -> Vec<Shape> {
        after(shape, hands(shape.state)[0] > 0, 1)
    }

    #[inline(always)]
    fn unmove([own, enemy, state]: Packed, mut visit: impl FnMut(Packed)) {
        if hands(state)[1] > 0 {
            return;
        }
        let (empty, flies) = (Self::GRID.points & !own & !enemy, MEN == 9 && count(enemy) == 3);
        // A piece that stands in a mill would have removed one on arriving.
        for to in points(enemy & !Self::closers(enemy)) {
            for from in points(if flies { empty } else { empty & Self::neighbours(bit(to)) }) {
                visit([enemy ^ bit(to) ^ bit(from), own, swapped(state)]);
            }
        }
    }
}

impl BoardGame for ThreeMensMorris {
    fn pack(&self) -> Packed {
        pack(self.board, self.hands)
    }

    fn unpack(packed: Packed) -> Self {
        ThreeMensMorris { board: board_of(packed), hands: hands(packed[2]) }
    }

    fn symmetries() -> Symmetries {
        Symmetries::of_square(&three_mens_morris::GRID)
    }

    fn has_table(_shape: Shape) -> bool {
        true
    }

    fn successors(shape: Shape) -> Vec<Shape> {
        after(shape, hands(shape.state)[0] > 0, 0)
    }

    fn unmove(packed: Packed, mut visit: impl FnMut(Packed)) {
        let grid = &three_mens_morris::GRID;
        if hands(packed[2])[1] == 0 {
            unstep(grid, &grid.straight, packed, |_, [own, enemy]| visit([own, enemy, swapped(packed[2])]));
        }
    }
}

impl BoardGame for FourStones {
    const CAVEAT: Option<&'static str> = Some("Four Stones is solved without its back-and-forth rule.");

    fn pack(&self) -> Packed {
        pack(self.board, self.reserves)
    }

    fn unpack(packed: Packed) -> Self {
        FourStones::new(board_of(packed), hands(packed[2]))
    }

    fn symmetries() -> Symmetries {
        Symmetries::of_square(&four_stones::GRID)
    }

    fn has_table(shape: Shape) -> bool {
        !totals(shape).contains(&0)
    }

    fn successors(shape: Shape) -> Vec<Shape> {
        let is_placing = shape.own < 4 && hands(shape.state)[0] > 0;
        after(shape, is_placing, (!is_placing).into())
    }

    fn unmove(packed: Packed, mut visit: impl FnMut(Packed)) {
        let grid = &four_stones::GRID;
        if hands(packed[2])[1] == 0 || count(packed[1]) == 4 {
            unstep(grid, &grid.straight, packed, |_, [own, enemy]| visit([own, enemy, swapped(packed[2])]));
        }
    }
}

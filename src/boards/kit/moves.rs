//! The move that most games use, and the steps and slides that they generate.

use super::{Bitboard, Direction, Grid, Point, bit, count, points};
use crate::boards::search::{HistoryMove, NOISY};

/// Each empty point is reached by at most one slide from each of four directions.
pub const MAX_SLIDES: usize = 4 * 64;
const NOWHERE: Point = 64;

/// A placement, a step or a slide, a removal, one of the first with a removal, or a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(align(4))]
pub struct Move {
    from: Point,
    to: Point,
    removed: Point,
}

#[inline(always)]
fn as_set(point: Point) -> Bitboard {
    if point == NOWHERE { 0 } else { bit(point) }
}

impl Move {
    pub const PASS: Move = Move { from: NOWHERE, to: NOWHERE, removed: NOWHERE };

    #[inline(always)]
    pub const fn step(from: Point, to: Point) -> Move {
        Move { from, to, removed: NOWHERE }
    }

    #[inline(always)]
    pub const fn place(to: Point) -> Move {
        Move { to, ..Move::PASS }
    }

    #[inline(always)]
    pub const fn remove(removed: Point) -> Move {
        Move::PASS.removing(removed)
    }

    /// The same move with a removal that the mover chose.
    #[inline(always)]
    pub const fn removing(self, removed: Point) -> Move {
        Move { removed, ..self }
    }

    /// The point that a piece leaves, as a set of one or none.
    #[inline(always)]
    pub fn from(self) -> Bitboard {
        as_set(self.from)
    }

    /// The point that a piece arrives on, as a set of one or none.
    #[inline(always)]
    pub fn to(self) -> Bitboard {
        as_set(self.to)
    }

    /// The point of the chosen removal, as a set of one or none.
    #[inline(always)]
    pub fn removed(self) -> Bitboard {
        as_set(self.removed)
    }

    /// The mover's `pieces` after this move.
    #[inline(always)]
    pub fn applied_to(self, pieces: Bitboard) -> Bitboard {
        pieces & !self.from() | self.to()
    }

    pub fn text(self, grid: &Grid) -> String {
        if self == Move::PASS {
            return "0000".to_owned();
        }
        let parts = [("", self.from), ("", self.to), ("x", self.removed)];
        let present = parts.into_iter().filter(|&(_, point)| point != NOWHERE);
        present.map(|(mark, point)| mark.to_owned() + &grid.name(point)).collect()
    }
}

impl HistoryMove for Move {
    #[inline(always)]
    fn slot(self) -> u16 {
        u16::from(self.from) * 65 + u16::from(self.to) + u16::from(self.removed) * 521
    }
}

/// The [`crate::boards::search::Strategy::order_score`] of a move that takes `victims`, if there are any.
#[inline(always)]
pub fn capture_score(victims: Bitboard) -> i32 {
    if victims == 0 { 0 } else { NOISY + 100 * count(victims) }
}

/// Visits each step of one of `movers` onto one of `targets`.
#[inline(always)]
pub fn for_each_step(
    directions: &[Direction],
    movers: Bitboard,
    targets: Bitboard,
    mut visit: impl FnMut(Point, Point),
) {
    for direction in directions {
        for to in points(direction.ahead(movers) & targets) {
            visit(direction.origin(to, 1), to);
        }
    }
}

#[inline(always)]
pub fn count_steps(directions: &[Direction], movers: Bitboard, targets: Bitboard) -> i32 {
    let mut steps = 0;
    for direction in directions {
        steps += count(direction.ahead(movers) & targets);
    }
    steps
}

/// Visits each slide of one of `movers` over `empty` points onto one of `targets`.
#[inline(always)]
pub fn for_each_slide(
    directions: &[Direction],
    movers: Bitboard,
    empty: Bitboard,
    targets: Bitboard,
    mut visit: impl FnMut(Point, Point),
) {
    for direction in directions {
        let mut landings = direction.run(movers, empty) & targets;
        let mut front = movers;
        let mut steps = 0;
        while landings != 0 {
            front = direction.ahead(front) & empty;
            steps += 1;
            for to in points(front & landings) {
                visit(direction.origin(to, steps), to);
            }
            landings &= !front;
        }
    }
}

/// The number of slides that `movers` have, and the points that they reach.
#[inline(always)]
pub fn count_slides(directions: &[Direction], movers: Bitboard, empty: Bitboard) -> (i32, Bitboard) {
    let mut slides = 0;
    let mut reached = 0;
    for direction in directions {
        let run = direction.run(movers, empty);
        slides += count(run);
        reached |= run;
    }
    (slides, reached)
}

//! The games whose only lasting change is a capture, so that a tier is one pair of piece counts.

use super::board::{BoardGame, Packed, Shape, board_of, unslide, unstep};
use crate::boards::draughts::{Draughts, Rules};
use crate::boards::fanorona::Fanorona;
use crate::boards::five_path::{self, FivePath};
use crate::boards::kit::*;
use crate::boards::ko_no::KoNo;
use crate::boards::petteia::Petteia;
use crate::boards::surakarta::{self, Surakarta};
use crate::solve::tables::Symmetries;

/// The methods of a game whose position is a board, the same for both sides, and lost below `$fewest` pieces.
macro_rules! plain_board {
    ($grid:expr, fewest: $fewest:expr, most_taken: $most:expr) => {
        #[inline(always)]
        fn pack(&self) -> Packed {
            [self.0.own, self.0.enemy, 0]
        }

        #[inline(always)]
        fn unpack(packed: Packed) -> Self {
            Self(board_of(packed))
        }

        fn symmetries() -> Symmetries {
            Symmetries::of_square($grid)
        }

        #[inline(always)]
        fn has_table(shape: Shape) -> bool {
            shape.own.min(shape.enemy) >= $fewest
        }

        fn successors(shape: Shape) -> Vec<Shape> {
            shape.after_taking($most)
        }
    };
}

/// Visits the position before `mv`, unless that move would have captured.
#[inline(always)]
fn if_quiet<G: BoardGame<Move = Move>>(mv: Move, [own, enemy]: [u64; 2], visit: &mut impl FnMut(Packed)) {
    if G::unpack([own, enemy, 0]).after(mv).pack()[0] == enemy {
        visit([own, enemy, 0]);
    }
}

impl<const N: u8> BoardGame for KoNo<N> {
    plain_board!(Self::GRID, fewest: 2, most_taken: 2);

    fn unmove(packed: Packed, mut visit: impl FnMut(Packed)) {
        unstep(Self::GRID, &Self::GRID.straight, packed, |mv, before| if_quiet::<Self>(mv, before, &mut visit));
    }
}

impl<const N: u8> BoardGame for Petteia<N> {
    plain_board!(Self::GRID, fewest: 2, most_taken: u8::MAX);

    fn unmove(packed: Packed, mut visit: impl FnMut(Packed)) {
        unslide(Self::GRID, packed, |mv, before| if_quiet::<Self>(mv, before, &mut visit));
    }
}

impl<const FILES: u8, const RANKS: u8, const HANDOUT: bool> BoardGame for Fanorona<FILES, RANKS, HANDOUT> {
    plain_board!(Self::GRID, fewest: 1, most_taken: u8::MAX);

    fn unmove(packed: Packed, mut visit: impl FnMut(Packed)) {
        let lines = const { &Self::GRID.compass(Self::GRID.even_points()) };
        unstep(Self::GRID, lines, packed, |_, [own, enemy]| {
            if !Self::unpack([own, enemy, 0]).is_forced() {
                visit([own, enemy, 0]);
            }
        });
    }
}

impl BoardGame for Surakarta {
    plain_board!(&surakarta::GRID, fewest: 1, most_taken: 1);

    fn unmove(packed: Packed, mut visit: impl FnMut(Packed)) {
        let lines = const { &surakarta::GRID.compass(surakarta::GRID.points) };
        unstep(&surakarta::GRID, lines, packed, |_, [own, enemy]| visit([own, enemy, 0]));
    }
}

/// The board turned round, which puts Black in White's place.
#[inline(always)]
fn turned_round(set: Bitboard) -> Bitboard {
    set.reverse_bits() >> (64 - 25)
}

/// It has no tables: with no captures there is just one slice, of billions of positions.
impl<const KONO: bool> BoardGame for FivePath<KONO> {
    const MEETS_IMAGES: bool = true;
    const FORTRESS_SHARE: u64 = 32;

    fn pack(&self) -> Packed {
        let Board { own, enemy, turn, .. } = self.0;
        turn.pick([own, enemy, 0], [turned_round(own), turned_round(enemy), 0])
    }

    fn unpack(packed: Packed) -> Self {
        Self(board_of(packed))
    }

    fn symmetries() -> Symmetries {
        Symmetries::of(&five_path::GRID, 2, &Symmetries::turn)
    }

    /// The other side cannot win while the pieces stay at home. Of equal moves, the same piece should make them all.
    fn caution(&self, _mv: Move, child: &Self) -> i32 {
        let (start, pieces) = (Self::start().0.own, turned_round(child.pack()[1]));
        let strayed = points(pieces & !start).map(|point| 30 + i32::from(point));
        -strayed.sum::<i32>() - points(start & !pieces).map(i32::from).sum::<i32>()
    }
}

/// The third word has the turn, and a bit for each piece in order: whether it is a king.
impl<R: Rules> BoardGame for Draughts<R> {
    fn pack(&self) -> Packed {
        let Board { own, enemy, turn, .. } = self.board;
        let kings = points(self.kings).map(|king| 2 << count((own | enemy) & (bit(king) - 1)));
        [own, enemy, kings.sum::<u64>() + turn.index() as u64]
    }

    fn unpack([own, enemy, state]: Packed) -> Self {
        let kings = points(own | enemy).zip(1..).map(|(point, place)| (state >> place & 1) << point).sum();
        Draughts::new(Board { own, enemy, turn: Side::BOTH[state as usize % 2], counter: 0 }, kings)
    }
}

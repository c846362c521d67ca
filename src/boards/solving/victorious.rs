//! Victorious. Until the pieces slide the sides are not alike, so until then the state has the turn.

use super::board::{BoardGame, Packed, Shape, unslide};
use crate::boards::kit::*;
use crate::boards::victorious::{Phase, Victorious};
use crate::solve::tables::Symmetries;

const PHASES: [Phase; 3] = [Phase::Moving, Phase::Clearing, Phase::Placing];

/// The removals are White's and Black's.
#[inline(always)]
fn state(phase: Phase, turn: Side, owed: [u8; 2]) -> u32 {
    u32::from_le_bytes(match phase {
        Phase::Moving => [owed[turn], 0, 0, 0],
        Phase::Clearing => [owed[0], owed[1], 1, turn.index() as u8],
        Phase::Placing => [0, 0, 2, turn.index() as u8],
    })
}

#[inline(always)]
fn parts(state: u32) -> (Phase, Side, [u8; 2]) {
    let [white, black, phase, turn] = state.to_le_bytes();
    (PHASES[usize::from(phase)], Side::BOTH[usize::from(turn)], [white, black])
}

/// The most squares of four that so many pieces can make.
fn most_squares(pieces: u8) -> u8 {
    let half_perimeter = (4 * u16::from(pieces)).checked_sub(1).map_or(1, |area| area.isqrt() + 1);
    pieces + 1 - half_perimeter as u8
}

/// The shape in which the clearing goes on, or the sliding begins.
fn handed_on(pieces: [u8; 2], owed: [u8; 2]) -> Shape {
    let turn = if owed[0] > 0 { Side::White } else { Side::Black };
    let phase = if owed == [0, 0] { Phase::Moving } else { Phase::Clearing };
    Shape { own: pieces[turn], enemy: pieces[!turn], state: state(phase, turn, owed) }
}

impl<const FILES: u8, const RANKS: u8> BoardGame for Victorious<FILES, RANKS> {
    #[inline(always)]
    fn pack(&self) -> Packed {
        [self.board.own, self.board.enemy, state(self.phase, self.board.turn, self.owed).into()]
    }

    #[inline(always)]
    fn unpack([own, enemy, state]: Packed) -> Self {
        let (phase, turn, owed) = parts(state as u32);
        Victorious { board: Board { own, enemy, turn, counter: 0 }, phase, owed }
    }

    fn symmetries() -> Symmetries {
        Symmetries::of_square(Self::GRID)
    }

    #[inline(always)]
    fn has_table(shape: Shape) -> bool {
        shape.own.min(shape.enemy) >= 4 || parts(shape.state).0 == Phase::Placing
    }

    fn successors(shape: Shape) -> Vec<Shape> {
        let (phase, turn, mut owed) = parts(shape.state);
        let by_side = |own: u8, enemy: u8| turn.pick([own, enemy], [enemy, own]);
        match phase {
            Phase::Placing if shape.own + shape.enemy + 1 < FILES * RANKS => {
                vec![shape.after(1, 0, state(phase, !turn, owed))]
            }
            Phase::Placing => {
                let pieces = by_side(shape.own + 1, shape.enemy);
                let [white, black] = pieces.map(most_squares);
                let squares = (0..=white).flat_map(|white| (0..=black).map(move |black| [white, black]));
                squares.map(|owed| handed_on(pieces, if owed == [0, 0] { [1, 1] } else { owed })).collect()
            }
            Phase::Clearing => {
                owed[turn] -= 1;
                vec![handed_on(by_side(shape.own, shape.enemy - 1), owed)]
            }
            Phase::Moving if shape.state > 0 => vec![shape.after(0, 1, 0)],
            Phase::Moving => {
                [shape.after_taking(1), vec![Shape { enemy: shape.enemy - 1, state: 1, ..shape }]].concat()
            }
        }
    }

    fn unmove(packed @ [own, enemy, state]: Packed, mut visit: impl FnMut(Packed)) {
        if state != 0 {
            return;
        }
        unslide(Self::GRID, packed, |mv, [mover, other]| {
            if Self::squares_at(mv.to(), enemy) == 0 {
                visit([mover, other, 0]);
            }
        });
        let was_blocked = spread(&Self::GRID.straight, enemy) & !own & !enemy == 0;
        if was_blocked {
            visit([enemy, own, 0]);
        }
    }
}

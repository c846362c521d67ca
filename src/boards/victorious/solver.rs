//! The tables of Victorious. Until the pieces slide the sides are not alike, so until then the state has the turn.

use super::{FEWEST_PIECES, Geometry, Phase, Victorious};
use crate::boards::kit::index::{Indexed, Material, Packed, Symmetries, unslide};
use crate::boards::kit::*;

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

/// The material with which the clearing goes on, or the sliding begins.
fn handed_on(pieces: [u8; 2], owed: [u8; 2]) -> Material {
    let turn = if owed[0] > 0 { Side::White } else { Side::Black };
    let phase = if owed == [0, 0] { Phase::Moving } else { Phase::Clearing };
    Material { own: pieces[turn], enemy: pieces[!turn], state: state(phase, turn, owed) }
}

/// All the material that a move may lead to, on a board of so many points.
fn successors(material: Material, points: i32) -> Vec<Material> {
    let (phase, turn, mut owed) = parts(material.state);
    let by_side = |own: u8, enemy: u8| turn.pick([own, enemy], [enemy, own]);
    match phase {
        Phase::Placing if i32::from(material.own + material.enemy) + 1 < points => {
            vec![material.after(1, 0, state(phase, !turn, owed))]
        }
        Phase::Placing => {
            let pieces = by_side(material.own + 1, material.enemy);
            let mut successors = Vec::new();
            for white in 0..=most_squares(pieces[0]) {
                for black in 0..=most_squares(pieces[1]) {
                    successors.push(handed_on(pieces, if white + black == 0 { [1, 1] } else { [white, black] }));
                }
            }
            successors
        }
        Phase::Clearing => {
            owed[turn] -= 1;
            vec![handed_on(by_side(material.own, material.enemy - 1), owed)]
        }
        Phase::Moving if material.state > 0 => vec![material.after(0, 1, 0)],
        Phase::Moving => {
            let mut successors = material.after_taking(1);
            successors.push(Material { enemy: material.enemy - 1, state: 1, ..material });
            successors
        }
    }
}

impl<S: Size<Geometry>> Indexed for Victorious<S> {
    #[inline(always)]
    fn pack(&self) -> Packed {
        [self.board.own, self.board.enemy, state(self.phase, self.board.turn, self.owed).into()]
    }

    #[inline(always)]
    fn unpack(&self, [own, enemy, state]: Packed) -> Self {
        let (phase, turn, owed) = parts(state as u32);
        Victorious { board: Board { own, enemy, turn, counter: 0 }, phase, owed, ..*self }
    }

    fn symmetries(&self) -> Symmetries {
        Symmetries::of_square(self.grid())
    }

    #[inline(always)]
    fn has_table(&self, material: Material) -> bool {
        i32::from(material.fewer()) >= FEWEST_PIECES || parts(material.state).0 == Phase::Placing
    }

    fn successors(&self, material: Material) -> Vec<Material> {
        successors(material, count(self.grid().points))
    }

    #[inline(always)]
    fn unmove(&self, packed @ [own, enemy, state]: Packed, mut visit: impl FnMut(Packed)) {
        if state != 0 {
            return;
        }
        unslide(self.grid(), packed, |mv, [mover, other]| {
            if self.size.geometry().squares_at(mv.to(), enemy) == 0 {
                visit([mover, other, 0]);
            }
        });
        let was_blocked = spread(&self.grid().straight, enemy) & !own & !enemy == 0;
        if was_blocked {
            visit([enemy, own, 0]);
        }
    }
}

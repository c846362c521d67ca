//! A fairy position for the solver, which proves its mates. There are no tables.

use super::moves::Move;
use super::position::{Castlers, Fairy, NO_SQUARE};
use super::rules::MAX_KINDS;
use super::squares::{Squares, each, has};
use crate::boards::search::Strategy;
use crate::game::{Game, Side};
use crate::solve::Solvable;

/// Each side's men, the four bits of their kinds, the promoted ones, those passed, each hand, and a word for the rest.
const SETS: usize = 10;
const KIND_BITS: usize = MAX_KINDS.ilog2() as usize;
const PASSER_SHIFT: u32 = 56;

impl Solvable for Fairy {
    type Code = [u64; 2 * SETS + 1];

    fn encode(&self) -> Self::Code {
        let plane = |bit: usize| {
            (0..MAX_KINDS).filter(|kind| kind >> bit & 1 != 0).fold(0, |set, kind| set | self.of_kind(kind))
        };
        let [white_hand, black_hand] = self.hands.map(Squares::from_le_bytes);
        let [white, black] = self.sides;
        let sets =
            [white, black, plane(0), plane(1), plane(2), plane(3), self.promoted, self.passed, white_hand, black_hand];
        let passer = if self.passed == 0 { 0 } else { self.passer };
        let last = self.state() | u64::from(passer) << PASSER_SHIFT;
        std::array::from_fn(|index| sets.get(index / 2).map_or(last, |set| (set >> (64 * (index % 2))) as u64))
    }

    fn decode(&self, code: &Self::Code) -> Fairy {
        let sets: [Squares; SETS] =
            std::array::from_fn(|index| Squares::from(code[2 * index]) | Squares::from(code[2 * index + 1]) << 64);
        let mut position = Fairy::empty(self.rules, self.style);
        let mut state = code[2 * SETS];
        position.passer = (state >> PASSER_SHIFT) as u8;
        let mut take = |bits: u32| {
            let taken = state & ((1 << bits) - 1);
            state >>= bits;
            taken as u8
        };
        for side in [Side::Black, Side::White] {
            position.checks_left[side] = take(4);
            let [queens, kings, king] = [(); 3].map(|()| Some(take(7)).filter(|&square| square != NO_SQUARE));
            position.castlers[side] = Castlers { king: king.unwrap_or(0), rooks: [kings, queens] };
            for square in each(sets[side.index()]) {
                position.put(
                    side,
                    (0..KIND_BITS).map(|bit| usize::from(has(sets[2 + bit], square)) << bit).sum(),
                    square,
                );
            }
            for (kind, held) in sets[8 + side.index()].to_le_bytes().into_iter().enumerate() {
                (0..held).for_each(|_| position.add_to_hand(side, kind));
            }
        }
        (position.turn, position.promoted, position.passed) = (Side::BOTH[usize::from(take(1))], sets[6], sets[7]);
        position.is_check = position.is_in_check(position.turn);
        position
    }

    fn is_finished(&self) -> bool {
        self.is_over()
    }

    /// Forcing moves come first, for they leave the least to refute.
    fn priority(&self, mv: Move, child: &Fairy) -> i32 {
        let gain = self.victim(mv).map_or(0, |square| 10 + self.rules.values.pieces[self.kind_on(square)] / 40);
        100 - (child.count_moves() as u32 * 1024).isqrt() as i32 + if self.rules.values.is_giveaway { 0 } else { gain }
    }
}

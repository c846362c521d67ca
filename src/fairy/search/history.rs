//! Butterfly, continuation, capture and correction history.

use crate::boards::search::HistoryMove;
use crate::fairy::moves::{Deed, Move};
use crate::fairy::position::Fairy;
use crate::fairy::rules::MAX_KINDS;
use crate::fairy::squares::{SQUARES, Squares};
use crate::game::Side;
use crate::game::score::Value;
use crate::search::history::{HISTORY_LIMIT, apply_bonus, zeroed};

const SLOTS: usize = 2 * MAX_KINDS * 128;
/// The slot of a null move, and of one before the root.
pub(super) const NO_MOVE: u16 = SLOTS as u16 - 1;
const CONTINUATION_BITS: u32 = 18;
const CORRECTION_BITS: u32 = 13;
const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// The side, the piece and where it lands.
#[inline(always)]
pub(super) fn slot(side: Side, mv: Move) -> u16 {
    side.pick(0, SLOTS as u16 / 2) + mv.slot()
}

/// What a cutoff at `depth` adds to a history.
#[inline(always)]
pub(super) fn bonus(depth: i32) -> i32 {
    44 * (8 * depth - 5).min(65)
}

pub(super) struct Histories {
    /// By side, origin and target.
    butterfly: Box<[[i16; 128 * 128]; 2]>,
    /// A table for all pairs of moves would be too large, so an earlier move's row starts at a hash of it.
    continuation: Box<[[i16; 1 << CONTINUATION_BITS]; 1]>,
    /// By the move and its victim.
    capture: Box<[[i16; MAX_KINDS]; SLOTS]>,
    /// For each side to move: by the pawns, its other pieces, the other side's, and the last two moves.
    correction: Box<[[i16; 1 << CORRECTION_BITS]; 8]>,
}

/// A drop starts beyond the board.
#[inline(always)]
fn butterfly_index(mv: Move, slot: u16) -> (usize, usize) {
    let from = if mv.deed == Deed::Drop { SQUARES + mv.placed() % 8 } else { mv.from.into() };
    (usize::from(usize::from(slot) >= SLOTS / 2), (from * 128 + usize::from(mv.to)) % (128 * 128))
}

#[inline(always)]
fn continuation_index(earlier: u16, slot: u16) -> usize {
    let row = u64::from(earlier).wrapping_mul(GOLDEN) >> (64 - CONTINUATION_BITS);
    (row as usize + usize::from(slot)) % (1 << CONTINUATION_BITS)
}

#[inline(always)]
fn capture_index(position: &Fairy, mv: Move) -> (usize, usize) {
    let victim = position.victim(mv).map_or(MAX_KINDS - 1, |square| position.kind_on(square));
    (usize::from(slot(position.turn, mv)) % SLOTS, victim)
}

#[inline(always)]
fn correction_indices(position: &Fairy, previous: [u16; 3]) -> [usize; 4] {
    let fold = |set: Squares| set as u64 ^ ((set >> 64) as u64).wrapping_mul(GOLDEN).rotate_left(29);
    let index = |key: u64| ((key ^ key >> 31).wrapping_mul(GOLDEN) >> (64 - CORRECTION_BITS)) as usize;
    let us = position.turn;
    let (ours, theirs) = (position.pawns(us), position.pawns(!us));
    [
        index(fold(ours) ^ fold(theirs).wrapping_mul(GOLDEN).rotate_left(17)),
        index(fold(position.sides[us] ^ ours)),
        index(fold(position.sides[!us] ^ theirs)),
        index(u64::from(previous[0]) << 16 | u64::from(previous[1])),
    ]
}

impl Histories {
    pub fn new() -> Histories {
        Histories { butterfly: zeroed(), continuation: zeroed(), capture: zeroed(), correction: zeroed() }
    }

    #[inline(always)]
    pub fn quiet_score(&self, mv: Move, slot: u16, previous: [u16; 3]) -> i32 {
        let (side, from_to) = butterfly_index(mv, slot);
        let after = |earlier: u16| i32::from(self.continuation[0][continuation_index(earlier, slot)]);
        i32::from(self.butterfly[side][from_to]) * 3 / 2
            + after(previous[0])
            + after(previous[1])
            + after(previous[2]) / 2
    }

    /// The bonuses are for the butterfly and the continuation history.
    #[inline(always)]
    pub fn update_quiet(&mut self, mv: Move, slot: u16, previous: [u16; 3], bonuses: [i32; 2]) {
        let (side, from_to) = butterfly_index(mv, slot);
        apply_bonus(&mut self.butterfly[side][from_to], bonuses[0]);
        for earlier in previous {
            if earlier != NO_MOVE && bonuses[1] != 0 {
                apply_bonus(&mut self.continuation[0][continuation_index(earlier, slot)], bonuses[1]);
            }
        }
    }

    #[inline(always)]
    pub fn capture_score(&self, position: &Fairy, mv: Move) -> i32 {
        let (slot, victim) = capture_index(position, mv);
        self.capture[slot][victim].into()
    }

    #[inline(always)]
    pub fn update(&mut self, position: &Fairy, mv: Move, previous: [u16; 3], bonus: i32) {
        if position.is_noisy(mv) {
            let (slot, victim) = capture_index(position, mv);
            apply_bonus(&mut self.capture[slot][victim], bonus);
        } else {
            self.update_quiet(mv, slot(position.turn, mv), previous, [bonus; 2]);
        }
    }

    /// The centipawns to add to the evaluation.
    #[inline(always)]
    pub fn correction(&self, position: &Fairy, previous: [u16; 3]) -> Value {
        let mut sum = 0;
        for (table, &index) in correction_indices(position, previous).iter().enumerate() {
            sum += i32::from(self.correction[2 * table + position.turn.index()][index]);
        }
        sum / 350
    }

    /// Learns from a search of `depth` that found the corrected evaluation too low by `error`.
    #[inline(always)]
    pub fn correct(&mut self, position: &Fairy, previous: [u16; 3], error: Value, depth: i32) {
        let bonus = (error * depth * 3).clamp(-HISTORY_LIMIT / 4, HISTORY_LIMIT / 4);
        for (table, &index) in correction_indices(position, previous).iter().enumerate() {
            apply_bonus(&mut self.correction[2 * table + position.turn.index()][index], bonus);
        }
    }
}

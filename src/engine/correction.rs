//! Correction history: how far the evaluation tends to be off, in positions that are alike in some way.

use super::history::{PIECE_TOS, PieceTo};
use super::params;
use crate::chess::{Bitboard, Position, Role, Variant};
use crate::game::score::Value;
use crate::game::{Game, Side};
use crate::search::history::{HISTORY_LIMIT, apply_bonus, zeroed};
use crate::support::cpu;

const SLOT_BITS: u32 = 14;
const SLOTS: usize = 1 << SLOT_BITS;

/// By the side to move and a hash.
type CorrectionTable = Box<[[i16; SLOTS]; 2]>;

pub(super) struct CorrectionHistory {
    pawn: CorrectionTable,
    our_non_pawn: CorrectionTable,
    their_non_pawn: CorrectionTable,
    /// By both sides' knights, bishops and kings.
    minor: CorrectionTable,
    /// By the last two moves.
    continuation: CorrectionTable,
}

/// A position's place in each of the tables.
#[derive(Clone, Copy)]
pub(super) struct CorrectionSlots {
    turn: Side,
    pawn: usize,
    our_non_pawn: usize,
    their_non_pawn: usize,
    minor: usize,
    continuation: usize,
}

#[inline(always)]
fn slot(key: u64) -> usize {
    ((key ^ key >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOT_BITS)) as usize
}

/// A key of two sets.
#[inline(always)]
fn paired(first: Bitboard, second: Bitboard) -> u64 {
    first.0 ^ second.0.wrapping_mul(0x2545_f491_4f6c_dd1d).rotate_left(23)
}

impl CorrectionSlots {
    #[inline(always)]
    fn of<V: Variant>(position: &Position<V>, previous: [PieceTo; 2]) -> CorrectionSlots {
        let board = position.board();
        let turn = position.turn();
        let ours = board.side(turn);
        let theirs = board.side(!turn);
        let pawns = board.role(Role::Pawn);
        let diagonal = board.role(Role::Bishop) | board.role(Role::Queen);
        let straight = board.role(Role::Rook) | board.role(Role::Queen);
        let pieces = |side: Bitboard| {
            paired(side & !pawns, side & diagonal)
                ^ (side & straight).0.wrapping_mul(0xd6e8_feb8_6659_fd93).rotate_left(41)
        };
        let minors = board.occupied() & !pawns & !straight;
        CorrectionSlots {
            turn,
            pawn: slot(paired(pawns & ours, pawns & theirs)),
            our_non_pawn: slot(pieces(ours)),
            their_non_pawn: slot(pieces(theirs)),
            minor: slot(paired(minors & ours, minors & theirs)),
            continuation: slot((previous[0].index() * PIECE_TOS + previous[1].index()) as u64),
        }
    }
}

impl CorrectionHistory {
    pub const BYTES: usize = 5 * size_of::<[[i16; SLOTS]; 2]>();

    pub fn new() -> CorrectionHistory {
        CorrectionHistory {
            pawn: zeroed(),
            our_non_pawn: zeroed(),
            their_non_pawn: zeroed(),
            minor: zeroed(),
            continuation: zeroed(),
        }
    }

    pub fn clear(&mut self) {
        for table in
            [&mut self.pawn, &mut self.our_non_pawn, &mut self.their_non_pawn, &mut self.minor, &mut self.continuation]
        {
            table.as_flattened_mut().fill(0);
        }
    }

    /// Finds a position's slots and starts loading them, so that they arrive while it is evaluated.
    #[inline(always)]
    pub fn prefetch<V: Variant>(&self, position: &Position<V>, previous: [PieceTo; 2]) -> CorrectionSlots {
        let slots = CorrectionSlots::of(position, previous);
        cpu::prefetch(&self.pawn[slots.turn][slots.pawn]);
        cpu::prefetch(&self.our_non_pawn[slots.turn][slots.our_non_pawn]);
        cpu::prefetch(&self.their_non_pawn[slots.turn][slots.their_non_pawn]);
        cpu::prefetch(&self.minor[slots.turn][slots.minor]);
        cpu::prefetch(&self.continuation[slots.turn][slots.continuation]);
        slots
    }

    /// The centipawns to add to the evaluation.
    #[inline(always)]
    pub fn value(&self, slots: CorrectionSlots) -> Value {
        let sum = i32::from(self.pawn[slots.turn][slots.pawn])
            + i32::from(self.our_non_pawn[slots.turn][slots.our_non_pawn])
            + i32::from(self.their_non_pawn[slots.turn][slots.their_non_pawn])
            + i32::from(self.minor[slots.turn][slots.minor])
            + i32::from(self.continuation[slots.turn][slots.continuation]);
        sum * params::correction_weight() / 65_536
    }

    /// Learns from a search of `depth` that found the corrected evaluation too low by `error`.
    #[inline(always)]
    pub fn update<V: Variant>(&mut self, position: &Position<V>, previous: [PieceTo; 2], error: Value, depth: i32) {
        let bonus = (error * depth * 3).clamp(-HISTORY_LIMIT / 4, HISTORY_LIMIT / 4);
        let slots = CorrectionSlots::of(position, previous);
        apply_bonus(&mut self.pawn[slots.turn][slots.pawn], bonus);
        apply_bonus(&mut self.our_non_pawn[slots.turn][slots.our_non_pawn], bonus);
        apply_bonus(&mut self.their_non_pawn[slots.turn][slots.their_non_pawn], bonus);
        apply_bonus(&mut self.minor[slots.turn][slots.minor], bonus);
        apply_bonus(&mut self.continuation[slots.turn][slots.continuation], bonus);
    }
}

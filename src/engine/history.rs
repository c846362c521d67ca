//! What a thread learns as it searches: which moves tend to be good, and how far the evaluation tends to be off.

use super::forcing::Forcing;
use super::knobs;
use crate::chess::{Bitboard, Move, Piece, Position, Role, Square, Variant};
use crate::game::Game;
use crate::game::score::Value;
use crate::support::cpu;

/// No score of a move goes beyond this.
const LIMIT: i32 = 16_384;
const PIECE_TOS: usize = Piece::INDICES * 64;
const CORRECTION_BITS: u32 = 14;
const CORRECTION_SLOTS: usize = 1 << CORRECTION_BITS;

/// A move as the piece and where it lands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct PieceTo(u16);

impl PieceTo {
    /// An index that no piece has.
    pub const NONE: PieceTo = PieceTo(PIECE_TOS as u16 - 1);

    #[inline(always)]
    pub fn new(piece: Piece, to: Square) -> PieceTo {
        PieceTo((piece.index() * 64 + to.index()) as u16)
    }

    #[inline(always)]
    pub fn lands_on(self, square: Square) -> bool {
        usize::from(self.0) % 64 == square.index()
    }

    #[inline(always)]
    fn index(self) -> usize {
        usize::from(self.0) % PIECE_TOS
    }
}

/// What a quiet move's score depends on beside the move.
#[derive(Clone, Copy)]
pub(super) struct Context {
    /// The squares that the opponent attacks.
    pub threats: Bitboard,
    /// The moves made one, two and four plies ago.
    pub previous: [PieceTo; 3],
    pub forcing: Forcing,
}

pub(super) struct History {
    /// By side, whether origin and target are attacked, and the two squares.
    quiet: Box<[[i16; 64 * 64]; 8]>,
    /// By an earlier move and this one.
    continuation: Box<[[i16; PIECE_TOS]; PIECE_TOS]>,
    /// By the move and its victim.
    noisy: Box<[[i16; 6]; PIECE_TOS]>,
    /// By side to move and kind of key: the pawns, each side's other men, the last two moves.
    corrections: Box<[[i16; CORRECTION_SLOTS]; 8]>,
}

/// Builds a table on the heap: it would not fit a small stack.
fn zeroed<const ROW: usize, const ROWS: usize>() -> Box<[[i16; ROW]; ROWS]> {
    vec![[0; ROW]; ROWS].into_boxed_slice().try_into().expect("the vector has that length")
}

/// Moves a score towards the limit by less the nearer it is.
#[inline(always)]
fn nudge(score: &mut i16, bonus: i32) {
    *score += (bonus - i32::from(*score) * bonus.abs() / LIMIT) as i16;
}

#[inline(always)]
fn quiet_slot<V: Variant>(position: &Position<V>, mv: Move, threats: Bitboard) -> (usize, usize) {
    let table =
        position.turn().index() * 4 + usize::from(threats.has(mv.from())) * 2 + usize::from(threats.has(mv.to()));
    (table, usize::from(mv.code()) % (64 * 64))
}

#[inline(always)]
fn correction_slots<V: Variant>(position: &Position<V>, previous: [PieceTo; 2]) -> [(usize, usize); 4] {
    let (board, us) = (position.board(), position.turn());
    let pawns = board.role(Role::Pawn);
    let keys = [
        (pawns & board.side(us)).0 ^ (pawns & board.side(!us)).0.wrapping_mul(0x2545_f491_4f6c_dd1d),
        (board.side(us) & !pawns).0,
        (board.side(!us) & !pawns).0,
        (previous[0].index() * PIECE_TOS + previous[1].index()) as u64,
    ];
    let slot = |key: u64| ((key ^ key >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - CORRECTION_BITS)) as usize;
    let first = us.index() * 4;
    [(first, slot(keys[0])), (first + 1, slot(keys[1])), (first + 2, slot(keys[2])), (first + 3, slot(keys[3]))]
}

impl History {
    pub const BYTES: usize = 2 * (8 * 64 * 64 + PIECE_TOS * (PIECE_TOS + 6) + 8 * CORRECTION_SLOTS);

    pub fn new() -> History {
        History { quiet: zeroed(), continuation: zeroed(), noisy: zeroed(), corrections: zeroed() }
    }

    pub fn clear(&mut self) {
        self.quiet.as_flattened_mut().fill(0);
        self.continuation.as_flattened_mut().fill(0);
        self.noisy.as_flattened_mut().fill(0);
        self.corrections.as_flattened_mut().fill(0);
    }

    #[inline(always)]
    pub fn quiet_score<V: Variant>(&self, position: &Position<V>, mv: Move, context: Context) -> i32 {
        let (table, squares) = quiet_slot(position, mv, context.threats);
        let own = PieceTo::new(position.mover(mv), mv.to()).index();
        let after = |back: usize| i32::from(self.continuation[context.previous[back].index()][own]);
        i32::from(self.quiet[table][squares]) + after(0) + after(1) + after(2) / 2
    }

    #[inline(always)]
    pub fn reward_quiet<V: Variant>(&mut self, position: &Position<V>, mv: Move, context: Context, bonus: i32) {
        let (table, squares) = quiet_slot(position, mv, context.threats);
        nudge(&mut self.quiet[table][squares], bonus);
        let own = PieceTo::new(position.mover(mv), mv.to());
        for earlier in context.previous {
            if earlier != PieceTo::NONE {
                nudge(&mut self.continuation[earlier.index()][own.index()], bonus);
            }
        }
    }

    #[inline(always)]
    fn noisy_slot<V: Variant>(position: &Position<V>, mv: Move) -> (usize, Role) {
        (PieceTo::new(position.mover(mv), mv.to()).index(), position.captured(mv).unwrap_or(Role::King))
    }

    #[inline(always)]
    pub fn noisy_score<V: Variant>(&self, position: &Position<V>, mv: Move) -> i32 {
        let (own, victim) = Self::noisy_slot(position, mv);
        self.noisy[own][victim].into()
    }

    #[inline(always)]
    pub fn reward_noisy<V: Variant>(&mut self, position: &Position<V>, mv: Move, bonus: i32) {
        let (own, victim) = Self::noisy_slot(position, mv);
        nudge(&mut self.noisy[own][victim], bonus);
    }

    /// The centipawns to add to the evaluation, as a call to make later: until then they are on their way to the cache.
    #[inline(always)]
    pub fn correction<V: Variant>(&self, position: &Position<V>, previous: [PieceTo; 2]) -> impl Fn() -> Value {
        let [a, b, c, d] = correction_slots(position, previous);
        let parts = [self.part(a), self.part(b), self.part(c), self.part(d)];
        #[inline(always)]
        move || {
            (i32::from(*parts[0]) + i32::from(*parts[1]) + i32::from(*parts[2]) + i32::from(*parts[3]))
                * knobs::correction_weight()
                / 65_536
        }
    }

    #[inline(always)]
    fn part(&self, (table, slot): (usize, usize)) -> &i16 {
        let part = &self.corrections[table][slot];
        cpu::prefetch(part);
        part
    }

    /// Learns from a search of `depth` that found the corrected evaluation too low by `error`.
    #[inline(always)]
    pub fn correct<V: Variant>(&mut self, position: &Position<V>, previous: [PieceTo; 2], error: Value, depth: i32) {
        let bonus = (error * depth * 3).clamp(-LIMIT / 4, LIMIT / 4);
        for (table, slot) in correction_slots(position, previous) {
            nudge(&mut self.corrections[table][slot], bonus);
        }
    }
}

/// The reward for a cut-off at `depth`, and the penalty for the moves tried before it.
#[inline(always)]
pub(super) fn bonus(depth: i32) -> i32 {
    knobs::history_bonus() * (8 * depth - 5).min(65) / 8
}

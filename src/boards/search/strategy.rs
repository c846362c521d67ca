//! What the search needs to know of a game beyond its rules.

use crate::game::score::{Value, mate_in};
use crate::game::{Game, Outcome, Side};

/// A move whose [`Strategy::order_score`] is at least this is tried early, and is never reduced or pruned.
pub const NOISY: i32 = 1_000;
/// A won game that is played for its margin is worth this, plus [`MARGIN_UNIT`] for each point of the lead.
pub const COUNT_WIN: Value = 20_000;
pub const MARGIN_UNIT: Value = 10;
/// Evaluations are cut off here, so that none passes for a finished game.
pub(super) const MAX_EVALUATION: Value = 15_000;

/// A move that the search can keep statistics on.
pub trait HistoryMove {
    /// A number that moves of one idea share, in whatever position. Unlike moves may collide.
    fn slot(self) -> u16;
}

/// A game's evaluation and its hints for the search. Values are for the side to move; a piece is about 100.
///
/// Mark the methods `#[inline(always)]`, or they are compiled without the processor's bit instructions.
pub trait Strategy: Game<Move: HistoryMove> {
    /// Whether a larger lead at the end is better than a quicker win.
    const PLAYS_FOR_MARGIN: bool = false;
    /// The colour of the side that moves first.
    const FIRST_COLOUR: Side = Side::White;
    /// How far one ply is likely to move the evaluation. The pruning margins are multiples of it.
    const SWING: Value = 100;

    fn evaluate(&self) -> Value;

    /// What stands in for [`Strategy::evaluate`] where that is a network, and none is wanted.
    #[inline(always)]
    fn without_network(&self) -> Option<Value> {
        None
    }

    /// The lead in pieces alone.
    fn material(&self) -> Value;

    /// Contempt: what it is worth to zeka that the game goes on from here, since its opponent may yet go wrong.
    /// It counts only in a timed search for one line, and is left out of the reported score.
    #[inline(always)]
    fn contempt(&self) -> Value {
        0
    }

    /// The static score for move ordering: how good a legal move looks before it is searched.
    /// A difference of 100 outweighs all history.
    fn order_score(&self, mv: Self::Move) -> i32;

    /// Whether there is no legal move. Override it where that is quicker to tell than their number.
    #[inline(always)]
    fn is_over(&self) -> bool {
        self.count_moves() == 0
    }

    /// Whether a capture or the like is due, so that the evaluation cannot be trusted until it is made.
    #[inline(always)]
    fn is_forced(&self) -> bool {
        false
    }

    /// Appends the optional captures that the quiescence search tries. The game is not over.
    #[inline(always)]
    fn noisy_moves(&self, _out: &mut Self::Moves) {}

    /// The most choices that the game can still take. A search of this depth prunes nothing, and is exact.
    #[inline(always)]
    fn plies_left(&self) -> i32 {
        i32::MAX
    }

    /// Whatever bears on the value but is not in the key, such as a counter near its limit.
    #[inline(always)]
    fn extra_key(&self) -> u64 {
        0
    }
}

/// What a game that ended `ply` plies from the root is worth to `side`.
#[inline]
pub(super) fn outcome_value(outcome: Outcome, side: Side, ply: usize, plays_for_margin: bool) -> Value {
    let Some(winner) = outcome.winner else { return 0 };
    let value = if plays_for_margin { COUNT_WIN + MARGIN_UNIT * Value::from(outcome.margin) } else { mate_in(ply) };
    if winner == side { value } else { -value }
}

/// Whether `value` comes from a finished game rather than from an evaluation.
#[inline(always)]
pub(super) fn is_final(value: Value) -> bool {
    value.abs() > MAX_EVALUATION
}

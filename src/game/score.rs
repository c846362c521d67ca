//! Search values, and the form in which they are reported.

use std::fmt;

/// A search's value for the side to move: centipawns, or a distance to the end near `±MATE`.
pub type Value = i32;

/// No search goes deeper than this many plies.
pub const MAX_PLY: usize = 128;
pub const MATE: Value = 32_000;
pub const INFINITE: Value = MATE + 1;
/// Marks a value that was not computed.
pub const NO_VALUE: Value = MATE + 2;
/// Values from here up are wins at a known distance.
pub const MATE_BOUND: Value = MATE - 1_000;
/// A win that a table proves, without its distance.
pub const TABLE_WIN: Value = MATE_BOUND - 1;
/// Values from here up are proved wins. Every evaluation stays below it.
pub const WIN_BOUND: Value = TABLE_WIN - 1_000;

#[inline(always)]
pub const fn mate_in(ply: usize) -> Value {
    MATE - ply as Value
}

#[inline(always)]
pub const fn mated_in(ply: usize) -> Value {
    -mate_in(ply)
}

#[inline(always)]
pub const fn is_decided(value: Value) -> bool {
    value.abs() >= WIN_BOUND
}

/// A score as the protocols report it, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    Centipawns(i32),
    /// Moves to the end, negative for the loser; 0 when the game is already lost.
    Mate(i32),
}

impl Score {
    /// What a win proved by a table shows, less its distance from the root.
    const TABLE_WIN_CENTIPAWNS: i32 = 20_000;

    pub fn from_value(value: Value) -> Score {
        if value.abs() >= MATE_BOUND {
            let plies = MATE - value.abs();
            Score::Mate(value.signum() * ((plies + 1) / 2))
        } else if is_decided(value) {
            Score::Centipawns(value.signum() * (Self::TABLE_WIN_CENTIPAWNS - (TABLE_WIN - value.abs())))
        } else {
            Score::Centipawns(value)
        }
    }

    /// One number that orders scores: a mate counts as more than any material.
    pub fn to_value(self) -> Value {
        match self {
            Score::Centipawns(centipawns) => centipawns.clamp(-WIN_BOUND, WIN_BOUND),
            Score::Mate(moves) if moves > 0 => MATE - (2 * moves.min(500) - 1),
            Score::Mate(moves) => -MATE - 2 * moves.max(-500),
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Score::Centipawns(centipawns) => write!(f, "cp {centipawns}"),
            Score::Mate(moves) => write!(f, "mate {moves}"),
        }
    }
}

/// How a value relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// Nothing is known.
    None,
    Upper,
    Lower,
    Exact,
}

impl Bound {
    /// What a node's best `value` is, given whether a move raised alpha.
    #[inline(always)]
    pub fn of_node(raised_alpha: bool, value: Value, beta: Value) -> Bound {
        match raised_alpha {
            false => Bound::Upper,
            true if value >= beta => Bound::Lower,
            true => Bound::Exact,
        }
    }

    /// Whether `value` with this bound settles on which side of `threshold` the true value lies.
    #[inline(always)]
    pub fn decides(self, value: Value, threshold: Value) -> bool {
        let needed = if value >= threshold { Bound::Lower } else { Bound::Upper };
        self as u8 & needed as u8 != 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mates_are_counted_in_moves() {
        assert_eq!(Score::from_value(mate_in(1)), Score::Mate(1));
        assert_eq!(Score::from_value(mate_in(5)), Score::Mate(3));
        assert_eq!(Score::from_value(mated_in(4)), Score::Mate(-2));
        assert_eq!(Score::from_value(mated_in(0)), Score::Mate(0));
        assert_eq!(Score::Mate(3).to_value(), mate_in(5));
        assert_eq!(Score::Mate(-2).to_value(), mated_in(4));
    }
}

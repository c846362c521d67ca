//! What is proved of a position.

use std::cmp::Ordering;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Wdl {
    Win,
    Draw,
    Loss,
    Unknown,
}

/// Bounds on one side's score, which is its final lead in a game played for the margin, and else 1, 0 or -1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Proved {
    pub low: i16,
    pub high: i16,
    /// The winner needs no more plies than this.
    pub within: Option<u16>,
    /// Whether the loser can hold out for all of `within`.
    pub(super) is_quickest: bool,
}

impl Proved {
    #[inline]
    pub(super) const fn between(low: i16, high: i16) -> Proved {
        Proved { low, high, within: None, is_quickest: false }
    }

    #[inline]
    pub(super) const fn exactly(score: i16) -> Proved {
        Proved::between(score, score)
    }

    /// A win or a loss at a known distance, or a draw.
    #[inline]
    pub(super) const fn after_plies(score: i16, plies: u16) -> Proved {
        if score == 0 {
            Proved::exactly(0)
        } else {
            Proved { low: score, high: score, within: Some(plies), is_quickest: true }
        }
    }

    pub fn value(self) -> Wdl {
        match (self.low, self.high) {
            (1.., _) => Wdl::Win,
            (_, ..0) => Wdl::Loss,
            (0, 0) => Wdl::Draw,
            _ => Wdl::Unknown,
        }
    }

    #[inline]
    pub fn score(self) -> Option<i16> {
        (self.low == self.high).then_some(self.low)
    }

    /// The distance to the end when the winner hurries and the loser delays.
    #[inline]
    pub fn plies(self) -> Option<u16> {
        self.within.filter(|_| self.is_quickest)
    }

    /// Whether the score is at least `target`, if that is known.
    #[inline]
    pub(super) fn reaches(self, target: i16) -> Option<bool> {
        if self.low >= target {
            Some(true)
        } else if self.high < target {
            Some(false)
        } else {
            None
        }
    }

    /// All that two proofs about one position say.
    #[must_use]
    #[inline]
    pub(super) fn and(self, other: Proved) -> Proved {
        let nearer = |proved: &Proved| (!proved.is_quickest, proved.within.unwrap_or(u16::MAX));
        let distance = std::cmp::min_by_key(self, other, nearer);
        Proved { low: self.low.max(other.low), high: self.high.min(other.high), ..distance }
    }

    #[must_use]
    #[inline]
    pub(super) fn shifted(self, lead: i16) -> Proved {
        Proved { low: self.low + lead, high: self.high + lead, ..self }
    }

    /// The same for the other side, unless `is_same_side`.
    #[must_use]
    #[inline(always)]
    pub fn turned(self, is_same_side: bool) -> Proved {
        if is_same_side { self } else { Proved { low: -self.high, high: -self.low, ..self } }
    }

    /// What the move that leads here is worth to the player who makes it.
    #[must_use]
    #[inline(always)]
    pub(super) fn before(self, keeps_turn: bool) -> Proved {
        Proved { within: self.within.and_then(|plies| plies.checked_add(1)), ..self.turned(keeps_turn) }
    }

    /// The better comes first: the higher score, the quicker win, the longer resistance.
    pub(super) fn by_merit(&self, other: &Proved) -> Ordering {
        let merit = |proved: &Proved| {
            let pace = proved.within.map_or(i32::MIN, |plies| -i32::from(proved.low.signum()) * i32::from(plies));
            (proved.low, proved.high, pace, proved.is_quickest)
        };
        merit(other).cmp(&merit(self))
    }
}

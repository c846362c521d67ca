//! What the repetition rules need to know of a game so far.

use crate::game::Side;
use crate::records::position::AnyPosition;

/// One entry for each position of a game, the present one last.
#[derive(Clone, Debug)]
pub struct PositionHistory(Vec<PastPosition>);

#[derive(Clone, Copy, Debug)]
struct PastPosition {
    key: u64,
    turn: Side,
    is_check: bool,
    occurrences: u32,
    /// Where the same position last stood.
    previous: Option<usize>,
    /// Whether any position that can still come back has stood twice.
    has_repeated: bool,
}

impl PositionHistory {
    pub fn new(start: &dyn AnyPosition) -> PositionHistory {
        let mut history = PositionHistory(Vec::new());
        history.push(start);
        history
    }

    /// Adds the position after a move.
    pub fn push(&mut self, position: &dyn AnyPosition) {
        let previous = self.last_stood(position);
        let had_repeated = position.reversible_plies() > 0 && self.has_repeated();
        self.0.push(PastPosition {
            key: position.key(),
            turn: position.turn(),
            is_check: position.is_check(),
            occurrences: previous.map_or(1, |index| self.0[index].occurrences + 1),
            previous,
            has_repeated: had_repeated || previous.is_some(),
        });
    }

    /// How many times the present position has stood, this time included.
    pub fn occurrences(&self) -> u32 {
        self.0.last().map_or(0, |past| past.occurrences)
    }

    /// The side that has given check with every move since the present position last stood.
    pub fn perpetual_checker(&self) -> Option<Side> {
        let cycle = &self.0[self.0.last()?.previous? + 1..];
        Side::BOTH.into_iter().find(|&side| cycle.iter().all(|past| past.turn == side || past.is_check))
    }

    pub(super) fn occurrences_if_next(&self, next: &dyn AnyPosition) -> u32 {
        self.last_stood(next).map_or(1, |index| self.0[index].occurrences + 1)
    }

    pub(super) fn has_repeated(&self) -> bool {
        self.0.last().is_some_and(|past| past.has_repeated)
    }

    fn last_stood(&self, next: &dyn AnyPosition) -> Option<usize> {
        let oldest = self.0.len().saturating_sub(next.reversible_plies());
        let key = next.key();
        let mut same_turn = (oldest..self.0.len()).rev().skip(1).step_by(2);
        same_turn.find(|&index| self.0[index].key == key)
    }
}

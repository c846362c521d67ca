//! A question about one position, and what is proved of it so far.

use super::Proved;
use super::erased::WideCode;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GoalKind {
    Score,
    /// Whether the score reaches this.
    Target(i16),
    /// How long the mover's win, or else its loss, takes; if no more than `most` plies.
    Distance {
        mover_wins: bool,
        most: u16,
    },
    Nothing,
}

/// Its scores are the mover's, and include what is banked.
pub struct Goal {
    pub code: WideCode,
    pub banked: i16,
    pub proved: Proved,
    pub question: GoalKind,
}

impl Goal {
    pub fn is_open(&self) -> bool {
        match self.question {
            GoalKind::Score => self.proved.score().is_none(),
            GoalKind::Target(target) => self.proved.reaches(target).is_none(),
            GoalKind::Distance { mover_wins, .. } => {
                self.proved.turned(mover_wins).high > 0 && self.proved.plies().is_none()
            }
            GoalKind::Nothing => false,
        }
    }

    /// Takes in a proof about the score that is still to come.
    pub fn learn(&mut self, future: Proved) {
        self.proved = self.proved.and(future.shifted(self.banked));
    }

    /// The next score to test: the sign first, then outwards in growing steps, then by halves.
    pub fn next_target(&self) -> i16 {
        let Proved { low, high, .. } = self.proved;
        let outward = |near: i16, far: i16| (near + 1 + near / 4).min((near + far + 1) / 2);
        match self.question {
            GoalKind::Target(target) => target,
            _ if low > 0 => outward(low, high),
            _ if high < 0 => 1 - outward(-high, -low),
            _ => i16::from(high > 0),
        }
    }
}

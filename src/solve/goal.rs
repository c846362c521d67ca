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
    /// The likely score, once it has been asked for.
    pub guess: Option<i16>,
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

    /// Whether the winner is known, and the score is still to be found.
    pub fn wants_guess(&self) -> bool {
        self.question == GoalKind::Score && self.guess.is_none() && (self.proved.low > 0 || self.proved.high < 0)
    }

    /// The next score to test: the guess or else the sign, then away from that in growing steps, then by halves.
    pub fn next_target(&self) -> i16 {
        let Proved { low, high, .. } = self.proved;
        let guess = self.guess.unwrap_or(0);
        let outward = |near: i16, far: i16, origin: i16| (near + 1 + (near - origin) / 4).min((near + far + 1) / 2);
        match self.question {
            GoalKind::Target(target) => target,
            _ if self.guess.is_none() && low <= 0 && high >= 0 => i16::from(high > 0),
            _ if low >= guess => outward(low, high, guess),
            _ if high < guess => 1 - outward(-high, -low, -guess),
            _ => guess,
        }
    }
}

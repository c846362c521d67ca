//! From the evaluations before and after a move to its mark.

use serde::{Deserialize, Serialize};

use crate::catalogue::GameInfo;
use crate::game::Side;
use crate::game::chance::Scale;
use crate::game::messages::{Lang, Say, Text};
use crate::game::score::Score;

/// The least loss of expected score for each mark. From an equal position: about half a pawn, one and two.
const THRESHOLDS: [(f64, Mark); 3] = [(0.25, Mark::Blunder), (0.14, Mark::Mistake), (0.07, Mark::Inaccuracy)];
/// The expected score below which a game counts as lost: about two pawns down.
const LOST: f64 = 0.25;
/// To miss a mate in this many moves is a lapse even in a position that stays won.
const SHORT_MATE: i32 = 2;

/// How a position stands, for the side that moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum Assessment {
    Centipawns(i32),
    /// The side that wins by force, and in how many moves.
    Mate(Side, i32),
    /// With its winner.
    Over(Option<Side>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Assessment {
    pub fn of(score: Score, mover: Side) -> Assessment {
        match score {
            Score::Centipawns(centipawns) => Assessment::Centipawns(mover.pick(centipawns, -centipawns)),
            Score::Mate(moves) => Assessment::Mate(if moves > 0 { mover } else { !mover }, moves.abs()),
        }
    }

    /// From 0 for a sure loss to 1 for a sure win.
    pub fn expected_score(self, side: Side) -> f64 {
        let white = match self {
            Assessment::Centipawns(centipawns) => Scale::ANNOTATION.chance(f64::from(centipawns)),
            Assessment::Mate(winner, _) | Assessment::Over(Some(winner)) => winner.pick(1.0, 0.0),
            Assessment::Over(None) => 0.5,
        };
        side.pick(white, 1.0 - white)
    }

    /// This evaluation, corrected by that of the position after the move played, which looks a ply further.
    #[must_use]
    pub fn with_hindsight(self, after: Assessment, mover: Side, was_best: bool) -> Assessment {
        let backed_up = match after {
            Assessment::Mate(winner, moves) => Assessment::Mate(winner, moves + i32::from(winner == mover)),
            Assessment::Over(Some(winner)) => Assessment::Mate(winner, 1),
            Assessment::Over(None) => Assessment::Centipawns(0),
            Assessment::Centipawns(_) => after,
        };
        let is_proved = matches!(self, Assessment::Mate(..));
        let is_gain = backed_up.expected_score(mover) > self.expected_score(mover);
        if !is_proved && (was_best || is_gain) { backed_up } else { self }
    }

    pub(super) fn is_lost_for(self, side: Side) -> bool {
        self.expected_score(side) < LOST
    }

    /// As `[%eval]` has it, for the white pieces: `-1.25` or `#3`.
    pub(super) fn figure(self, game: &GameInfo) -> Option<String> {
        match self {
            Assessment::Centipawns(centipawns) => {
                Some(format!("{:.2}", f64::from(game.colour(Side::White).pick(centipawns, -centipawns)) / 100.0))
            }
            Assessment::Mate(winner, moves) => Some(format!("#{}", game.colour(winner).pick(moves, -moves))),
            Assessment::Over(_) => None,
        }
    }
}

impl Mark {
    pub const ALL: [Mark; 3] = [Mark::Inaccuracy, Mark::Mistake, Mark::Blunder];

    pub fn of(before: Assessment, after: Assessment, mover: Side) -> Option<Mark> {
        let loss = before.expected_score(mover) - after.expected_score(mover);
        let misses_mate = matches!(before, Assessment::Mate(side, ..=SHORT_MATE) if side == mover)
            && matches!(after, Assessment::Centipawns(_));
        let by_loss = THRESHOLDS.iter().find(|(least, _)| loss >= *least).map(|&(_, mark)| mark);
        by_loss.or(misses_mate.then_some(Mark::Inaccuracy))
    }

    pub(super) fn glyph(self) -> u8 {
        match self {
            Mark::Inaccuracy => 6,
            Mark::Mistake => 2,
            Mark::Blunder => 4,
        }
    }

    pub fn symbol(self) -> &'static str {
        match self {
            Mark::Inaccuracy => "?!",
            Mark::Mistake => "?",
            Mark::Blunder => "??",
        }
    }

    /// Its name in the page's style sheet.
    pub(super) fn class(self) -> String {
        self.say(Lang::English)
    }
}

impl Say for Mark {
    fn say(&self, lang: Lang) -> String {
        match self {
            Mark::Inaccuracy => Text::Inaccuracy.say(lang),
            Mark::Mistake => Text::Mistake.say(lang),
            Mark::Blunder => Text::Blunder.say(lang),
        }
    }
}

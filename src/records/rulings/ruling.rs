//! A result with its reason, and the words for it.

use super::Dead;
use crate::game::messages::{Lang, Say, Text};
use crate::game::{Ending, Outcome, Side};

/// What a player did that loses the game, if the opponent could still win it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Offence {
    FlagFell,
    SecondIllegalMove,
    Resigned,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Checkmate,
    Stalemate,
    Dead(Dead),
    Fivefold,
    SeventyFiveMoves,
    Threefold,
    FiftyMoves,
    /// By this side.
    PerpetualCheck(Side),
    /// An ending of a variant's or a board game's own.
    Variant(Ending),
    Agreement,
    /// By this side.
    Forfeit(Side, Offence),
    ForfeitAgainstLoneKing(Side, Offence),
    ForfeitWithoutWinner(Side, Offence),
    /// It is not known whether the opponent could still win.
    ForfeitUndecided(Side, Offence),
}

impl Reason {
    /// Its name in JSON.
    pub fn code(self) -> &'static str {
        match self {
            Reason::Checkmate => "checkmate",
            Reason::Stalemate => "stalemate",
            Reason::Dead(_) => "dead-position",
            Reason::Fivefold => "fivefold",
            Reason::SeventyFiveMoves => "seventy-five-moves",
            Reason::Threefold => "threefold",
            Reason::FiftyMoves => "fifty-moves",
            Reason::PerpetualCheck(_) => "perpetual-check",
            Reason::Variant(_) => "variant",
            Reason::Agreement => "agreement",
            Reason::Forfeit(..) => "forfeit",
            Reason::ForfeitAgainstLoneKing(..) => "lone-king",
            Reason::ForfeitWithoutWinner(..) => "cannot-win",
            Reason::ForfeitUndecided(..) => "undecided",
        }
    }
}

/// A result and its reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ruling {
    /// `None` is a draw.
    pub winner: Option<Side>,
    pub reason: Reason,
}

impl Ruling {
    pub fn draw(reason: Reason) -> Ruling {
        Ruling { winner: None, reason }
    }

    /// The ruling that a game's own rules give.
    pub fn of_outcome(Outcome { winner, ending, .. }: Outcome) -> Ruling {
        let reason = match ending {
            Ending::Checkmate => Reason::Checkmate,
            Ending::Stalemate if winner.is_none() => Reason::Stalemate,
            ending => Reason::Variant(ending),
        };
        Ruling { winner, reason }
    }
}

impl Say for Ending {
    fn say(&self, lang: Lang) -> String {
        match self {
            Ending::Checkmate => Text::Checkmate.say(lang),
            Ending::Stalemate => Text::Stalemate.say(lang),
            Ending::InsufficientMaterial => Text::DeadMaterial.say(lang),
            Ending::Repetition => Text::Repetition.say(lang),
            Ending::NoProgress => Text::NoProgress.say(lang),
            Ending::Rule(name) => lang.translate(name).to_owned(),
        }
    }
}

impl Say for Reason {
    fn say(&self, lang: Lang) -> String {
        let forfeit = |side: Side, offence| match offence {
            Offence::FlagFell => lang.phrase(Text::FlagFell, &[&side]),
            Offence::Resigned => lang.phrase(Text::Resigned, &[&side]),
            Offence::SecondIllegalMove => lang.phrase(Text::SecondIllegalMove, &[&side]),
        };
        match *self {
            Reason::Checkmate => Text::Checkmate.say(lang),
            Reason::Stalemate => Text::Stalemate.say(lang),
            Reason::Dead(Dead::Material) => Text::DeadMaterial.say(lang),
            Reason::Dead(Dead::Wall) => Text::DeadWall.say(lang),
            Reason::Dead(Dead::TwoKnights) => Text::DeadKnights.say(lang),
            Reason::Fivefold => Text::Fivefold.say(lang),
            Reason::SeventyFiveMoves => Text::SeventyFiveMoves.say(lang),
            Reason::Threefold => Text::Threefold.say(lang),
            Reason::FiftyMoves => Text::FiftyMoves.say(lang),
            Reason::PerpetualCheck(side) => lang.phrase(Text::PerpetualCheck, &[&side]),
            Reason::Variant(ending) => ending.say(lang),
            Reason::Agreement => Text::Agreement.say(lang),
            Reason::Forfeit(side, offence) => forfeit(side, offence),
            Reason::ForfeitAgainstLoneKing(side, offence) => {
                lang.phrase(Text::ButLoneKing, &[&forfeit(side, offence), &!side])
            }
            Reason::ForfeitUndecided(side, offence) => {
                lang.phrase(Text::ButUndecided, &[&forfeit(side, offence), &!side])
            }
            Reason::ForfeitWithoutWinner(side, offence) => {
                lang.phrase(Text::ButCannotWin, &[&forfeit(side, offence), &!side])
            }
        }
    }
}

impl Say for Ruling {
    fn say(&self, lang: Lang) -> String {
        match self.winner {
            Some(winner) => lang.phrase(Text::Wins, &[&winner, &self.reason]),
            None => lang.phrase(Text::Drawn, &[&self.reason]),
        }
    }
}

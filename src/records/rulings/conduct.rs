//! Penalties and draw offers in a game that is being played.

use std::time::Duration;

use super::{Offence, Reason, Rules, Ruling, Touches};
use crate::chess::Square;
use crate::game::Side;
use crate::game::messages::{Lang, Say, Text};
use crate::records::position::AnyPosition;

/// What the opponent's clock gains from an illegal move, at school and in a standard game.
pub const EXTRA_TIME: Duration = Duration::from_secs(120);
/// The same in rapid and blitz (FIDE A.3 and B.3).
pub const RAPID_EXTRA_TIME: Duration = Duration::from_secs(60);
/// A game is rapid or blitz if a player has less than this for 60 moves.
const STANDARD_TIME: Duration = Duration::from_secs(3_600);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Penalty {
    /// The move is taken back, and the opponent gets more time. The touched piece must still be moved.
    TakenBack {
        offender: Side,
        costs_point: bool,
        extra_time: Duration,
    },
    Point(Side),
    /// The adjusted piece counts as touched.
    Touched,
    GameOver(Ruling),
}

/// The offences of both players so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Conduct {
    pub illegal_moves: [u32; 2],
    /// Only the school rules give them.
    pub penalty_points: [u32; 2],
    is_rapid: bool,
}

impl Conduct {
    /// For a game in which each player starts with `time`, and gains `increment` a move.
    pub fn on_clock(time: Duration, increment: Duration) -> Conduct {
        Conduct { is_rapid: time.saturating_add(increment.saturating_mul(60)) < STANDARD_TIME, ..Conduct::default() }
    }

    /// Records an illegal move by the player to move in `position`.
    pub fn illegal_move(&mut self, rules: Rules, position: &dyn AnyPosition) -> Penalty {
        let offender = position.turn();
        let costs_point = rules == Rules::School;
        self.illegal_moves[offender] += 1;
        self.penalty_points[offender] += u32::from(costs_point);
        if rules == Rules::Fide && self.illegal_moves[offender] >= 2 {
            return Penalty::GameOver(rules.forfeit(position, offender, Offence::SecondIllegalMove));
        }
        let extra_time = if rules == Rules::Fide && self.is_rapid { RAPID_EXTRA_TIME } else { EXTRA_TIME };
        Penalty::TakenBack { offender, costs_point, extra_time }
    }

    /// Records that `mover`, whose turn it is, has adjusted the man on `square`.
    pub fn adjust(
        &mut self,
        rules: Rules,
        mover: Side,
        square: Square,
        said_jadoube: bool,
        touches: &mut Touches,
    ) -> Option<Penalty> {
        if said_jadoube {
            return None;
        }
        touches.touch(square);
        if rules == Rules::Fide {
            return Some(Penalty::Touched);
        }
        self.penalty_points[mover] += 1;
        Some(Penalty::Point(mover))
    }
}

impl Say for Penalty {
    fn say(&self, lang: Lang) -> String {
        match *self {
            Penalty::TakenBack { offender, costs_point, extra_time } => {
                let text = if extra_time == RAPID_EXTRA_TIME { Text::TakenBackInRapid } else { Text::TakenBack };
                let taken_back = lang.phrase(text, &[&!offender]);
                if costs_point { format!("{}, {taken_back}", Penalty::Point(offender).say(lang)) } else { taken_back }
            }
            Penalty::Point(side) => lang.phrase(Text::PenaltyPoint, &[&side]),
            Penalty::Touched => Text::CountsAsTouch.say(lang),
            Penalty::GameOver(ruling) => ruling.say(lang),
        }
    }
}

/// The draw offers that stand, in any game. An offer cannot be withdrawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DrawOffers {
    /// For each side, whether its offer stands.
    stands: [bool; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OfferError {
    NoOffer,
    TooEarly,
}

impl DrawOffers {
    pub fn offer(&mut self, side: Side) {
        self.stands[side] = true;
    }

    pub fn stands_from(&self, side: Side) -> bool {
        self.stands[side]
    }

    /// `side` turns the other's offer down: in words, by touching a piece or by moving.
    pub fn decline(&mut self, side: Side) {
        self.stands[!side] = false;
    }

    /// `side` takes the other's offer after `plies` moves of the two together.
    pub fn accept(&self, rules: Rules, side: Side, plies: usize) -> Result<Ruling, OfferError> {
        if !self.stands[!side] {
            Err(OfferError::NoOffer)
        } else if rules == Rules::Fide && plies < 2 {
            Err(OfferError::TooEarly)
        } else {
            Ok(Ruling::draw(Reason::Agreement))
        }
    }
}

impl Say for OfferError {
    fn say(&self, lang: Lang) -> String {
        match self {
            OfferError::NoOffer => Text::NoOffer.say(lang),
            OfferError::TooEarly => Text::OfferTooEarly.say(lang),
        }
    }
}

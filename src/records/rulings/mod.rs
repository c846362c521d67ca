//! What an arbiter decides, under FIDE's Laws or the rules of a school primer.
//!
//! ```
//! use zeka::game::messages::{Lang, Say};
//! use zeka::chess::Chess;
//! use zeka::game::{Game, Side};
//! use zeka::records::rulings::Rules;
//!
//! let rook_against_bishop = Chess::from_fen("4k3/4b3/8/8/8/8/8/R3K3 w - -")?;
//! assert_eq!(Rules::Fide.flag_fall(&rook_against_bishop, Side::White).winner, None);
//! let ruling = Rules::School.flag_fall(&rook_against_bishop, Side::White);
//! assert_eq!(ruling.say(Lang::English), "Black wins: White's flag fell");
//! # Ok::<(), zeka::game::FenError>(())
//! ```

mod claim;
mod conduct;
mod dead;
mod helpmate;
mod history;
mod ruling;
mod touch;

pub use claim::Claim;
pub use conduct::{Conduct, DrawOffers, EXTRA_TIME, OfferError, Penalty, RAPID_EXTRA_TIME};
pub use dead::Dead;
pub use history::PositionHistory;
pub use ruling::{Offence, Reason, Ruling};
pub use touch::{Obligation, Touches};

use self::helpmate::Chance;
use super::position::AnyPosition;
use crate::chess::Role;
use crate::game::Side;

const SEVENTY_FIVE_MOVES: u32 = 150;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rules {
    #[default]
    Fide,
    /// The primer's, and FIDE's where it is silent.
    School,
}

impl Rules {
    /// How the game has ended, with no need for a claim. `history` ends with `position`.
    pub fn ending(self, position: &dyn AnyPosition, history: &PositionHistory) -> Option<Ruling> {
        if position.count_moves() == 0 {
            return Some(Ruling::of_outcome(position.result()));
        }
        self.automatic_draw(position, history).map(Ruling::draw)
    }

    /// Like [`Rules::ending`], for a position that is known to have a legal move.
    pub fn automatic_draw(self, position: &dyn AnyPosition, history: &PositionHistory) -> Option<Reason> {
        if let Some(dead) = dead::recognise(position, self) {
            Some(Reason::Dead(dead))
        } else if history.occurrences() >= 5 {
            Some(Reason::Fivefold)
        } else if position.quiet_plies() >= SEVENTY_FIVE_MOVES {
            Some(Reason::SeventyFiveMoves)
        } else if self == Rules::School {
            history.perpetual_checker().map(Reason::PerpetualCheck)
        } else {
            None
        }
    }

    /// The result when the flag of `side` falls. A game that the board has already ended keeps its result.
    pub fn flag_fall(self, position: &dyn AnyPosition, side: Side) -> Ruling {
        let ending = self.ending(position, &PositionHistory::new(position));
        ending.unwrap_or_else(|| self.forfeit(position, side, Offence::FlagFell))
    }

    /// The result when `side` resigns a game that the board has not ended (FIDE 5.1.2).
    pub fn resignation(self, position: &dyn AnyPosition, side: Side) -> Ruling {
        if position.is_standard() {
            self.forfeit(position, side, Offence::Resigned)
        } else {
            Ruling { winner: Some(!side), reason: Reason::Forfeit(side, Offence::Resigned) }
        }
    }

    fn forfeit(self, position: &dyn AnyPosition, side: Side, offence: Offence) -> Ruling {
        let has_lone_king = position.board().side(!side) == position.board().pieces(!side, Role::King);
        if position.is_standard() && has_lone_king {
            Ruling::draw(Reason::ForfeitAgainstLoneKing(side, offence))
        } else if position.is_standard() && self == Rules::School && offence != Offence::Resigned {
            Ruling { winner: Some(!side), reason: Reason::Forfeit(side, offence) }
        } else {
            match helpmate::search(position, !side) {
                Chance::Some => Ruling { winner: Some(!side), reason: Reason::Forfeit(side, offence) },
                Chance::Undecided => Ruling { winner: Some(!side), reason: Reason::ForfeitUndecided(side, offence) },
                Chance::None => Ruling::draw(Reason::ForfeitWithoutWinner(side, offence)),
            }
        }
    }
}

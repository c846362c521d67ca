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

mod conduct;
mod dead;
mod history;
mod touch;

pub use conduct::{Conduct, DrawOffers, EXTRA_TIME, OfferError, Penalty};
pub use dead::Dead;
pub use history::History;
pub use touch::{Obligation, Touches};

use crate::chess::{Move, Position, Role, Variant};
use crate::game::messages::{Lang, Say, Text};
use crate::game::{Ending, Game, Outcome, Side};

const FIFTY_MOVES: u32 = 100;
const SEVENTY_FIVE_MOVES: u32 = 150;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rules {
    #[default]
    Fide,
    /// The primer's, and FIDE's where it is silent.
    School,
}

/// What a player did that loses the game, if the opponent could still win it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Offence {
    FlagFell,
    SecondIllegalMove,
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

impl Rules {
    /// How the game has ended, with no need for a claim. `history` ends with `position`.
    pub fn ending<V: Variant>(self, position: &Position<V>, history: &History) -> Option<Ruling> {
        if position.count_moves() == 0 {
            return Some(Ruling::of_outcome(position.result()));
        }
        self.automatic_draw(position, history).map(Ruling::draw)
    }

    /// Like [`Rules::ending`], for a position that is known to have a legal move.
    pub fn automatic_draw<V: Variant>(self, position: &Position<V>, history: &History) -> Option<Reason> {
        if let Some(dead) = dead::recognise(position, self) {
            Some(Reason::Dead(dead))
        } else if history.occurrences() >= 5 {
            Some(Reason::Fivefold)
        } else if quiet_plies(position) >= SEVENTY_FIVE_MOVES {
            Some(Reason::SeventyFiveMoves)
        } else {
            history.perpetual_checker().filter(|_| self == Rules::School).map(Reason::PerpetualCheck)
        }
    }

    /// The result when the flag of `side` falls. A game that the board has already ended keeps its result.
    pub fn flag_fall<V: Variant>(self, position: &Position<V>, side: Side) -> Ruling {
        let ending = self.ending(position, &History::new(position));
        ending.unwrap_or_else(|| self.forfeit(position, side, Offence::FlagFell))
    }

    fn forfeit<V: Variant>(self, position: &Position<V>, side: Side, offence: Offence) -> Ruling {
        let has_lone_king = position.board().side(!side) == position.board().pieces(!side, Role::King);
        if V::IS_STANDARD && has_lone_king {
            Ruling::draw(Reason::ForfeitAgainstLoneKing(side, offence))
        } else if (V::IS_STANDARD && self == Rules::School) || dead::may_win(position, !side) {
            Ruling { winner: Some(!side), reason: Reason::Forfeit(side, offence) }
        } else {
            Ruling::draw(Reason::ForfeitWithoutWinner(side, offence))
        }
    }
}

/// With drops no move is progress for good, so there nothing is counted.
fn quiet_plies<V: Variant>(position: &Position<V>) -> u32 {
    if V::DROPS { 0 } else { position.halfmove_clock() }
}

/// A draw that the player to move may claim, under either rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim {
    pub reason: Reason,
    /// The move that must be announced with it, unless the position on the board is enough.
    pub with: Option<Move>,
}

impl Claim {
    /// The claim that the player to move has, if any. `history` ends with `position`.
    pub fn find<V: Variant>(position: &Position<V>, history: &History) -> Option<Claim> {
        let claims = [Claim::threefold(position, history), Claim::fifty_moves(position)];
        claims.into_iter().flatten().min_by_key(|claim| claim.with.is_some())
    }

    pub fn threefold<V: Variant>(position: &Position<V>, history: &History) -> Option<Claim> {
        let claim = Claim { reason: Reason::Threefold, with: None };
        if history.occurrences() >= 3 {
            return Some(claim);
        }
        history.has_repeated().then(|| claim.announce(position, |next| claim.holds_after(next, history)))?
    }

    pub fn fifty_moves<V: Variant>(position: &Position<V>) -> Option<Claim> {
        let claim = Claim { reason: Reason::FiftyMoves, with: None };
        if has_fifty_moves(position) {
            return Some(claim);
        }
        (quiet_plies(position) == FIFTY_MOVES - 1).then(|| claim.announce(position, has_fifty_moves))?
    }

    /// Whether a move that leads from the end of `history` to `next` would serve for this claim.
    pub fn holds_after<V: Variant>(self, next: &Position<V>, history: &History) -> bool {
        if self.reason == Reason::Threefold { history.occurrences_if_next(next) >= 3 } else { has_fifty_moves(next) }
    }

    fn announce<V: Variant>(self, position: &Position<V>, serves: impl Fn(&Position<V>) -> bool) -> Option<Claim> {
        let mv = position.legal_moves().into_iter().find(|&mv| serves(&position.after(mv)));
        mv.map(|mv| Claim { with: Some(mv), ..self })
    }
}

/// A mate on the hundredth ply is a mate.
fn has_fifty_moves<V: Variant>(position: &Position<V>) -> bool {
    quiet_plies(position) >= FIFTY_MOVES && position.count_moves() > 0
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
        let forfeit = |side: Side, offence| {
            lang.phrase(if offence == Offence::FlagFell { Text::FlagFell } else { Text::SecondIllegalMove }, &[&side])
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

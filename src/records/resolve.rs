//! From a move as someone wrote it to a legal move, or to why it is none and what was probably meant.
//!
//! ```
//! use zeka::game::messages::{Lang, Say};
//! use zeka::chess::Chess;
//! use zeka::game::Game;
//! use zeka::records::{notation::Notation, resolve::resolve};
//!
//! let start = Chess::start();
//! assert_eq!(resolve(&start, "Af3", Notation::Turkish), Ok(start.parse_move("g1f3").ok()));
//! let refusal = resolve(&start, "Bc4", Notation::English).unwrap_err();
//! assert_eq!(refusal.say(Lang::English), "the pawn on e2 is in the way; probably meant: c4");
//! ```

use super::notation::{Notation, WrittenMove, with_capital};
use super::suggest::{probably_meant, with_suggestions};
use crate::chess::explain::{Attempt, Illegal};
use crate::chess::san::San;
use crate::chess::{Bitboard, Move, Role, Square};
use crate::game::Side;
use crate::game::messages::{Lang, Say, Text};
use crate::records::position::AnyPosition;

/// Why text is not one legal move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BadMove {
    NotAMove,
    /// It is a move only in the other notation than this one.
    ForeignLetter(Notation),
    /// With a capital it would be a legal move.
    SmallLetter,
    NoSuchMan(Side, Role),
    /// There is one, but not on the file, rank or square named.
    NoSuchManThere(Side, Role),
    NoneReaches(Role, Square),
    Ambiguous(Role, Square),
    NullInCheck,
    Illegal(Illegal),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    pub cause: BadMove,
    /// The legal moves most like the text, in its notation, the likeliest first.
    pub meant: Vec<String>,
}

impl BadMove {
    /// Whether a move was named and breaks a rule, as against a slip of the pen.
    pub fn is_illegal_move(self) -> bool {
        !matches!(
            self,
            BadMove::NotAMove
                | BadMove::ForeignLetter(_)
                | BadMove::SmallLetter
                | BadMove::Ambiguous(..)
                | BadMove::Illegal(Illegal::GameOver)
        )
    }
}

impl Say for BadMove {
    fn say(&self, lang: Lang) -> String {
        match self {
            BadMove::NotAMove => Text::NotAMove.say(lang),
            BadMove::ForeignLetter(notation) => lang.phrase(Text::ForeignLetter, &[&notation.other(), notation]),
            BadMove::SmallLetter => Text::SmallLetter.say(lang),
            BadMove::NoSuchMan(side, role) => lang.phrase(Text::NoSuchMan, &[side, role]),
            BadMove::NoSuchManThere(side, role) => lang.phrase(Text::NoSuchManThere, &[side, role]),
            BadMove::NoneReaches(role, to) => lang.phrase(Text::NoneReaches, &[role, to]),
            BadMove::Ambiguous(role, to) => lang.phrase(Text::Ambiguous, &[role, to]),
            BadMove::NullInCheck => Text::NullInCheck.say(lang),
            BadMove::Illegal(illegal) => illegal.say(lang),
        }
    }
}

impl Say for Refusal {
    fn say(&self, lang: Lang) -> String {
        with_suggestions(self.cause.say(lang), &self.meant, lang)
    }
}

/// The one legal move that `text` names; `None` for a null move, which only a record may hold.
pub fn resolve(position: &dyn AnyPosition, text: &str, notation: Notation) -> Result<Option<Move>, Refusal> {
    find(position, text, notation).map_err(|cause| Refusal { cause, meant: probably_meant(position, text, notation) })
}

/// Like [`resolve`], without the cost of suggestions.
pub fn find(position: &dyn AnyPosition, text: &str, notation: Notation) -> Result<Option<Move>, BadMove> {
    let found = match notation.parse(text) {
        Some(written) => find_written(position, written),
        None if notation.other().parse(text).is_some() => Err(BadMove::ForeignLetter(notation)),
        None => Err(BadMove::NotAMove),
    };
    found.map_err(|why| match why {
        _ if find_with_capital(position, text, notation).is_some() => BadMove::SmallLetter,
        _ if position.count_moves() == 0 && why != BadMove::NotAMove => BadMove::Illegal(Illegal::GameOver),
        why => why,
    })
}

/// The piece's move that `text` would be if its first letter were a capital.
pub(super) fn find_with_capital(position: &dyn AnyPosition, text: &str, notation: Notation) -> Option<Move> {
    let written = notation.parse(&with_capital(text)?)?;
    find_written(position, written).ok()?.filter(|&mv| position.mover(mv).role() != Role::Pawn)
}

fn find_written(position: &dyn AnyPosition, written: WrittenMove) -> Result<Option<Move>, BadMove> {
    let attempt = match written {
        WrittenMove::Null if position.is_check() || position.count_moves() == 0 => return Err(BadMove::NullInCheck),
        WrittenMove::Null => return Ok(None),
        WrittenMove::Squares { from, to, promotion } => between_squares(position, from, to, promotion),
        WrittenMove::San(San::Castle(wing)) => Attempt::Castle(wing),
        WrittenMove::San(San::Drop { role, to }) => Attempt::Drop { role, to },
        WrittenMove::San(san @ San::Step { role, origin, to, promotion }) => match position.candidates(san)[..] {
            [mv] => return Ok(Some(mv)),
            [] => likeliest_attempt(position, role, origin, to, promotion)?,
            _ => return Err(BadMove::Ambiguous(role, to)),
        },
    };
    position.try_move(attempt).map(Some).map_err(BadMove::Illegal)
}

/// A king's two squares may spell castling.
fn between_squares(position: &dyn AnyPosition, from: Square, to: Square, promotion: Option<Role>) -> Attempt {
    let may_castle = promotion.is_none() && position.board().role(Role::King).has(from);
    if may_castle && let Some(attempt) = position.read_attempt(&format!("{from}{to}")) {
        return attempt;
    }
    Attempt::Step { from, to, promotion }
}

/// Of the men that the text allows, the move of the one that comes nearest to making it.
fn likeliest_attempt(
    position: &dyn AnyPosition,
    role: Role,
    origin: Bitboard,
    to: Square,
    promotion: Option<Role>,
) -> Result<Attempt, BadMove> {
    let side = position.turn();
    let men = position.board().pieces(side, role);
    let allowed = men & origin;
    if !origin.has_several()
        && let Some(from) = allowed.first()
    {
        return Ok(between_squares(position, from, to, promotion));
    }
    let remoteness = |attempt: &Attempt| match position.try_move(*attempt) {
        Err(Illegal::WrongPattern { .. }) => 2,
        Err(Illegal::Blocked(_)) => 1,
        _ => 0,
    };
    match allowed.into_iter().map(|from| Attempt::Step { from, to, promotion }).min_by_key(remoteness) {
        None if men.is_empty() => Err(BadMove::NoSuchMan(side, role)),
        None if role != Role::Pawn => Err(BadMove::NoSuchManThere(side, role)),
        Some(attempt) if remoteness(&attempt) < 2 || !allowed.has_several() => Ok(attempt),
        _ => Err(BadMove::NoneReaches(role, to)),
    }
}

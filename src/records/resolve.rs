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

use super::notation::{Notation, Written};
use crate::chess::explain::{Attempt, Illegal};
use crate::chess::san::San;
use crate::chess::{Bitboard, Castle, Move, Position, Role, Square, Variant};
use crate::game::messages::{Lang, Say, Text};
use crate::game::{Game, Side};

/// Why text is not one legal move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Why {
    NotAMove,
    /// It is a move only in the other notation than this one.
    ForeignLetter(Notation),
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
    pub why: Why,
    /// The legal moves most like the text, in its notation, the likeliest first.
    pub meant: Vec<String>,
}

impl Why {
    /// Whether a move was named and breaks a rule, as against a slip of the pen.
    pub fn is_illegal_move(self) -> bool {
        !matches!(self, Why::NotAMove | Why::ForeignLetter(_) | Why::Ambiguous(..) | Why::Illegal(Illegal::GameOver))
    }
}

impl Say for Why {
    fn say(&self, lang: Lang) -> String {
        match self {
            Why::NotAMove => Text::NotAMove.say(lang),
            Why::ForeignLetter(notation) => lang.phrase(Text::ForeignLetter, &[&notation.other(), notation]),
            Why::NoSuchMan(side, role) => lang.phrase(Text::NoSuchMan, &[side, role]),
            Why::NoSuchManThere(side, role) => lang.phrase(Text::NoSuchManThere, &[side, role]),
            Why::NoneReaches(role, to) => lang.phrase(Text::NoneReaches, &[role, to]),
            Why::Ambiguous(role, to) => lang.phrase(Text::Ambiguous, &[role, to]),
            Why::NullInCheck => Text::NullInCheck.say(lang),
            Why::Illegal(illegal) => illegal.say(lang),
        }
    }
}

impl Say for Refusal {
    fn say(&self, lang: Lang) -> String {
        with_suggestions(self.why.say(lang), &self.meant, lang)
    }
}

/// How many of the moves that may have been meant a message names.
pub const SUGGESTIONS: usize = 4;

/// `reason`, and the first few of the moves that were probably meant.
pub fn with_suggestions(reason: String, meant: &[String], lang: Lang) -> String {
    let list = match &meant[..meant.len().min(SUGGESTIONS)] {
        [] => return reason,
        [only] => only.clone(),
        [first @ .., last] => lang.fill(Text::Or, &[&first.join(", "), last]),
    };
    lang.fill(Text::ProbablyMeant, &[&reason, &list])
}

/// The one legal move that `text` names; `None` for a null move, which only a record may hold.
pub fn resolve<V: Variant>(position: &Position<V>, text: &str, notation: Notation) -> Result<Option<Move>, Refusal> {
    find(position, text, notation).map_err(|why| Refusal { why, meant: probably_meant(position, text, notation) })
}

/// Like [`resolve`], without the cost of suggestions.
pub fn find<V: Variant>(position: &Position<V>, text: &str, notation: Notation) -> Result<Option<Move>, Why> {
    let found = match notation.parse(text) {
        Some(written) => find_written(position, written),
        None if notation.other().parse(text).is_some() => Err(Why::ForeignLetter(notation)),
        None => return Err(Why::NotAMove),
    };
    found.map_err(|why| if position.count_moves() == 0 { Why::Illegal(Illegal::GameOver) } else { why })
}

fn find_written<V: Variant>(position: &Position<V>, written: Written) -> Result<Option<Move>, Why> {
    let attempt = match written {
        Written::Null if position.is_check() || position.count_moves() == 0 => return Err(Why::NullInCheck),
        Written::Null => return Ok(None),
        Written::Squares { from, to, promotion } => between_squares(position, from, to, promotion),
        Written::San(San::Castle(wing)) => Attempt::Castle(wing),
        Written::San(San::Drop { role, to }) => Attempt::Drop { role, to },
        Written::San(san @ San::Step { role, origin, to, promotion }) => match position.candidates(san)[..] {
            [mv] => return Ok(Some(mv)),
            [] => likeliest_attempt(position, role, origin, to, promotion)?,
            _ => return Err(Why::Ambiguous(role, to)),
        },
    };
    position.try_move(attempt).map(Some).map_err(Why::Illegal)
}

/// A king's two squares may spell castling.
fn between_squares<V: Variant>(position: &Position<V>, from: Square, to: Square, promotion: Option<Role>) -> Attempt {
    let may_castle = promotion.is_none() && position.board().role(Role::King).has(from);
    let castling = may_castle.then(|| position.read_attempt(&format!("{from}{to}"))).flatten();
    castling.unwrap_or(Attempt::Step { from, to, promotion })
}

/// Of the men that the text allows, the move of the one that comes nearest to making it.
fn likeliest_attempt<V: Variant>(
    position: &Position<V>,
    role: Role,
    origin: Bitboard,
    to: Square,
    promotion: Option<Role>,
) -> Result<Attempt, Why> {
    let side = position.turn();
    let men = position.board().pieces(side, role);
    if let Some(from) = (men & origin).first().filter(|_| !origin.has_several()) {
        return Ok(between_squares(position, from, to, promotion));
    }
    let remoteness = |attempt: &Attempt| match position.try_move(*attempt) {
        Err(Illegal::WrongPattern { .. }) => 2,
        Err(Illegal::Blocked(_)) => 1,
        _ => 0,
    };
    match (men & origin).into_iter().map(|from| Attempt::Step { from, to, promotion }).min_by_key(remoteness) {
        None if men.is_empty() => Err(Why::NoSuchMan(side, role)),
        None if role != Role::Pawn => Err(Why::NoSuchManThere(side, role)),
        Some(attempt) if remoteness(&attempt) < 2 || !(men & origin).has_several() => Ok(attempt),
        _ => Err(Why::NoneReaches(role, to)),
    }
}

/// The legal moves that are at most one slip away from `text`, the nearest first.
pub fn probably_meant<V: Variant>(position: &Position<V>, text: &str, notation: Notation) -> Vec<String> {
    let readings = [notation.parse(text), notation.other().parse(text)];
    let typed = skeleton(text);
    let mut near: Vec<(u32, String)> = Vec::new();
    for &mv in &position.legal_moves() {
        let spelled = notation.write(position, mv);
        let slips = |reading: Option<Written>| slips(position, mv, reading?);
        let by_letters = match strsim::osa_distance(&typed, &skeleton(&spelled)) {
            0 => Some(1),
            1 if readings == [None, None] => Some(SLIP_LIMIT),
            _ => None,
        };
        let foreign = slips(readings[1]).filter(|&slips| slips == 0).map(|_| 1);
        let distance = [slips(readings[0]), foreign, by_letters].into_iter().flatten().min();
        near.extend(distance.filter(|&distance| distance <= SLIP_LIMIT).map(|distance| (distance, spelled)));
    }
    near.sort();
    // Where some moves fit the text exactly, it was one of them.
    let is_ambiguous = near.first().is_some_and(|(distance, _)| *distance == 0);
    near.into_iter().filter(|(distance, _)| !is_ambiguous || *distance == 0).map(|(_, spelled)| spelled).collect()
}

/// A move's letters and digits, in one case.
fn skeleton(text: &str) -> String {
    let plain = text.chars().filter(|c| c.is_alphanumeric() && *c != 'x').take(12);
    plain.flat_map(char::to_lowercase).map(|c| if c == 'o' { '0' } else { c }).collect()
}

/// Any one slip costs at most this, and any two cost more.
const SLIP_LIMIT: u32 = 5;

/// What it costs to take `written` for `mv`: 3 for a wrong man, wing or promotion, and more for a wrong square.
fn slips<V: Variant>(position: &Position<V>, mv: Move, written: Written) -> Option<u32> {
    let (mover, target) = (position.mover(mv).role(), if mv.is_castle() { Castle::of(mv).king_to } else { mv.to() });
    let (role, origin, to, promotion) = match written {
        Written::Null => return None,
        Written::San(San::Castle(wing)) => {
            return mv.is_castle().then(|| 3 * u32::from(Castle::of(mv).wing() != wing));
        }
        Written::San(San::Drop { role, to }) => (role, Bitboard::EMPTY, to, None),
        Written::San(San::Step { role, origin, to, promotion }) => (role, origin, to, promotion),
        Written::Squares { from, to, promotion } => (mover, from.bit(), to, promotion),
    };
    let (files, ranks) = (to.file().abs_diff(target.file()), to.rank().abs_diff(target.rank()));
    // From Black's side of the board it is easy to count ranks or files from the wrong edge.
    let is_mirrored = (files == 0 && to.rank() + target.rank() == 7) || (ranks == 0 && to.file() + target.file() == 7);
    let target_slip = match files + ranks {
        0 => 0,
        _ if is_mirrored => 4,
        1 => 5,
        _ => return None,
    };
    // A pawn's plain step names no origin: its file goes with its target.
    let is_plain_step = role == Role::Pawn && origin == Bitboard::file(to.file());
    let fits_origin = match mv.dropped() {
        Some(_) => origin.is_empty(),
        None => origin.has(mv.from()) || (is_plain_step && (mover != role || mv.from().file() == target.file())),
    };
    let is_other_man = role != mover || !fits_origin || mv.is_castle();
    Some(target_slip + 3 * u32::from(is_other_man) + 3 * u32::from(promotion != mv.promotion()))
}

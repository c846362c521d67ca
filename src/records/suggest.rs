//! The legal moves that a refused text may have meant.

use super::notation::{Notation, WrittenMove};
use super::position::AnyPosition;
use super::resolve::find_with_capital;
use crate::chess::san::San;
use crate::chess::{Bitboard, Castle, Move, Role};
use crate::game::messages::{Lang, Text};

// What it costs to take a text for a move, for each kind of slip.
/// The other language's letter, a wrong letter case or a stray sign.
const MISSPELLED: u32 = 1;
/// A wrong man, wing or promotion.
const WRONG_CHOICE: u32 = 3;
const MIRRORED_SQUARE: u32 = 4;
const NEIGHBOURING_SQUARE: u32 = 5;
/// Any one slip costs at most this, and any two cost more.
const SLIP_LIMIT: u32 = 5;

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

/// The legal moves that are at most one slip away from `text`, the nearest first.
pub fn probably_meant(position: &dyn AnyPosition, text: &str, notation: Notation) -> Vec<String> {
    if let Some(mv) = find_with_capital(position, text, notation).filter(|_| Notation::hinted_by(text).is_some()) {
        return vec![notation.write(position, mv)];
    }
    let own_reading = notation.parse(text);
    let foreign_reading = notation.other().parse(text);
    let is_unreadable = own_reading.is_none() && foreign_reading.is_none();
    let typed = skeleton(text);
    let mut near: Vec<(u32, String)> = Vec::new();
    for &mv in &position.legal_moves() {
        let spelled = notation.write(position, mv);
        let by_meaning = own_reading.and_then(|written| slips(position, mv, written));
        let is_foreign = foreign_reading.and_then(|written| slips(position, mv, written)) == Some(0);
        let by_letters = match strsim::osa_distance(&typed, &skeleton(&spelled)) {
            _ if is_foreign => Some(MISSPELLED),
            0 => Some(MISSPELLED),
            1 if is_unreadable => Some(SLIP_LIMIT),
            _ => None,
        };
        if let Some(cost) = by_meaning.into_iter().chain(by_letters).min()
            && cost <= SLIP_LIMIT
        {
            near.push((cost, spelled));
        }
    }
    near.sort();
    // Where some moves fit the text exactly, it was one of them.
    if let Some((0, _)) = near.first() {
        near.retain(|&(cost, _)| cost == 0);
    }
    near.into_iter().map(|(_, spelled)| spelled).collect()
}

/// A move's letters and digits, in one case.
fn skeleton(text: &str) -> String {
    let plain = text.chars().filter(|c| c.is_alphanumeric() && *c != 'x').take(12);
    plain.flat_map(char::to_lowercase).map(|c| if c == 'o' { '0' } else { c }).collect()
}

/// What it costs to take `written` for `mv`; `None` if they are too far apart.
fn slips(position: &dyn AnyPosition, mv: Move, written: WrittenMove) -> Option<u32> {
    let mover = position.mover(mv).role();
    let target = if mv.is_castle() { Castle::of(mv).king_to } else { mv.to() };
    let (role, origin, to, promotion) = match written {
        WrittenMove::Null => return None,
        WrittenMove::San(San::Castle(wing)) => {
            return mv.is_castle().then(|| WRONG_CHOICE * u32::from(Castle::of(mv).wing() != wing));
        }
        WrittenMove::San(San::Drop { role, to }) => (role, Bitboard::EMPTY, to, None),
        WrittenMove::San(San::Step { role, origin, to, promotion }) => (role, origin, to, promotion),
        WrittenMove::Squares { from, to, promotion } => (mover, from.bit(), to, promotion),
    };
    let files = to.file().abs_diff(target.file());
    let ranks = to.rank().abs_diff(target.rank());
    // From Black's side of the board it is easy to count ranks or files from the wrong edge.
    let is_mirrored = (files == 0 && to.rank() + target.rank() == 7) || (ranks == 0 && to.file() + target.file() == 7);
    let target_slip = match files + ranks {
        0 => 0,
        _ if is_mirrored => MIRRORED_SQUARE,
        1 => NEIGHBOURING_SQUARE,
        _ => return None,
    };
    // A pawn's plain step names no origin: its file goes with its target.
    let is_plain_step = role == Role::Pawn && origin == Bitboard::file(to.file());
    let fits_origin = match mv.dropped() {
        Some(_) => origin.is_empty(),
        None => origin.has(mv.from()) || (is_plain_step && (mover != role || mv.from().file() == target.file())),
    };
    let is_other_man = role != mover || !fits_origin || mv.is_castle();
    Some(target_slip + WRONG_CHOICE * u32::from(is_other_man) + WRONG_CHOICE * u32::from(promotion != mv.promotion()))
}

//! The values of keys, from their text.

use std::ops::RangeInclusive;

use super::pieces::{ANY, Slot, Slots};
use super::{Counting, Definition, Fate};
use crate::fairy::squares::{self, MAX_FILES, MAX_RANKS, Squares, bit, file_set, rank_set};
use crate::support::text::quoted;

pub type Reading<T> = Result<T, String>;

fn refused<T>(text: &str, wanted: &str) -> Reading<T> {
    Err(format!("{} is not {wanted}", quoted(text)))
}

fn one_of<T: Copy>(text: &str, choices: &[(&str, T)]) -> Reading<T> {
    match choices.iter().find(|(word, _)| word.eq_ignore_ascii_case(text)) {
        Some(&(_, value)) => Ok(value),
        None => refused(text, &choices.iter().map(|&(word, _)| word).collect::<Vec<_>>().join(" or ")),
    }
}

pub fn switch(text: &str) -> Reading<bool> {
    one_of(text, &[("true", true), ("false", false)])
}

pub fn fate(text: &str) -> Reading<Fate> {
    one_of(text, &[("win", Fate::Win), ("loss", Fate::Loss), ("draw", Fate::Draw)])
}

pub fn fate_or_none(text: &str) -> Reading<Option<Fate>> {
    if text.eq_ignore_ascii_case("none") { Ok(None) } else { fate(text).map(Some) }
}

pub fn counting(text: &str) -> Reading<Option<Counting>> {
    one_of(text, &[("makruk", Some(Counting::Makruk)), ("asean", Some(Counting::Asean)), ("none", None)])
}

pub fn number(text: &str, range: RangeInclusive<i32>) -> Reading<i32> {
    match text.parse() {
        Ok(number) if range.contains(&number) => Ok(number),
        _ => refused(text, &format!("a number from {} to {}", range.start(), range.end())),
    }
}

/// A number of pieces.
pub fn amount(text: &str) -> Reading<i32> {
    number(text, 0..=squares::SQUARES as i32)
}

pub fn rank(text: &str) -> Reading<u8> {
    Ok(number(text, 1..=MAX_RANKS.into())? as u8 - 1)
}

/// By its letter or its number.
pub fn file(text: &str) -> Reading<u8> {
    let by_letter = text.parse::<char>().ok().and_then(|letter| squares::parse_file(letter.to_ascii_lowercase()));
    let by_number = || number(text, 1..=MAX_FILES.into()).ok().map(|number| number as u8 - 1);
    by_letter.or_else(by_number).map_or_else(|| refused(text, "a file from a to l, or from 1 to 12"), Ok)
}

/// Squares such as `e4`, files such as `e*` and ranks such as `*4`.
pub fn zone(text: &str) -> Reading<Squares> {
    let part = |word: &str| match (word.strip_prefix('*'), word.strip_suffix('*')) {
        _ if word == "-" => Some(0),
        (Some(rank), _) => squares::parse_rank(rank).map(rank_set),
        (_, Some(file)) => squares::parse_file(file.parse().ok()?).map(file_set),
        _ => squares::parse(word).map(bit),
    };
    text.split_whitespace().try_fold(0, |zone, word| match part(&word.to_ascii_lowercase()) {
        Some(more) => Ok(zone | more),
        None => refused(word, "a square such as e4, a file such as e*, or a rank such as *4"),
    })
}

impl Definition {
    /// The pieces with these letters in their order, where `-` is none and `*` is any.
    fn slot_list(&self, text: &str) -> Reading<Vec<Slot>> {
        let slot = |letter: char| match self.pieces.iter().find(|piece| piece.letter == letter.to_ascii_lowercase()) {
            Some(piece) => Ok(piece.slot),
            None if letter == '*' => Ok(ANY),
            None => refused(&letter.to_string(), "the letter of one of its pieces"),
        };
        text.chars().filter(|&letter| !letter.is_whitespace() && letter != '-').map(slot).collect()
    }

    pub(super) fn slots_or_any(&self, text: &str) -> Reading<Slots> {
        Ok(self.slot_list(text)?.into_iter().fold(0, |set, slot| set | 1 << slot))
    }

    pub(super) fn slots(&self, text: &str) -> Reading<Slots> {
        let slots = self.slots_or_any(text)?;
        if slots & 1 << ANY == 0 { Ok(slots) } else { refused("*", "allowed here: name the pieces") }
    }

    pub(super) fn slot(&self, text: &str) -> Reading<Option<Slot>> {
        match self.slot_list(text)?[..] {
            [] => Ok(None),
            [slot] => Ok(Some(slot)),
            _ => refused(text, "the letter of one piece"),
        }
    }

    /// Of a list of pawns, the one that a promoted piece turns back into.
    pub(super) fn last_slot(&self, text: &str) -> Reading<Option<Slot>> {
        Ok(self.slot_list(text)?.pop())
    }

    /// As in `q:1 r:2`.
    pub(super) fn limits(&self, text: &str) -> Reading<Vec<(Slot, i32)>> {
        let limit = |word: &str| match word.split_once(':') {
            Some((letter, most)) => Ok((self.slot(letter)?.unwrap_or(ANY), amount(most)?)),
            None => refused(word, "a letter and a number, such as q:1"),
        };
        text.split_whitespace().map(limit).collect()
    }
}

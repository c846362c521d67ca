//! From text to a legal position.

use std::fmt::Display;

use crate::fairy::position::{Count, Fairy};
use crate::fairy::rules::Rules;
use crate::fairy::squares::{bit, square};
use crate::game::messages::{Message, Say, Text, Words};
use crate::game::{CastlingStyle, FenError, Game, Side};
use crate::support::text::quoted;

const HAND_LIMIT: u8 = 60;
const RANKS_ARE_WRONG: Words = ["the board has {0} ranks, not {1}", "tahtada {1} değil, {0} yatay var"];
const FILES_ARE_WRONG: Words = ["rank {0} has {1} squares, not {2}", "{0}. yatayda {2} değil, {1} kare var"];
const STRAY_HAND: Words =
    ["it has pieces in hand, and this variant has no drops", "elde taş var, oysa bu oyunda taş konmaz"];
const STRAY_CHECKS: Words = ["it counts checks, and this variant does not", "bu oyunda şahlar sayılmaz"];
const KINGS_ARE_WRONG: Words = ["{0} has {1} kings, not {2}", "{0} tarafta {2} değil, {1} şah var"];

fn refuse<T>(text: Text, values: &[&dyn Display]) -> Result<T, FenError> {
    Err(FenError::of(text, values))
}

fn object<T>(words: Words, values: &[&dyn Display]) -> Result<T, FenError> {
    Err(FenError::worded(&|lang| Message::new(words, values).say(lang)))
}

fn side_of(letter: char) -> Side {
    if letter.is_ascii_uppercase() { Side::White } else { Side::Black }
}

fn read_counter(word: &str, name: &str) -> Result<u32, FenError> {
    word.parse().or_else(|_| refuse(Text::CounterIsWrong, &[&name, &quoted(word), &u32::MAX]))
}

impl Fairy {
    /// It settles how many kings each side has, and how many checks win.
    pub(in crate::fairy) fn start_of(rules: &'static Rules) -> Result<Fairy, FenError> {
        let mut empty = Fairy::empty(rules, CastlingStyle::KingSteps).with_castling_style(CastlingStyle::KingSteps);
        empty.checks_left = [1; 2];
        let fen = &rules.definition.start_fen;
        // A file may give the board alone.
        let start = empty.filled(&format!("{fen}{}", if fen.contains(' ') { "" } else { " w" }), &mut Vec::new())?;
        start.checked(Side::BOTH.map(|side| start.kings(side).min(1)))
    }

    pub(in crate::fairy) fn read_fen(&self, text: &str, repairs: &mut Vec<String>) -> Result<Fairy, FenError> {
        let start = Fairy::start_of(self.rules)?;
        let mut empty = Fairy::empty(self.rules, self.style);
        empty.checks_left = start.checks_left;
        empty.filled(text, repairs)?.checked(Side::BOTH.map(|side| start.kings(side)))
    }

    fn kings(&self, side: Side) -> i32 {
        self.rules.king.map_or(0, |king| self.owned(side, 1 << king))
    }

    fn checked(mut self, kings: [i32; 2]) -> Result<Fairy, FenError> {
        for side in Side::BOTH {
            match self.kings(side) {
                found if found == kings[side] => {}
                0 => return refuse(Text::NoKing, &[&side]),
                found => return object(KINGS_ARE_WRONG, &[&side, &found, &kings[side]]),
            }
        }
        if self.is_in_check(!self.turn) {
            return refuse(Text::WaitingInCheck, &[&!self.turn, &self.turn]);
        }
        self.is_check = self.is_in_check(self.turn);
        Ok(self)
    }

    /// For an empty board that has the checks which a FEN without that field leaves.
    fn filled(mut self, text: &str, repairs: &mut Vec<String>) -> Result<Fairy, FenError> {
        let definition = &self.rules.definition;
        let mut words = text.split_whitespace().peekable();
        let Some(placement) = words.next() else { return refuse(Text::EmptyFen, &[]) };
        self.read_placement(placement)?;
        let Some(turn) = words.next() else { return refuse(Text::FieldMissing, &[&"the side to move"]) };
        self.turn = Side::from_letter(turn).map_or_else(|| refuse(Text::TurnIsWrong, &[&quoted(turn)]), Ok)?;

        // A variant without castling may go on with the counters.
        let is_number = |word: &&str| word.starts_with(|letter: char| letter.is_ascii_digit() || letter == '+');
        if let Some(rights) = words.next_if(|word| !is_number(word)) {
            self.grant_castling(rights, repairs)?;
            match words.next() {
                Some(limit) if definition.counting.is_some() && is_number(&limit) => {
                    self.count.limit = read_counter(limit, "counting limit")?;
                }
                field => self.grant_en_passant(field.unwrap_or("-"), repairs)?,
            }
        }
        let (checks, counters): (Vec<&str>, Vec<&str>) = words.partition(|word| word.contains('+'));
        if let Some(extra) = counters.get(2).or(checks.get(1)) {
            return refuse(Text::AfterLastField, &[&quoted(extra)]);
        }
        match checks.first() {
            Some(word) => self.read_checks(word)?,
            None if !definition.counts_checks => self.checks_left = [0; 2],
            None => {}
        }
        let clock = counters.first().map_or(Ok(0), |word| read_counter(word, "halfmove clock"))?;
        self.move_number = counters.get(1).map_or(Ok(1), |word| read_counter(word, "move number"))?.max(1);
        match self.count.limit {
            0 => self.halfmove_clock = clock,
            limit => self.count = Count { limit, plies: clock },
        }
        Ok(self)
    }

    /// `3+2` counts the checks left, and lichess's `+0+1` those given.
    fn read_checks(&mut self, word: &str) -> Result<(), FenError> {
        let left = |side: Side, given: u8| self.checks_left[side].saturating_sub(given - b'0');
        self.checks_left = match *word.as_bytes() {
            _ if !self.rules.definition.counts_checks => return object(STRAY_CHECKS, &[]),
            [white @ b'0'..=b'9', b'+', black @ b'0'..=b'9'] => [white - b'0', black - b'0'],
            [b'+', white @ b'0'..=b'9', b'+', black @ b'0'..=b'9'] => {
                [left(Side::White, white), left(Side::Black, black)]
            }
            _ => return refuse(Text::CounterIsWrong, &[&"count of checks", &quoted(word), &9]),
        };
        Ok(())
    }

    fn read_placement(&mut self, field: &str) -> Result<(), FenError> {
        let height = self.rules.definition.ranks;
        let (board, bracketed) = match field.strip_suffix(']').and_then(|field| field.split_once('[')) {
            Some((board, hands)) => (board, Some(hands)),
            None => (field, None),
        };
        let mut ranks: Vec<&str> = board.split('/').collect();
        let is_last_a_hand = self.rules.definition.drops.are_allowed && ranks.len() == usize::from(height) + 1;
        if let Some(hands) = bracketed.or_else(|| ranks.pop_if(|_| is_last_a_hand)) {
            self.read_hands(hands)?;
        }
        if ranks.len() != usize::from(height) {
            return object(RANKS_ARE_WRONG, &[&ranks.len(), &height]);
        }
        ranks.into_iter().zip((0..height).rev()).try_for_each(|(text, rank)| self.read_rank(text, rank))
    }

    fn read_rank(&mut self, text: &str, rank: u8) -> Result<(), FenError> {
        let definition = &self.rules.definition;
        let (files, marks_promotions) =
            (definition.files, definition.drops.takes_captures && !definition.drops.keeps_promotions);
        let mut width = 0_usize;
        let mut letters = text.chars().peekable();
        while let Some(letter) = letters.next() {
            if let Some(first) = letter.to_digit(10).filter(|&first| first > 0) {
                let second = letters.next_if(char::is_ascii_digit).and_then(|digit| digit.to_digit(10));
                width += second.map_or(first, |second| 10 * first + second) as usize;
                continue;
            }
            let Some(kind) = self.rules.kind_with(letter) else {
                return refuse(Text::NoPieceLetter, &[&quoted(&letter.to_string()), &(rank + 1)]);
            };
            let is_promoted = letters.next_if_eq(&'~').is_some() && marks_promotions;
            if width < usize::from(files) {
                self.put(side_of(letter), kind, square(width as u8, rank));
                self.promoted |= if is_promoted { bit(square(width as u8, rank)) } else { 0 };
            }
            width += 1;
        }
        if width == usize::from(files) { Ok(()) } else { object(FILES_ARE_WRONG, &[&(rank + 1), &width, &files]) }
    }

    fn read_hands(&mut self, text: &str) -> Result<(), FenError> {
        for letter in text.strip_prefix('-').unwrap_or(text).chars() {
            match self.rules.kind_with(letter) {
                _ if !self.rules.definition.drops.are_allowed => return object(STRAY_HAND, &[]),
                None => return refuse(Text::NoPocketLetter, &[&quoted(&letter.to_string())]),
                Some(kind) if self.hands[side_of(letter)][kind] == HAND_LIMIT => {
                    return refuse(Text::PocketTooFull, &[&HAND_LIMIT, &letter]);
                }
                Some(kind) => self.add_to_hand(side_of(letter), kind),
            }
        }
        Ok(())
    }
}

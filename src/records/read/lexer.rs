//! The smallest parts of movetext, in all the ways that people type them.

use super::{GameResult, MoveDialect, is_dash, is_space, result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lexeme<'a> {
    Word(&'a str),
    Number(u32),
    Glyph(u8),
    DrawOffer,
    Result(GameResult),
    /// A mark that decides nothing.
    Noise,
    /// One of `{ ; [ ( )`.
    Bracket(char),
}

/// Annotation symbols with their glyph numbers. A symbol comes before those that it begins with.
#[rustfmt::skip]
const GLYPHS: [(&str, u8); 38] = [
    ("!!", 3), ("??", 4), ("!?", 5), ("?!", 6), ("!", 1), ("?", 2), ("‼", 3), ("⁇", 4), ("⁉", 5), ("⁈", 6),
    ("□", 7), ("=/∞", 44), ("∞", 13), ("+/=", 14), ("+=", 14), ("⩲", 14), ("=/+", 15), ("=+", 15), ("⩱", 15),
    ("+/-", 16), ("±", 16), ("-/+", 17), ("∓", 17), ("+--", 20), ("--+", 21), ("+-", 18), ("-+", 19), ("⨀", 22),
    ("⟳", 32), ("↑", 36), ("→", 40), ("⇆", 132), ("⇄", 132), ("⊕", 138), ("∆", 140), ("Δ", 140), ("⌓", 142), ("≤", 143),
];
const EN_PASSANT: [&str; 6] = ["(e.p.)", "(ep)", "e.p.", "e. p.", "e.p", "ep"];
/// What people write beside the moves. The sides are named with a resignation: "White resigns".
#[rustfmt::skip]
const REMARKS: [&str; 18] = [
    "ch", "check", "mate", "checkmate", "stalemate", "draw", "resigns", "resigned", "white", "black",
    "şah", "mat", "pat", "berabere", "terk", "etti", "beyaz", "siyah",
];

pub(super) fn is_separator(c: char) -> bool {
    is_space(c) || matches!(c, ',' | '|' | '.' | '…')
}

pub(super) fn ends_word(c: char) -> bool {
    is_separator(c) || matches!(c, '{' | '(' | ')' | '[' | ';' | '$' | '*')
}

/// Like `strip_prefix`, where a hyphen in `prefix` stands for any dash.
pub(super) fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let mut chars = text.chars();
    let fits = prefix.chars().all(|wanted| chars.next().is_some_and(|c| c == wanted || wanted == '-' && is_dash(c)));
    fits.then_some(chars.as_str())
}

/// The first lexeme of `text` and what follows it.
pub(super) fn next(text: &str, dialect: MoveDialect) -> Option<(Lexeme<'_>, &str)> {
    let text = text.trim_start_matches(is_separator);
    let first = text.chars().next()?;
    let special = match first {
        '0'..='9' | '½' | '*' => {
            let result = result::take(text, dialect).map(|(result, rest)| (Lexeme::Result(result), rest));
            result.or_else(|| number(text, dialect)).or_else(|| spaced_move(text, dialect))
        }
        _ if dialect == MoveDialect::Transcript && begins_transcript(text) => {
            Some((Lexeme::Word(&text[..2]), &text[2..]))
        }
        'e' if dialect == MoveDialect::Chess => after_en_passant(text).map(|rest| (Lexeme::Noise, rest)),
        _ if first.is_ascii_alphabetic() => None,
        _ => symbol(text, first),
    };
    if special.is_some() {
        return special;
    }
    let (word, rest) = text.split_at(word_length(text, dialect));
    let lexeme = if dialect == MoveDialect::Chess && is_remark(word) { Lexeme::Noise } else { Lexeme::Word(word) };
    Some((lexeme, rest))
}

/// Whether `text` begins with two squares run together.
pub(super) fn begins_transcript(text: &str) -> bool {
    matches!(text.as_bytes(), [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8', b'a'..=b'z' | b'A'..=b'Z', ..])
}

/// A move of draughts whose squares are padded to line up: `1- 6`.
fn spaced_move(text: &str, dialect: MoveDialect) -> Option<(Lexeme<'_>, &str)> {
    let mut rest = split_digits(text).1;
    let mut end = None;
    while dialect == MoveDialect::Pdn
        && let Some(after) = rest.trim_start_matches(' ').strip_prefix(|c| is_dash(c) || "xX×:".contains(c))
        && let (square, after) = split_digits(after.trim_start_matches(' '))
        && !square.is_empty()
    {
        rest = after;
        end = Some(text.len() - rest.len());
    }
    Some((Lexeme::Word(&text[..end?]), rest))
}

fn is_remark(word: &str) -> bool {
    !word.bytes().any(|byte| byte.is_ascii_digit() || byte == b'-') && REMARKS.contains(&word.to_lowercase().as_str())
}

/// The moves in `text`, without their numbers and annotations.
pub fn moves_in(text: &str, dialect: MoveDialect) -> impl Iterator<Item = &str> + Clone {
    let lexemes = std::iter::successors(next(text, dialect), move |(_, rest)| next(rest, dialect));
    lexemes.filter_map(|(lexeme, _)| if let Lexeme::Word(word) = lexeme { Some(word) } else { None })
}

pub(super) fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

fn number(text: &str, dialect: MoveDialect) -> Option<(Lexeme<'_>, &str)> {
    let (digits, rest) = split_digits(text);
    let number = Lexeme::Number(digits.parse().ok()?);
    if rest.starts_with(['.', '…']) {
        return Some((number, rest));
    }
    if dialect != MoveDialect::Chess || digits.bytes().all(|digit| digit == b'0') {
        return None;
    }
    // `1) e4` and `1- e4` are how lists are numbered by hand.
    if let Some(rest) = rest.strip_prefix(|c| c == ')' || c == ':' || is_dash(c))
        && rest.starts_with(|c: char| is_space(c) || c.is_alphabetic())
    {
        return Some((number, rest));
    }
    let is_bare = rest.chars().next().is_none_or(|c| ends_word(c) || c.is_alphabetic());
    is_bare.then_some((number, rest))
}

fn after_en_passant(text: &str) -> Option<&str> {
    let rest = EN_PASSANT.iter().find_map(|spelling| text.strip_prefix(spelling))?;
    (!rest.starts_with(char::is_alphanumeric)).then_some(rest)
}

fn glyph(text: &str) -> Option<(Lexeme<'_>, &str)> {
    GLYPHS.iter().find_map(|&(symbol, number)| Some((Lexeme::Glyph(number), after(text, symbol)?)))
}

fn symbol(text: &str, first: char) -> Option<(Lexeme<'_>, &str)> {
    if let Some(found) = glyph(text) {
        return Some(found);
    }
    let rest = &text[first.len_utf8()..];
    match first {
        '(' => Some(round_bracket(text)),
        '{' | ';' | '[' | ')' => Some((Lexeme::Bracket(first), rest)),
        '$' => {
            let (digits, rest) = split_digits(rest);
            // No glyph has a number above 255, and no move depends on one.
            (!digits.is_empty()).then(|| (digits.parse().map_or(Lexeme::Noise, Lexeme::Glyph), rest))
        }
        '=' => Some((Lexeme::DrawOffer, rest)),
        '+' | '#' => Some((Lexeme::Noise, rest)),
        // One dash parts White's move from Black's. A long one is what a word processor makes of `--`.
        _ if is_dash(first) && first != '—' && rest.chars().next().is_none_or(ends_word) => {
            Some((Lexeme::Noise, rest))
        }
        _ => None,
    }
}

/// What the `(` that begins `text` opens: a mark in brackets, or else a variation.
fn round_bracket(text: &str) -> (Lexeme<'_>, &str) {
    let inside = &text[1..];
    if let Some(rest) = inside.strip_prefix("=)").or(inside.strip_prefix(" = )")) {
        (Lexeme::DrawOffer, rest)
    } else if let Some(rest) = after_en_passant(text) {
        (Lexeme::Noise, rest)
    } else if let Some((glyph, rest)) = glyph(inside)
        && let Some(rest) = rest.trim_start_matches(['!', '?']).strip_prefix(')')
    {
        (glyph, rest)
    } else {
        (Lexeme::Bracket('('), inside)
    }
}

/// The bytes of a move with its check marks, without the annotations that may cling to it. Never 0.
fn word_length(text: &str, dialect: MoveDialect) -> usize {
    let mut has_check_mark = false;
    for (index, c) in text.char_indices().skip(1) {
        let rest = &text[index..];
        let is_end = match c {
            'e' if dialect == MoveDialect::Chess && after_en_passant(rest).is_some() => true,
            _ if c.is_ascii_alphanumeric() => has_check_mark,
            '=' => !rest[1..].starts_with(|c: char| c.is_alphabetic() || ('♔'..='♟').contains(&c)),
            // `e8(Q)` is a promotion.
            '(' if matches!(rest.as_bytes(), [_, b'A'..=b'Z', b')', ..]) => false,
            ')' if matches!(text.as_bytes()[..index], [.., b'(', _]) => false,
            // In `Qh5+=` the plus is a check and the rest a draw offer.
            '+' if rest.starts_with("+=") => false,
            _ => ends_word(c) || glyph(rest).is_some() || c == '½',
        };
        if is_end {
            return index;
        }
        has_check_mark |= matches!(c, '+' | '#');
    }
    text.len()
}

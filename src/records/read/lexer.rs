//! The smallest parts of movetext, in all the ways that people type them.

use super::{Dialect, GameResult, is_dash, is_space};
use crate::game::Side;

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
const GLYPHS: [(&str, u8); 32] = [
    ("!!", 3), ("??", 4), ("!?", 5), ("?!", 6), ("!", 1), ("?", 2), ("‼", 3), ("⁇", 4), ("⁉", 5), ("⁈", 6),
    ("□", 7), ("=/∞", 44), ("∞", 13), ("+/=", 14), ("+=", 14), ("⩲", 14), ("=/+", 15), ("=+", 15), ("⩱", 15),
    ("+/-", 16), ("±", 16), ("-/+", 17), ("∓", 17), ("+--", 20), ("--+", 21), ("+-", 18), ("-+", 19), ("⨀", 22),
    ("⟳", 32), ("↑", 36), ("→", 40), ("⇆", 132),
];
const EN_PASSANT: [&str; 6] = ["(e.p.)", "(ep)", "e.p.", "e. p.", "e.p", "ep"];
/// What people write beside the moves. The sides are named with a resignation: "White resigns".
#[rustfmt::skip]
const REMARKS: [&str; 18] = [
    "ch", "check", "mate", "checkmate", "stalemate", "draw", "resigns", "resigned", "white", "black",
    "şah", "mat", "pat", "berabere", "terk", "etti", "beyaz", "siyah",
];

fn is_separator(c: char) -> bool {
    is_space(c) || matches!(c, ',' | '|' | '.' | '…')
}

fn ends_word(c: char) -> bool {
    is_separator(c) || matches!(c, '{' | '(' | ')' | '[' | ';' | '$' | '*')
}

/// Like `strip_prefix`, where a hyphen in `prefix` stands for any dash.
fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let mut chars = text.chars();
    let fits = prefix.chars().all(|wanted| chars.next().is_some_and(|c| c == wanted || wanted == '-' && is_dash(c)));
    fits.then_some(chars.as_str())
}

/// The first lexeme of `text` and what follows it.
pub(super) fn next(text: &str, dialect: Dialect) -> Option<(Lexeme<'_>, &str)> {
    let text = text.trim_start_matches(is_separator);
    let first = text.chars().next()?;
    let special = match first {
        '0'..='9' | '½' | '*' => {
            result(text).map(|(result, rest)| (Lexeme::Result(result), rest)).or_else(|| number(text, dialect))
        }
        'e' if dialect == Dialect::Chess => after_en_passant(text).map(|rest| (Lexeme::Noise, rest)),
        _ if first.is_ascii_alphabetic() => None,
        _ => symbol(text, first),
    };
    Some(special.unwrap_or_else(|| {
        let (word, rest) = text.split_at(word_length(text, dialect));
        (if dialect == Dialect::Chess && is_remark(word) { Lexeme::Noise } else { Lexeme::Word(word) }, rest)
    }))
}

fn is_remark(word: &str) -> bool {
    !word.bytes().any(|byte| byte.is_ascii_digit() || byte == b'-') && REMARKS.contains(&word.to_lowercase().as_str())
}

/// The moves in `text`, without their numbers and annotations.
pub fn moves_in(text: &str, dialect: Dialect) -> impl Iterator<Item = &str> + Clone {
    let lexemes = std::iter::successors(next(text, dialect), move |(_, rest)| next(rest, dialect));
    lexemes.filter_map(|(lexeme, _)| if let Lexeme::Word(word) = lexeme { Some(word) } else { None })
}

/// The result that `text` begins with, and what follows it.
pub(super) fn result(text: &str) -> Option<(GameResult, &str)> {
    if let Some(rest) = text.strip_prefix('*') {
        return Some((GameResult::Unfinished, rest));
    }
    let halves = |text| {
        let spellings = [("1/2", 1), ("½", 1), ("0.5", 1), ("0,5", 1), ("1", 2), ("0", 0)];
        spellings.into_iter().find_map(|(spelling, halves)| Some((halves, after(text, spelling)?)))
    };
    let (white, rest) = halves(text)?;
    let (black, rest) = match rest.trim_start_matches(is_space).strip_prefix(|c| is_dash(c) || c == ':') {
        Some(rest) => halves(rest.trim_start_matches(is_space))?,
        None if white == 1 => (1, rest),
        None => return None,
    };
    let winner = (white != black).then_some(if white > black { Side::White } else { Side::Black });
    (white + black == 2 && rest.chars().next().is_none_or(ends_word)).then_some((GameResult::of_winner(winner), rest))
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

fn number(text: &str, dialect: Dialect) -> Option<(Lexeme<'_>, &str)> {
    let (digits, rest) = split_digits(text);
    let number = Lexeme::Number(digits.parse().ok()?);
    if rest.starts_with(['.', '…']) {
        return Some((number, rest));
    }
    if dialect == Dialect::Board || digits.bytes().all(|digit| digit == b'0') {
        return None;
    }
    // `1) e4` and `1- e4` are how lists are numbered by hand.
    let list_item = rest.strip_prefix(|c| c == ')' || c == ':' || is_dash(c));
    let list_item = list_item.filter(|rest| rest.starts_with(|c: char| is_space(c) || c.is_alphabetic()));
    let is_bare = rest.chars().next().is_none_or(|c| ends_word(c) || c.is_alphabetic());
    list_item.or(is_bare.then_some(rest)).map(|rest| (number, rest))
}

fn after_en_passant(text: &str) -> Option<&str> {
    let rest = EN_PASSANT.iter().find_map(|spelling| text.strip_prefix(spelling))?;
    (!rest.starts_with(char::is_alphanumeric)).then_some(rest)
}

fn glyph(text: &str) -> Option<(Lexeme<'_>, &str)> {
    GLYPHS.iter().find_map(|&(symbol, number)| Some((Lexeme::Glyph(number), after(text, symbol)?)))
}

fn symbol(text: &str, first: char) -> Option<(Lexeme<'_>, &str)> {
    let rest = &text[first.len_utf8()..];
    let marked = |lexeme, rest| Some((lexeme, rest));
    match first {
        '(' => (["=)", " = )"].iter().find_map(|offer| marked(Lexeme::DrawOffer, rest.strip_prefix(offer)?)))
            .or_else(|| marked(Lexeme::Noise, after_en_passant(text)?))
            .or_else(|| glyph(rest).and_then(|(glyph, rest)| marked(glyph, rest.strip_prefix(')')?)))
            .or(marked(Lexeme::Bracket(first), rest)),
        '{' | ';' | '[' | ')' => marked(Lexeme::Bracket(first), rest),
        '$' => {
            let (digits, rest) = split_digits(rest);
            // No glyph has a number above 255, and no move depends on one.
            (!digits.is_empty()).then(|| (digits.parse().map_or(Lexeme::Noise, Lexeme::Glyph), rest))
        }
        _ => glyph(text).or_else(|| match first {
            '=' => marked(Lexeme::DrawOffer, rest),
            '+' | '#' => marked(Lexeme::Noise, rest),
            // One dash parts White's move from Black's. A long one is what a word processor makes of `--`.
            _ if is_dash(first) && first != '—' && rest.chars().next().is_none_or(ends_word) => {
                marked(Lexeme::Noise, rest)
            }
            _ => None,
        }),
    }
}

/// The bytes of a move with its check marks, without the annotations that may cling to it. Never 0.
fn word_length(text: &str, dialect: Dialect) -> usize {
    let mut has_check_mark = false;
    for (index, c) in text.char_indices().skip(1) {
        let rest = &text[index..];
        let is_end = match c {
            'e' if dialect == Dialect::Chess && after_en_passant(rest).is_some() => true,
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

/// Whether a line that stands before a game is a heading, not its first moves.
pub(super) fn is_title(line: &str, dialect: Dialect) -> bool {
    let (mut moves, mut others, mut is_numbered, mut is_structure) = (0, 0, false, false);
    let mut starts_with_name = false;
    let mut rest = line;
    while let Some((lexeme, after)) = next(rest, dialect).filter(|_| moves + others < 8) {
        let (is_first, is_last) = (rest.len() == line.len(), after.trim_matches(is_space).is_empty());
        match lexeme {
            Lexeme::Word(word) if is_numbered && is_last && others == 0 && looks_cut_off(word) => moves += 1,
            Lexeme::Word(word) if is_first && dialect == Dialect::Chess && looks_like_name(word) => {
                (starts_with_name, others) = (true, 1);
            }
            Lexeme::Word(word) if looks_like_move(word, dialect) => moves += 1,
            Lexeme::Word(_) => others += 1,
            Lexeme::Bracket('{' | ';' | '[') => {
                is_structure = true;
                break;
            }
            Lexeme::Result(_) => {
                is_structure = is_last || !after.starts_with('*');
                break;
            }
            // A second number straight after the first makes a date.
            Lexeme::Number(_) => is_numbered = is_first && after.starts_with('.'),
            _ => {}
        }
        rest = after;
    }
    others > moves || (starts_with_name && moves == 1) || (moves == 0 && !is_structure && !is_numbered)
}

/// The beginning of a move, as against the word in `1. Tur`.
fn looks_cut_off(word: &str) -> bool {
    word.chars().count() <= 4 && word.chars().skip(1).all(|c| matches!(c, 'a'..='h' | 'x' | '@') || is_dash(c))
}

/// The first word of `Grup A1` or of `U12 final`.
fn looks_like_name(word: &str) -> bool {
    let is_age_group = matches!(word.as_bytes(), [b'U' | b'u', b'0'..=b'9', ..]);
    is_age_group || (word.chars().count() >= 4 && word.chars().all(char::is_alphabetic))
}

/// Loose on purpose: a mistyped move must be refused, not skipped as a title.
fn looks_like_move(word: &str, dialect: Dialect) -> bool {
    let has_digit = word.contains(|c: char| c.is_ascii_digit());
    if dialect == Dialect::Board {
        return has_digit || word.len() == 1;
    }
    let has_square = word.as_bytes().windows(2).any(|pair| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit());
    let is_castling_or_null = word.chars().all(|c| is_dash(c) || "0Oo+#".contains(c));
    let length = word.chars().count();
    (has_square && length <= 9) || (is_castling_or_null && length <= 7 && !word.starts_with("---"))
}

/// Whether a line is the heading of a scoresheet's columns, or a rule under it.
pub(super) fn is_column_heading(line: &str) -> bool {
    const HEADINGS: [&str; 9] = ["no", "nr", "move", "white", "black", "hamle", "sıra", "beyaz", "siyah"];
    let mut words =
        line.split(|c: char| is_separator(c) || is_dash(c) || "#:=_+".contains(c)).filter(|w| !w.is_empty());
    let is_heading = |word: &str| HEADINGS.contains(&word.replace('İ', "i").to_lowercase().as_str());
    line.len() > 6 && words.all(is_heading)
}

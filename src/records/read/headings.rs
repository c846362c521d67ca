//! Telling the titles and column headings of a scoresheet from its moves.

use super::lexer::{Lexeme, is_separator, next};
use super::{MoveDialect, is_dash, is_space};

/// So many words of a line are enough to judge it.
const JUDGED_WORDS: usize = 8;

/// Whether a line that stands before a game is a heading, not its first moves.
pub(super) fn is_title(line: &str, dialect: MoveDialect) -> bool {
    let mut moves = 0;
    let mut others = 0;
    let mut is_numbered = false;
    let mut is_structure = false;
    let mut starts_with_name = false;
    let mut rest = line;
    while moves + others < JUDGED_WORDS
        && let Some((lexeme, after)) = next(rest, dialect)
    {
        let is_first = rest.len() == line.len();
        let is_last = after.trim_matches(is_space).is_empty();
        match lexeme {
            Lexeme::Word(word) if is_numbered && is_last && others == 0 && looks_cut_off(word) => moves += 1,
            Lexeme::Word(word) if is_first && dialect == MoveDialect::Chess && looks_like_name(word) => {
                starts_with_name = true;
                others = 1;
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
pub(super) fn looks_like_move(word: &str, dialect: MoveDialect) -> bool {
    let has_digit = word.contains(|c: char| c.is_ascii_digit());
    if dialect != MoveDialect::Chess {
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

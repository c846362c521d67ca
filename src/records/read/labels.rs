//! The lines above a scoresheet that stand for tags: `Masa 2`, `Beyaz: Can`, `Result: 1-0`.

use super::headings::looks_like_move;
use super::{MoveDialect, is_dash, is_space};

/// Each tag, with what people call it.
const LABELS: [(&str, &[&str]); 8] = [
    ("White", &["white", "beyaz"]),
    ("Black", &["black", "siyah"]),
    ("Result", &["result", "sonuç", "sonuc"]),
    ("Board", &["board", "table", "masa"]),
    ("Round", &["round", "tur"]),
    ("Event", &["event", "tournament", "turnuva"]),
    ("Site", &["site", "place", "yer"]),
    ("Date", &["date", "tarih"]),
];
/// No such line is longer.
const LONGEST_LINE: usize = 400;

fn tag_named(word: &str) -> Option<&'static str> {
    let word = word.replace('İ', "i").to_lowercase();
    LABELS.iter().find(|(_, names)| names.contains(&word.as_str())).map(|&(tag, _)| tag)
}

fn is_numbered(tag: &str) -> bool {
    matches!(tag, "Board" | "Round")
}

fn is_filler(c: char) -> bool {
    is_space(c) || matches!(c, ',' | ';' | '|' | '/')
}

/// The tag that the first of `words` begin, how many of them name it, and its value if that comes first: `2. Masa`.
fn label<'a>(words: &[&'a str]) -> Option<(&'static str, usize, Option<&'a str>)> {
    let is_number = |word: &str| word.trim_end_matches(is_filler).parse::<u16>().is_ok();
    match *words {
        [name, ":", ..] => Some((tag_named(name)?, 2, None)),
        [name, "No" | "no" | "NO", ":", ..] => Some((tag_named(name)?, 3, None)),
        [name, number, ..] if is_number(number) => Some((tag_named(name).filter(|tag| is_numbered(tag))?, 1, None)),
        [number, name, ..] => {
            let number = number.strip_suffix('.').filter(|number| is_number(number))?;
            Some((tag_named(name.trim_end_matches(is_filler)).filter(|tag| is_numbered(tag))?, 2, Some(number)))
        }
        _ => None,
    }
}

/// The tags of a line that begins with a label.
pub(super) fn read(line: &str) -> Option<Vec<(&'static str, String)>> {
    // Nearly every line of a file is turned away here.
    let first = line.trim_start_matches(|c: char| !c.is_alphabetic() && c != '[' && c != '{');
    let first_word = first.split(|c: char| !c.is_alphabetic()).next()?;
    if line.len() > LONGEST_LINE || first_word.len() < 3 || tag_named(first_word).is_none() {
        return None;
    }
    let mut words = Vec::new();
    for word in line.split(is_space).filter(|word| !word.is_empty()) {
        match word.split_once(':').filter(|(name, _)| name.chars().all(char::is_alphabetic)) {
            Some((name, value)) => words.extend([name, ":", value].into_iter().filter(|part| !part.is_empty())),
            None => words.push(word),
        }
    }
    let mut tags: Vec<(&str, Vec<&str>)> = Vec::new();
    let mut rest = &words[..];
    while !rest.is_empty() {
        let length = match label(rest) {
            Some((tag, length, value)) => {
                tags.push((tag, Vec::from_iter(value)));
                length
            }
            None => {
                tags.last_mut()?.1.push(rest[0]);
                1
            }
        };
        rest = &rest[length..];
    }
    let names_move = |(tag, value): &(&str, Vec<&str>)| {
        matches!(*tag, "White" | "Black")
            && matches!(value[..], [word] if word.len() <= 5 && looks_like_move(word, MoveDialect::Chess))
    };
    if tags.iter().any(names_move) {
        return None;
    }
    Some(tags.into_iter().flat_map(|(tag, value)| tidy(tag, &value.join(" "))).collect())
}

/// A remark after a result, as in `1-0 (hükmen)`, says how the game ended.
fn tidy(tag: &'static str, value: &str) -> Vec<(&'static str, String)> {
    if tag != "Result" {
        return vec![(tag, value.trim_matches(|c| is_filler(c) || is_dash(c)).to_owned())];
    }
    let (result, remark) = value.split_at(value.find(|c: char| c == '(' || c.is_alphabetic()).unwrap_or(value.len()));
    let remark = remark.trim_matches(|c| is_space(c) || c == '(' || c == ')');
    match (result.trim(), remark) {
        (result, "") => vec![(tag, result.to_owned())],
        ("", remark) if remark.eq_ignore_ascii_case("berabere") || remark.eq_ignore_ascii_case("draw") => {
            vec![(tag, "1/2-1/2".to_owned())]
        }
        ("", remark) => vec![(tag, remark.to_owned())],
        (result, remark) => vec![(tag, result.to_owned()), ("Termination", remark.to_owned())],
    }
}

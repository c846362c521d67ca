//! The hand-written evaluation's weights, and the text file that holds them (see docs/learning.md).

use std::fmt;
use std::str::FromStr;

use super::terms::{GROUPS, POCKET, TERM_COUNT};
use crate::support::text::quoted;

const HEADER: &str = "zeka-weights";
const VERSION: &str = "1";
/// The terms from here on are the variants' own.
const FIRST_OF_VARIANTS: usize = POCKET;

/// A (middlegame, endgame) pair of centipawns for each term.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    /// Both halves in one word, so that one addition adds both.
    packed: [i64; TERM_COUNT],
}

#[inline(always)]
pub(super) fn unpack(packed: i64) -> [i32; 2] {
    [packed as i32, ((packed + (1 << 31)) >> 32) as i32]
}

impl Default for Weights {
    fn default() -> Weights {
        Weights { packed: [0; TERM_COUNT] }
    }
}

impl Weights {
    /// What the tuner fitted to the self-play of the variant with this id.
    pub fn embedded(variant: &str) -> Weights {
        let text = match variant {
            "3check" => include_str!("weights/3check.txt"),
            "kingofthehill" => include_str!("weights/kingofthehill.txt"),
            "racingkings" => include_str!("weights/racingkings.txt"),
            "horde" => include_str!("weights/horde.txt"),
            "atomic" => include_str!("weights/atomic.txt"),
            "crazyhouse" => include_str!("weights/crazyhouse.txt"),
            "antichess" | "giveaway" | "suicide" => include_str!("weights/antichess.txt"),
            _ => include_str!("weights/chess.txt"),
        };
        text.parse().expect("the embedded weights are valid")
    }

    /// Fails for weights that were fitted to another variant, which the terms that they have give away.
    pub(super) fn check_variant(&self, variant: &str) -> Result<(), String> {
        let own = Weights::embedded(variant);
        let mut has_own_terms = false;
        for &(name, first, length) in GROUPS.iter().filter(|&&(_, first, _)| first >= FIRST_OF_VARIANTS) {
            if self.has_group(first, length) && !own.has_group(first, length) {
                return Err(format!("its term {} belongs to another variant than {variant}", name.to_lowercase()));
            }
            has_own_terms |= self.has_group(first, length);
        }
        let is_plain_chess = !own.has_group(FIRST_OF_VARIANTS, TERM_COUNT - FIRST_OF_VARIANTS);
        if has_own_terms || is_plain_chess { Ok(()) } else { Err(format!("it has none of the terms of {variant}")) }
    }

    fn has_group(&self, first: usize, length: usize) -> bool {
        self.packed[first..first + length].iter().any(|&weight| weight != 0)
    }

    pub(super) fn is_weights_file(text: &str) -> bool {
        text.trim_start_matches('\u{feff}').trim_start().starts_with(HEADER)
    }

    #[inline(always)]
    pub(super) fn packed(&self, term: usize) -> i64 {
        self.packed[term]
    }

    pub fn get(&self, term: usize) -> [i32; 2] {
        unpack(self.packed[term])
    }

    pub fn set(&mut self, term: usize, [middlegame, endgame]: [i16; 2]) {
        self.packed[term] = i64::from(middlegame) + (i64::from(endgame) << 32);
    }
}

/// Groups that are all zero are left out.
impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{HEADER} {VERSION}")?;
        for &(name, first, length) in GROUPS {
            if !self.has_group(first, length) {
                continue;
            }
            writeln!(f, "{}", name.to_lowercase())?;
            for row in self.packed[first..first + length].chunks(8) {
                let mut pairs = Vec::new();
                for &weight in row {
                    let [middlegame, endgame] = unpack(weight);
                    pairs.push(format!("{:>10}", format!("{middlegame},{endgame}")));
                }
                writeln!(f, "{}", pairs.join(" "))?;
            }
        }
        writeln!(f, "end")
    }
}

impl FromStr for Weights {
    type Err = String;

    fn from_str(text: &str) -> Result<Weights, String> {
        let truncated = || "it is truncated, or its last line is not 'end'".to_owned();
        if !text.trim_end().ends_with("end") {
            return Err(truncated());
        }
        let lines = text.trim_start_matches('\u{feff}').lines().zip(1..);
        let mut words = lines.flat_map(|(line, number)| line.split_whitespace().map(move |word| (word, number)));
        let mut next = || words.next().ok_or_else(truncated);
        if (next()?.0, next()?.0) != (HEADER, VERSION) {
            return Err(format!("it does not begin with '{HEADER} {VERSION}'"));
        }
        let mut weights = Weights::default();
        loop {
            let (word, line) = next()?;
            if word == "end" {
                return Ok(weights);
            }
            let group = GROUPS.iter().find(|(name, ..)| name.eq_ignore_ascii_case(word));
            let &(_, first, length) = group.ok_or_else(|| format!("line {line}: {} is not a term", quoted(word)))?;
            for term in first..first + length {
                let (word, line) = next()?;
                let Some(pair) = parse_pair(word) else {
                    return Err(format!("line {line}: {} is not a pair such as 12,-5", quoted(word)));
                };
                weights.set(term, pair);
            }
        }
    }
}

fn parse_pair(word: &str) -> Option<[i16; 2]> {
    let (middlegame, endgame) = word.split_once(',')?;
    Some([middlegame.parse().ok()?, endgame.parse().ok()?])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weights_read_back_and_a_cut_file_is_refused() {
        let mut weights = Weights::default();
        weights.set(3, [-7, 12]);
        weights.set(TERM_COUNT - 1, [5, -300]);
        assert_eq!((weights.get(3), weights.get(TERM_COUNT - 1)), ([-7, 12], [5, -300]));
        let text = weights.to_string();
        assert_eq!(text.replace('\n', "\r\n").parse(), Ok(weights));
        assert!(text[..text.len() - 4].parse::<Weights>().unwrap_err().contains("truncated"));
        assert!(text.replace("-7,12", "-7").parse::<Weights>().unwrap_err().contains("line 3"));
    }
}

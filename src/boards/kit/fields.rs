//! Reading a FEN field by field, and the board field both ways.

use std::str::{FromStr, SplitWhitespace};

use super::{Bitboard, Grid, bit};
use crate::game::messages::Text;
use crate::game::{FenError, Side};
use crate::support::text::quoted;

/// The fields of a FEN that are still to be read.
pub struct Fields<'a>(SplitWhitespace<'a>);

impl<'a> Fields<'a> {
    pub fn new(text: &'a str) -> Fields<'a> {
        Fields(text.split_whitespace())
    }

    /// The next field. `name` says what it is, for the error: "the phase".
    pub fn text(&mut self, name: &str) -> Result<&'a str, FenError> {
        self.0.next().ok_or_else(|| FenError::of(Text::FieldMissing, &[&name]))
    }

    pub fn side(&mut self) -> Result<Side, FenError> {
        let text = self.text("the side to move")?;
        Side::from_letter(text).ok_or_else(|| FenError::of(Text::TurnMustBe, &[&'w', &'b', &quoted(text)]))
    }

    pub fn number(&mut self, name: &str, max: u8) -> Result<u8, FenError> {
        Self::parse(self.text(name)?, name, max)
    }

    /// A number that is 0 if the FEN ends before it.
    pub fn optional_number(&mut self, name: &str, max: u8) -> Result<u8, FenError> {
        self.0.next().map_or(Ok(0), |text| Self::parse(text, name, max))
    }

    /// The no-progress counter, which is the last field and may be left out.
    pub fn counter(mut self) -> Result<u16, FenError> {
        let counter = self.0.next().map_or(Ok(0), |text| Self::parse(text, "the no-progress counter", u16::MAX))?;
        self.end().map(|()| counter)
    }

    pub fn end(mut self) -> Result<(), FenError> {
        self.0.next().map_or(Ok(()), |text| Err(FenError::of(Text::FieldTooMany, &[&quoted(text)])))
    }

    /// Plain digits for a number up to `max`.
    pub fn parse<T: FromStr + Ord + std::fmt::Display>(text: &str, name: &str, max: T) -> Result<T, FenError> {
        let number = text.parse().ok().filter(|number| *number <= max && !text.starts_with('+'));
        number.ok_or_else(|| FenError::of(Text::NumberMustBe, &[&name, &max, &quoted(text)]))
    }

    /// The board: the points of each of `letters`.
    pub fn pieces<const N: usize>(&mut self, grid: &Grid, letters: [char; N]) -> Result<[Bitboard; N], FenError> {
        let rows: Vec<&str> = self.text("the board")?.split('/').collect();
        if rows.len() != usize::from(grid.ranks) {
            return Err(FenError::of(Text::RanksMustBe, &[&grid.ranks, &rows.len()]));
        }
        let mut sets = [0; N];
        for (rank, row) in (0..grid.ranks).rev().zip(rows) {
            read_rank(grid, rank, row, &letters, &mut sets)?;
        }
        Ok(sets)
    }
}

fn read_rank(grid: &Grid, rank: u8, row: &str, letters: &[char], sets: &mut [Bitboard]) -> Result<(), FenError> {
    let number = rank + 1;
    let mut cells = Vec::new();
    for symbol in row.chars() {
        match symbol {
            '1'..='9' => cells.extend(('1'..=symbol).map(|_| '.')),
            _ if symbol == '-' || letters.contains(&symbol) => cells.push(symbol),
            _ => {
                let known: Vec<String> = letters.iter().map(char::to_string).collect();
                return Err(FenError::of(Text::RankHolds, &[&number, &quoted(&symbol.to_string()), &known.join(" ")]));
            }
        }
    }
    if cells.len() != usize::from(grid.files) {
        return Err(FenError::of(Text::FilesMustBe, &[&number, &grid.files, &cells.len()]));
    }
    for (file, cell) in (0..).zip(cells) {
        let letter = char::from(b'a' + file);
        match (grid.point((file, rank)), cell) {
            (None, '-') => {}
            (None, _) => return Err(FenError::of(Text::DashMissing, &[&number, &letter])),
            (Some(_), '-') => return Err(FenError::of(Text::StrayDash, &[&number, &letter])),
            (Some(point), _) => {
                if let Some(kind) = letters.iter().position(|&known| known == cell) {
                    sets[kind] |= bit(point);
                }
            }
        }
    }
    Ok(())
}

impl Grid {
    /// The board field of a FEN, from each letter's points.
    pub fn board_text(&self, pieces: &[(char, Bitboard)]) -> String {
        let rank_text = |rank| {
            let mut text = String::new();
            for file in 0..self.files {
                match self.point((file, rank)).map_or('-', |point| super::drawing::symbol(pieces, point)) {
                    '.' if text.ends_with(|last: char| last.is_ascii_digit()) => {
                        let run = text.pop().map_or(b'0', |digit| digit as u8);
                        text.push(char::from(run + 1));
                    }
                    '.' => text.push('1'),
                    symbol => text.push(symbol),
                }
            }
            text
        };
        (0..self.ranks).rev().map(rank_text).collect::<Vec<_>>().join("/")
    }
}

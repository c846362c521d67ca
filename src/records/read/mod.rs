//! The one streaming reader: bytes to lines, and lines to PGN games or EPD records.
//!
//! ```
//! use zeka::records::read::{MoveDialect, Games, Records};
//!
//! let game = Games::new(&b"1.e4 {best} e5 (1...c5) 2.Nf3!? *"[..], MoveDialect::Chess).next().unwrap()?;
//! assert!(game.flaw.is_none());
//! assert_eq!(game.main_line().collect::<Vec<_>>(), ["e4", "e5", "Nf3"]);
//!
//! let record = Records::new(&b"4,4/4,4 w 0 0 ;D1 2"[..], MoveDialect::Board).next().unwrap()?;
//! assert_eq!((record.fen.as_str(), record.operand("D1")), ("4,4/4,4 w 0 0", Some("2")));
//! # Ok::<(), zeka::records::read::ReadError>(())
//! ```

mod columns;
mod draft;
mod epd;
mod games;
mod headings;
mod labels;
mod lexer;
mod lines;
mod result;
mod sheet;
mod tags;

use std::io;

use crate::boards::kit::look::RecordForm;
use crate::catalogue::{Family, GameInfo};
use crate::game::messages::{Lang, Say, Text};

pub use epd::{EpdRecord, Operation, Records, looks_like_epd};
pub use games::Games;
pub use lexer::moves_in;
pub use result::GameResult;
pub use sheet::{Flaw, FlawKind, Sheet, Token, TokenKind};

pub const MAX_LINE_BYTES: usize = 1 << 20;
pub const MAX_VARIATION_DEPTH: usize = 255;
pub const MAX_PLIES: usize = 20_000;
/// With the next two, it bounds the memory that one game takes.
pub const MAX_GAME_BYTES: usize = 32 << 20;
pub const MAX_TOKENS: usize = 1_000_000;
pub const MAX_TAGS: usize = 1_000;

/// How moves and positions are spelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveDialect {
    /// Chess and its variants.
    Chess,
    /// A board game: a bare number may be a move, and a FEN has any number of fields.
    Board,
    /// Draughts: also `2-0`, and spaces inside a move.
    Pdn,
    /// Othello: also moves run together, and a count of discs as the result.
    Transcript,
}

impl MoveDialect {
    pub fn of(game: &GameInfo) -> MoveDialect {
        match game.look().record_form {
            _ if game.family == Family::Chess => MoveDialect::Chess,
            RecordForm::Pgn => MoveDialect::Board,
            RecordForm::Pdn(_) => MoveDialect::Pdn,
            RecordForm::Transcript => MoveDialect::Transcript,
        }
    }
}

/// Why input could not be read. Reading goes on after a fault in one line, and ends after any other.
#[derive(Debug, thiserror::Error)]
#[error("{}", self.say(Lang::English))]
pub enum ReadError {
    Io(io::Error),
    NotText,
    Empty,
    NoGames,
    NoPositions,
    LongLine(u64),
    OpenQuote(u64),
}

impl ReadError {
    /// Whether one line alone is refused, and the rest can still be read.
    pub fn is_in_one_line(&self) -> bool {
        matches!(self, ReadError::LongLine(_) | ReadError::OpenQuote(_))
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> ReadError {
        ReadError::Io(error)
    }
}

impl Say for ReadError {
    fn say(&self, lang: Lang) -> String {
        match self {
            ReadError::Io(error) if error.kind() == io::ErrorKind::NotFound => Text::NoSuchFile.say(lang),
            ReadError::Io(error) => error.to_string(),
            ReadError::NotText => Text::NotText.say(lang),
            ReadError::Empty => Text::EmptyFile.say(lang),
            ReadError::NoGames => Text::NoGames.say(lang),
            ReadError::NoPositions => Text::NoPositions.say(lang),
            &ReadError::LongLine(line) => Flaw { kind: FlawKind::LongLine, line }.say(lang),
            &ReadError::OpenQuote(line) => Flaw { kind: FlawKind::OpenQuote, line }.say(lang),
        }
    }
}

/// Spaces of every width, and the end-of-file mark of DOS.
fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{2060}' | '\u{1a}')
}

/// The hyphen, and what word processors make of it.
fn is_dash(c: char) -> bool {
    matches!(c, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}

fn is_quote(c: char) -> bool {
    matches!(c, '"' | '“' | '”' | '„')
}

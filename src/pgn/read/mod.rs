//! The one streaming reader: bytes to lines, and lines to PGN games or EPD records.
//!
//! ```
//! use zeka::pgn::read::{Dialect, Games, Records};
//!
//! let game = Games::new(&b"1.e4 {best} e5 (1...c5) 2.Nf3!? *"[..], Dialect::Chess).next().unwrap()?;
//! assert!(game.flaw.is_none());
//! assert_eq!(game.main_line().collect::<Vec<_>>(), ["e4", "e5", "Nf3"]);
//!
//! let record = Records::new(&b"4,4/4,4 w 0 0 ;D1 2"[..], Dialect::Board).next().unwrap()?;
//! assert_eq!((record.fen.as_str(), record.operand("D1")), ("4,4/4,4 w 0 0", Some("2")));
//! # Ok::<(), zeka::pgn::read::ReadError>(())
//! ```

mod columns;
mod epd;
mod games;
mod lexer;
mod lines;
mod sheet;
mod tags;

pub use epd::{Operation, Record, Records};
pub use games::Games;
pub use sheet::{Flaw, FlawKind, GameResult, Sheet, Token, TokenKind};

pub const MAX_LINE_BYTES: usize = 1 << 20;
pub const MAX_VARIATION_DEPTH: usize = 255;
pub const MAX_PLIES: usize = 20_000;
/// With the next two, it bounds the memory that one game takes.
pub const MAX_GAME_BYTES: usize = 32 << 20;
pub const MAX_TOKENS: usize = 1_000_000;
pub const MAX_TAGS: usize = 1_000;

/// How moves and positions are spelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// Chess and its variants.
    Chess,
    /// A board game: a bare number may be a move, and a FEN has any number of fields.
    Board,
}

/// Why input could not be read. Reading goes on after a fault in one line, and ends after any other.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("it is not a plain text file")]
    NotText,
    #[error("it is empty")]
    Empty,
    #[error("it holds no game")]
    NoGames,
    #[error("it holds no position")]
    NoPositions,
    #[error("line {0}: it is longer than 1 MiB")]
    LongLine(u64),
    #[error("line {0}: a quotation is never closed")]
    OpenQuote(u64),
}

impl ReadError {
    /// Whether one line alone is refused, and the rest can still be read.
    pub fn is_in_one_line(&self) -> bool {
        matches!(self, ReadError::LongLine(_) | ReadError::OpenQuote(_))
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

//! A file's games or positions, whichever it holds.

use std::io::{Cursor, Read};

use crate::catalogue::{self, Family, GameInfo};
use crate::records::read::{self, EpdRecord, Flaw, FlawKind, Games, MoveDialect, ReadError, Records, Sheet};

/// How much of a file is looked at to tell EPD from PGN.
const HEAD_BYTES: u64 = 16 << 10;

pub enum FileItem {
    Game(Sheet),
    /// A line of EPD, with its number among the positions.
    Position(u64, Result<EpdRecord, Flaw>),
}

type FileItems<'a> = Box<dyn Iterator<Item = Result<FileItem, ReadError>> + 'a>;

pub(super) fn dialect_of(game: &GameInfo) -> MoveDialect {
    if game.family == Family::Chess { MoveDialect::Chess } else { MoveDialect::Board }
}

/// Reads `input` an item at a time. An error is the last item. Chess EPD is recognised without `is_named_epd`.
pub fn items<'a>(input: impl Read + 'a, is_named_epd: bool, game: &GameInfo) -> Result<FileItems<'a>, ReadError> {
    read_items(Box::new(input), is_named_epd, game)
}

fn read_items<'a>(
    mut input: Box<dyn Read + 'a>,
    is_named_epd: bool,
    game: &GameInfo,
) -> Result<FileItems<'a>, ReadError> {
    let mut head = Vec::new();
    input.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
    let is_epd = read::looks_like_epd(&head).unwrap_or(is_named_epd);
    let input = Cursor::new(head).chain(input);
    if !is_epd {
        let games =
            Games::new(input, dialect_of(game)).with_variants(|name| catalogue::find(name).ok().map(dialect_of));
        return Ok(Box::new(games.map(|sheet| sheet.map(FileItem::Game))));
    }
    Ok(Box::new(Records::new(input, dialect_of(game)).zip(1..).map(|(record, number)| {
        let record = match record {
            Err(ReadError::LongLine(line)) => Err(Flaw { kind: FlawKind::LongLine, line }),
            Err(ReadError::OpenQuote(line)) => Err(Flaw { kind: FlawKind::OpenQuote, line }),
            other => Ok(other?),
        };
        Ok(FileItem::Position(number, record))
    })))
}

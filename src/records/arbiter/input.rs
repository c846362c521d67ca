//! A file's games or positions, whichever it holds.

use std::collections::VecDeque;
use std::io::{Cursor, Read};

use super::epd;
use crate::catalogue::GameInfo;
use crate::records::named_game;
use crate::records::notation::Notation;
use crate::records::read::{self, EpdRecord, Flaw, FlawKind, Games, MoveDialect, ReadError, Records, Sheet};

/// How much of a file is looked at to tell EPD from PGN.
const HEAD_BYTES: u64 = 16 << 10;
/// How many lines of EPD are read ahead to settle their notation.
const MOST_LINES_AHEAD: usize = 100_000;

pub enum FileItem {
    Game(Sheet),
    Position(FilePosition),
}

/// A line of EPD.
pub struct FilePosition {
    /// Among the positions, from 1.
    pub number: u64,
    pub record: Result<EpdRecord, Flaw>,
    /// That of the whole file, if anything settles it.
    pub notation: Option<Notation>,
}

type FileItems<'a> = Box<dyn Iterator<Item = Result<FileItem, ReadError>> + 'a>;

/// Reads `input` an item at a time. An error is the last item. Chess EPD is recognised without `is_named_epd`.
pub fn items<'a>(
    input: impl Read + 'a,
    is_named_epd: bool,
    game: &'static GameInfo,
) -> Result<FileItems<'a>, ReadError> {
    read_items(Box::new(input), is_named_epd, game)
}

fn read_items<'a>(
    mut input: Box<dyn Read + 'a>,
    is_named_epd: bool,
    game: &'static GameInfo,
) -> Result<FileItems<'a>, ReadError> {
    let mut head = Vec::new();
    input.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
    let is_epd = read::looks_like_epd(&head).unwrap_or(is_named_epd);
    let input = Cursor::new(head).chain(input);
    if is_epd {
        let records = Records::new(input, MoveDialect::of(game));
        return Ok(Box::new(Positions { records, game, ahead: VecDeque::new(), count: 0, notation: None }));
    }
    let games = Games::new(input, MoveDialect::of(game)).with_variants(named_game::dialect);
    Ok(Box::new(games.map(|sheet| {
        let mut sheet = sheet?;
        named_game::migrate(&mut sheet);
        Ok(FileItem::Game(sheet))
    })))
}

struct Positions<'a> {
    records: Records<'a>,
    game: &'static GameInfo,
    ahead: VecDeque<Result<EpdRecord, ReadError>>,
    count: u64,
    notation: Option<Notation>,
}

impl Positions<'_> {
    /// Reads on to the first piece letter that only one notation has. Without one, the reading with fewer faults wins.
    fn settle_notation(&mut self) {
        while self.ahead.len() < MOST_LINES_AHEAD {
            self.notation = self.ahead.back().and_then(|record| epd::shown_notation(record.as_ref().ok()?));
            if self.notation.is_some() {
                return;
            }
            let Some(record) = self.records.next() else { break };
            self.ahead.push_back(record);
        }
        let faults =
            |notation| self.ahead.iter().flatten().filter(|record| !epd::is_legal(record, self.game, notation)).count();
        self.notation = match (faults(Notation::English), faults(Notation::Turkish)) {
            (0, 0) => None,
            (english, turkish) => Some(if turkish < english { Notation::Turkish } else { Notation::English }),
        };
    }
}

impl Iterator for Positions<'_> {
    type Item = Result<FileItem, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ahead.is_empty() {
            let record = self.records.next()?;
            let is_in_doubt = self.notation.is_none() && record.as_ref().is_ok_and(epd::needs_notation);
            self.ahead.push_back(record);
            if is_in_doubt && MoveDialect::of(self.game) == MoveDialect::Chess {
                self.settle_notation();
            }
        }
        let record = match self.ahead.pop_front()? {
            Ok(record) => Ok(record),
            Err(ReadError::LongLine(line)) => Err(Flaw { kind: FlawKind::LongLine, line }),
            Err(ReadError::OpenQuote(line)) => Err(Flaw { kind: FlawKind::OpenQuote, line }),
            Err(error) => return Some(Err(error)),
        };
        self.count += 1;
        Some(Ok(FileItem::Position(FilePosition { number: self.count, record, notation: self.notation })))
    }
}

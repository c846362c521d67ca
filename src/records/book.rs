//! Reads the openings in an EPD or PGN book, each checked against the game's rules.

use std::io::Read;

use anyhow::{Context, anyhow, ensure};
use serde::Serialize;

use super::arbiter::{self, Fault, Options};
use super::opening::Opening;
use super::read::{Games, MoveDialect, ReadError, Records, Sheet};
use crate::catalogue::{Driver, GameInfo, needs_chess960};
use crate::game::messages::{Lang, Say};
use crate::support::text::quoted;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum BookFormat {
    Epd,
    Pgn,
}

#[derive(Debug, thiserror::Error)]
pub enum BookError {
    /// Says where and why one entry is no opening. The rest can still be read.
    #[error("{0}")]
    BadEntry(String),
    #[error("line {0} has the castling rights of Chess960; name that game, as with -variant chess960")]
    Chess960(u64),
    #[error(transparent)]
    Unreadable(ReadError),
}

impl From<ReadError> for BookError {
    fn from(error: ReadError) -> BookError {
        if error.is_in_one_line() { BookError::BadEntry(error.to_string()) } else { BookError::Unreadable(error) }
    }
}

pub struct BookReader {
    game: &'static GameInfo,
    board: Box<dyn Driver>,
    start_fen: String,
    /// The most plies to take from a game.
    pub max_plies: usize,
    /// Whether a position in which the game is over passes for an opening.
    pub keeps_finished: bool,
}

impl BookReader {
    pub fn new(game: &'static GameInfo) -> BookReader {
        let board = game.driver();
        BookReader { game, start_fen: board.fen(), board, max_plies: usize::MAX, keeps_finished: false }
    }

    pub fn read(
        mut self,
        source: Box<dyn Read>,
        format: BookFormat,
    ) -> Box<dyn Iterator<Item = Result<Opening, BookError>>> {
        let dialect = MoveDialect::of(self.game);
        match format {
            BookFormat::Epd => Box::new(Records::new(source, dialect).map(move |record| {
                let record = record?;
                self.refuse_chess960(&record.fen, record.line)?;
                let opening = self.check(Some(&record.fen), &[]);
                opening.map_err(|error| BookError::BadEntry(format!("line {}: {error:#}", record.line)))
            })),
            BookFormat::Pgn => Box::new(Games::new(source, dialect).map(move |sheet| {
                let sheet = sheet?;
                self.refuse_chess960(sheet.tag("FEN").unwrap_or_default(), sheet.line)?;
                self.main_line(&sheet).map_err(|error| {
                    BookError::BadEntry(format!("game {} (line {}): {error:#}", sheet.number, sheet.line))
                })
            })),
        }
    }

    /// An engine that is not set for Chess960 would castle wrongly there, and lose by it.
    fn refuse_chess960(&self, fen: &str, line: u64) -> Result<(), BookError> {
        if self.game.is_standard_chess() && needs_chess960(fen) { Err(BookError::Chess960(line)) } else { Ok(()) }
    }

    fn main_line(&mut self, sheet: &Sheet) -> anyhow::Result<Opening> {
        match arbiter::main_line(sheet, &Options { game: self.game, ..Options::default() }) {
            Ok(line) => self.check(sheet.tag("FEN"), &line.moves),
            Err(fault) => Err(describe(&fault)),
        }
    }

    /// Plays the line, and gives the FEN and the moves their one spelling.
    fn check(&mut self, fen: Option<&str>, line: &[String]) -> anyhow::Result<Opening> {
        let board = self.board.as_mut();
        board.load(fen.unwrap_or(&self.start_fen))?;
        let fen = Some(board.fen()).filter(|fen| *fen != self.start_fen);
        let mut moves = Vec::new();
        for text in line.iter().take(self.max_plies) {
            let mv = board.spell(text).with_context(|| format!("ply {}", moves.len() + 1))?.text;
            board.play(&mv)?;
            moves.push(mv);
        }
        ensure!(self.keeps_finished || board.outcome().is_none(), "the game is already over");
        Ok(Opening { fen, moves })
    }
}

fn describe(fault: &Fault) -> anyhow::Error {
    let reason = fault.say(Lang::English);
    if fault.text.is_empty() {
        anyhow!(reason)
    } else {
        anyhow!("ply {}: move {}: {reason}", fault.at.ply, quoted(&fault.text))
    }
}

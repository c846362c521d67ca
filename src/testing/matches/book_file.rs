//! Reads the openings in a book file, each checked against the game's rules.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, anyhow, ensure};

use super::book::{BookFormat, Opening, Openings};
use crate::catalogue::{Driver, Entry, Family};
use crate::game::messages::{Lang, Say};
use crate::records::arbiter::{self, Fault, Options};
use crate::records::read::{Dialect, Games, ReadError, Records, Sheet};
use crate::support::text::quoted;

/// An opening, or where and why an entry is none.
type Item = Result<anyhow::Result<Opening>, ReadError>;

fn refusal(fault: &Fault) -> anyhow::Error {
    let place = format!("ply {}: move {}: ", fault.at.ply, quoted(&fault.text));
    anyhow!("{}{}", if fault.text.is_empty() { "" } else { &place }, fault.say(Lang::English))
}

struct Reader {
    game: &'static Entry,
    board: Box<dyn Driver>,
    dialect: Dialect,
    start: String,
    max_plies: usize,
}

impl Reader {
    fn opening(&mut self, fen: Option<&str>, line: &[String]) -> anyhow::Result<Opening> {
        let board = self.board.as_mut();
        board.load(fen.unwrap_or(&self.start))?;
        let mut opening = Opening { fen: Some(board.fen()).filter(|fen| *fen != self.start), moves: Vec::new() };
        for (text, ply) in line.iter().take(self.max_plies).zip(1..) {
            let mv = board.spell(text).with_context(|| format!("ply {ply}"))?.text;
            board.play(&mv)?;
            opening.moves.push(mv);
        }
        ensure!(board.outcome().is_none(), "the game is already over");
        Ok(opening)
    }

    fn game(&mut self, sheet: &Sheet) -> anyhow::Result<Opening> {
        let opening = match arbiter::main_line(sheet, &Options { game: self.game, ..Options::default() }) {
            Ok(line) => self.opening(sheet.tag("FEN"), &line.moves),
            Err(fault) => Err(refusal(&fault)),
        };
        opening.with_context(|| format!("game {} (line {})", sheet.number, sheet.line))
    }

    fn items(mut self, source: Box<dyn Read>, is_pgn: bool) -> Box<dyn Iterator<Item = Item>> {
        if is_pgn {
            return Box::new(Games::new(source, self.dialect).map(move |sheet| Ok(self.game(&sheet?))));
        }
        Box::new(Records::new(source, self.dialect).map(move |record| {
            let record = record?;
            Ok(self.opening(Some(&record.fen), &[]).with_context(|| format!("line {}", record.line)))
        }))
    }
}

/// Gives each opening to `keep`, and the reason for each entry that is none to `refuse`.
pub(super) fn read(
    path: &Path,
    game: &'static Entry,
    openings: &Openings,
    keep: &mut dyn FnMut(Opening),
    refuse: &mut dyn FnMut(String),
) -> anyhow::Result<()> {
    let unreadable = || format!("cannot read the book {}", path.display());
    let source: Box<dyn Read> = if path == Path::new("-") {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path).with_context(unreadable)?)
    };
    let is_named_pgn = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pgn"));
    let is_pgn = openings.format.map_or(is_named_pgn, |format| format == BookFormat::Pgn);
    let dialect = if game.family == Family::Chess { Dialect::Chess } else { Dialect::Board };
    let board = game.driver();
    let reader = Reader { game, start: board.fen(), board, dialect, max_plies: openings.plies.unwrap_or(usize::MAX) };
    for item in reader.items(source, is_pgn) {
        match item {
            Ok(Ok(opening)) => keep(opening),
            Ok(Err(reason)) => refuse(format!("{}: {reason:#}", path.display())),
            Err(error) if error.is_in_one_line() => refuse(format!("{}: {error}", path.display())),
            Err(error) => return Err(error).with_context(unreadable),
        }
    }
    Ok(())
}

//! The openings of a match, in their order of play: from an EPD, PGN or Polyglot book, or made of seeded random moves.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use serde::Serialize;

use super::convention::Convention;
use super::shuffle;
use crate::catalogue::{Family, GameInfo};
use crate::records::book::{BookError, BookFormat, BookReader};
use crate::records::opening::{MoveOrder, Opening, game_hash, play_random_moves, rng_for_game};
use crate::records::polyglot::PolyglotBook;
use crate::support::files::open_input;

/// Random lines to try at each length before settling for a shorter one.
const TRIES: usize = 50;

/// Where the openings come from.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Openings {
    /// A book is known by its content, wherever it lies.
    #[serde(skip)]
    pub file: Option<PathBuf>,
    /// `None` goes by the file's name.
    pub format: Option<BookFormat>,
    pub is_shuffled: bool,
    /// The most plies to take from a book's game, or the number of random ones.
    pub plies: Option<usize>,
    /// Openings to pass over.
    pub skipped: u64,
    #[serde(skip_serializing_if = "super::convention::is_default")]
    pub is_polyglot: bool,
}

impl Openings {
    fn random_plies(&self, game: &GameInfo) -> usize {
        self.plies.unwrap_or(if game.family == Family::Chess { 4 } else { 6 })
    }

    fn format_of(&self, path: &Path) -> BookFormat {
        let is_named_pgn = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pgn"));
        self.format.unwrap_or(if is_named_pgn { BookFormat::Pgn } else { BookFormat::Epd })
    }

    pub(super) fn title(&self, game: &GameInfo) -> String {
        match self.file.as_ref().and_then(|file| file.file_name()) {
            Some(name) => name.to_string_lossy().into_owned(),
            None if self.random_plies(game) == 0 => "no book".to_owned(),
            None => format!("{} random plies", self.random_plies(game)),
        }
    }
}

pub struct Book {
    game: &'static GameInfo,
    openings: Openings,
    /// A line `FEN|MOVES` for each opening. Books run to millions, so they share one string.
    text: String,
    /// Where each line starts, in the order of play.
    starts: Vec<usize>,
    polyglot: Option<PolyglotBook>,
    seed: u64,
}

impl Book {
    /// Reads the book, if there is one. `refuse` hears of each entry that is left out.
    pub fn load(game: &'static GameInfo, openings: &Openings, refuse: &mut dyn FnMut(String)) -> anyhow::Result<Book> {
        let mut book =
            Book { game, openings: openings.clone(), text: String::new(), starts: Vec::new(), polyglot: None, seed: 0 };
        if let Some(path) = openings.file.as_ref().filter(|_| openings.is_polyglot) {
            ensure!(game.is_standard_chess(), "a Polyglot book is for standard chess");
            book.polyglot = Some(PolyglotBook::load(path)?);
        } else if let Some(path) = &openings.file {
            book.read(path, refuse).with_context(|| format!("cannot read the book {}", path.display()))?;
            ensure!(!book.starts.is_empty(), "{} holds no opening for {}", path.display(), game.id);
        }
        Ok(book)
    }

    fn read(&mut self, path: &Path, refuse: &mut dyn FnMut(String)) -> anyhow::Result<()> {
        let source = open_input(path)?;
        let mut reader = BookReader::new(self.game);
        reader.max_plies = self.openings.plies.unwrap_or(usize::MAX);
        for entry in reader.read(source, self.openings.format_of(path)) {
            match entry {
                Ok(Opening { fen, moves }) => {
                    self.starts.push(self.text.len());
                    self.text.extend([fen.as_deref().unwrap_or_default(), "|", &moves.join(" "), "\n"]);
                }
                Err(BookError::BadEntry(reason)) => refuse(format!("{}: {reason}", path.display())),
                Err(error) => return Err(error.into()),
            }
        }
        Ok(())
    }

    pub fn checksum(&self) -> u32 {
        self.polyglot.as_ref().map_or_else(|| crc32fast::hash(self.text.as_bytes()), PolyglotBook::checksum)
    }

    pub fn seeded(mut self, seed: u64, convention: Convention) -> Book {
        match convention {
            _ if !self.openings.is_shuffled => {}
            // Sorting by a hash gives the same order on every machine and with every version of a dependency.
            Convention::Zeka => self.starts.sort_by_cached_key(|&start| game_hash(seed, start as u64)),
            Convention::Fastchess => shuffle::as_fastchess(&mut self.starts, seed),
            Convention::Cutechess => shuffle::as_cutechess(&mut self.starts, seed),
        }
        Book { seed, ..self }
    }

    /// The number of openings in the file, after which they come round again.
    pub fn size(&self) -> Option<u64> {
        (!self.starts.is_empty()).then_some(self.starts.len() as u64)
    }

    pub fn opening(&self, index: u64) -> Opening {
        let index = index.wrapping_add(self.openings.skipped);
        let Some(size) = self.size() else { return self.random_opening(index) };
        let start = self.starts[(index % size) as usize];
        let line = self.text[start..].lines().next().unwrap_or_default();
        let (fen, moves) = line.split_once('|').unwrap_or_default();
        Opening {
            fen: (!fen.is_empty()).then(|| fen.to_owned()),
            moves: moves.split_whitespace().map(str::to_owned).collect(),
        }
    }

    fn random_opening(&self, index: u64) -> Opening {
        let mut rng = rng_for_game(self.seed, index);
        let mut board = self.game.driver();
        if let Some(book) = &self.polyglot {
            let moves = std::iter::from_fn(|| book.play(&mut *board, &mut rng));
            return Opening { fen: None, moves: moves.take(self.openings.plies.unwrap_or(usize::MAX)).collect() };
        }
        let array = rng.u32(..960);
        let mut fen = None;
        if self.game.drawn_start(array, &mut rng).is_some_and(|start| board.load(&start).is_ok()) {
            fen = Some(board.fen());
        }
        let mut plies = self.openings.random_plies(self.game);
        while plies > 0 {
            for _ in 0..TRIES {
                if let Some(moves) = play_random_moves(&mut *board, plies, MoveOrder::Sorted, &mut rng) {
                    return Opening { fen, moves };
                }
                while board.undo() {}
            }
            plies /= 2;
        }
        Opening { fen, moves: Vec::new() }
    }
}

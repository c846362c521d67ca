//! Openings: from an EPD or PGN book, or made of seeded random moves.

use std::path::PathBuf;

use serde::Serialize;

use super::book_file;
use crate::catalogue::{Entry, Family};
use crate::chess::chess960_fen;
use crate::game::CastlingStyle;
use crate::support::zobrist::mix;

/// Random lines to try at each length before settling for a shorter one.
const TRIES: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum BookFormat {
    Epd,
    Pgn,
}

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
}

impl Openings {
    fn random_plies(&self, game: &Entry) -> usize {
        self.plies.unwrap_or(if game.family == Family::Chess { 4 } else { 6 })
    }

    pub(super) fn title(&self, game: &Entry) -> String {
        match self.file.as_ref().and_then(|file| file.file_name()) {
            Some(name) => name.to_string_lossy().into_owned(),
            None => format!("{} random plies", self.random_plies(game)),
        }
    }
}

/// A position in which the game is not over, and the way to it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Opening {
    /// `None` for the start position.
    pub fen: Option<String>,
    pub moves: Vec<String>,
}

pub(super) struct Book {
    game: &'static Entry,
    openings: Openings,
    /// A line `FEN|MOVES` for each opening. Books run to millions, so they share one string.
    text: String,
    /// Where each line starts, in the order of play.
    starts: Vec<usize>,
    seed: u64,
}

impl Book {
    /// Reads the book, if there is one. `refuse` hears of each entry that is left out.
    pub fn load(game: &'static Entry, openings: &Openings, refuse: &mut dyn FnMut(String)) -> anyhow::Result<Book> {
        let (mut text, mut starts) = (String::new(), Vec::new());
        if let Some(path) = &openings.file {
            let mut keep = |Opening { fen, moves }| {
                starts.push(text.len());
                text.extend([fen.as_deref().unwrap_or_default(), "|", &moves.join(" "), "\n"]);
            };
            book_file::read(path, game, openings, &mut keep, refuse)?;
            anyhow::ensure!(!starts.is_empty(), "{} holds no opening for {}", path.display(), game.id);
        }
        Ok(Book { game, openings: openings.clone(), text, starts, seed: 0 })
    }

    pub fn checksum(&self) -> u32 {
        crc32fast::hash(self.text.as_bytes())
    }

    pub fn seeded(mut self, seed: u64) -> Book {
        if self.openings.is_shuffled {
            // Sorting by a hash gives the same order on every machine and with every version of a dependency.
            self.starts.sort_by_cached_key(|&start| mix(mix(seed) ^ start as u64));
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
        let line = self.text[self.starts[(index % size) as usize]..].lines().next().unwrap_or_default();
        let (fen, moves) = line.split_once('|').unwrap_or_default();
        Opening {
            fen: (!fen.is_empty()).then(|| fen.to_owned()),
            moves: moves.split_whitespace().map(str::to_owned).collect(),
        }
    }

    fn random_opening(&self, index: u64) -> Opening {
        let mut random = fastrand::Rng::with_seed(mix(mix(self.seed) ^ index));
        let mut board = self.game.driver();
        let is_chess960 = self.game.castling_style == CastlingStyle::KingTakesRook;
        let rank = random.u32(..960);
        let fen = (is_chess960 && board.load(&chess960_fen(rank, rank)).is_ok()).then(|| board.fen());
        let halved = |&plies: &usize| (plies > 1).then_some(plies / 2);
        let lengths = std::iter::successors(Some(self.openings.random_plies(self.game)), halved);
        for plies in lengths.flat_map(|plies| [plies; TRIES]) {
            let mut moves = Vec::new();
            while moves.len() < plies && board.outcome().is_none() {
                let mut legal = board.legal();
                legal.sort_unstable();
                let mv = legal.swap_remove(random.u32(..legal.len() as u32) as usize);
                board.play(&mv).expect("a listed move is legal");
                moves.push(mv);
            }
            if board.outcome().is_none() {
                return Opening { fen, moves };
            }
            while board.undo() {}
        }
        Opening { fen, moves: Vec::new() }
    }
}

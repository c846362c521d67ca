//! Polyglot opening books: entries of 16 bytes, sorted by the position's key.

use std::path::Path;

use anyhow::{Context, bail, ensure};
use shakmaty::fen::Fen;
use shakmaty::zobrist::Zobrist64;
use shakmaty::{CastlingMode, Chess, EnPassantMode, Position};

use crate::catalogue::Driver;

const ENTRY_BYTES: usize = 16;
const MAX_BYTES: u64 = 1 << 30;

pub struct PolyglotBook(Vec<u8>);

fn key(entry: &[u8; ENTRY_BYTES]) -> u64 {
    (u128::from_be_bytes(*entry) >> 64) as u64
}

fn weight(entry: &[u8; ENTRY_BYTES]) -> u64 {
    u16::from_be_bytes([entry[10], entry[11]]).into()
}

/// Castling is the king taking its rook, which every board of chess reads.
fn move_text(entry: &[u8; ENTRY_BYTES]) -> String {
    let code = u16::from_be_bytes([entry[8], entry[9]]);
    let square = |bits: u16| format!("{}{}", char::from(b'a' + (bits & 7) as u8), (bits >> 3 & 7) + 1);
    let promotion = ["", "n", "b", "r", "q"].get(usize::from(code >> 12)).unwrap_or(&"");
    format!("{}{}{promotion}", square(code >> 6), square(code))
}

impl PolyglotBook {
    pub fn load(path: &Path) -> anyhow::Result<PolyglotBook> {
        let read = || {
            let metadata = path.metadata()?;
            ensure!(metadata.is_file() && metadata.len() <= MAX_BYTES, "it is not a file of up to 1 GiB");
            let book = PolyglotBook(std::fs::read(path)?);
            let is_whole = !book.0.is_empty() && book.0.len().is_multiple_of(ENTRY_BYTES);
            ensure!(is_whole, "it is no Polyglot book: its length is not a multiple of {ENTRY_BYTES} bytes");
            if let Some(index) = book.entries().windows(2).position(|pair| key(&pair[0]) > key(&pair[1])) {
                bail!("it is no Polyglot book: entry {} is out of order", index + 2);
            }
            Ok(book)
        };
        read().with_context(|| format!("cannot read the book {}", path.display()))
    }

    fn entries(&self) -> &[[u8; ENTRY_BYTES]] {
        self.0.as_chunks().0
    }

    pub fn checksum(&self) -> u32 {
        crc32fast::hash(&self.0)
    }

    /// Plays one of the book's moves, by their weights, and returns it. It declines to repeat or to end the game.
    pub fn play(&self, board: &mut dyn Driver, rng: &mut fastrand::Rng) -> Option<String> {
        let position: Chess = board.fen().parse::<Fen>().ok()?.into_position(CastlingMode::Chess960).ok()?;
        let Zobrist64(wanted) = position.zobrist_hash(EnPassantMode::PseudoLegal);
        let rest = &self.entries()[self.entries().partition_point(|entry| key(entry) < wanted)..];
        let found = &rest[..rest.partition_point(|entry| key(entry) == wanted)];
        let total: u64 = found.iter().map(weight).sum();
        let mut lot = rng.u64(..total.max(1));
        let chosen = found.iter().find(|entry| lot.checked_sub(weight(entry)).map(|left| lot = left).is_none())?;
        let text = board.spell(&move_text(chosen)).ok()?.text;
        board.play(&text).ok()?;
        if board.outcome().is_some() || board.recent_keys().contains(&board.key()) {
            board.undo();
            return None;
        }
        Some(text)
    }
}

//! The PGN file of a match: adding games to it, and finding them there again.

use std::fs::{File, OpenOptions};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::ensure;

use super::journal::PgnSpan;
use super::pgn_out::{MARK_TAG, NUMBER_TAG};
use crate::game::Side;
use crate::records::read::{GameResult, Games, MoveDialect};
use crate::records::write::PGN;
use crate::support::files::{Output, is_stream};

const GAME_START: &[u8] = b"[Event \"";

pub(super) struct PgnFile {
    pub path: PathBuf,
    file: File,
    /// False for a pipe or a device, which cannot be read back.
    pub is_plain: bool,
}

/// A whole game of the match, as the file has it.
pub(super) struct MarkedGame {
    pub number: u64,
    /// The colour that its result names.
    pub winner: Option<Side>,
    pub span: PgnSpan,
}

fn ends_a_game(bytes: &[u8]) -> bool {
    ["1-0\n\n", "0-1\n\n", "1/2\n\n"].iter().any(|end| bytes.ends_with(end.as_bytes()))
}

fn span_of(bytes: &[u8], offset: u64) -> PgnSpan {
    PgnSpan { offset, length: bytes.len() as u64, checksum: crc32fast::hash(bytes) }
}

impl MarkedGame {
    fn read(bytes: &[u8], offset: u64, mark: &str) -> Option<MarkedGame> {
        let sheet = Games::new(bytes, MoveDialect::Board).next()?.ok()?;
        if sheet.tag(MARK_TAG) != Some(mark) || !ends_a_game(bytes) || bytes.contains(&0) {
            return None;
        }
        let winner = GameResult::parse(sheet.tag("Result")?)?.winner();
        Some(MarkedGame { number: sheet.tag(NUMBER_TAG)?.parse().ok()?, winner, span: span_of(bytes, offset) })
    }
}

impl PgnFile {
    pub fn open(path: &Path, inputs: &[PathBuf]) -> io::Result<PgnFile> {
        let inputs: Vec<&Path> = inputs.iter().map(PathBuf::as_path).collect();
        Ok(PgnFile { path: path.to_owned(), file: Output::append(path, PGN, &inputs)?, is_plain: !is_stream(path) })
    }

    fn bytes_at(&mut self, offset: u64, length: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.file.seek(SeekFrom::Start(offset))?;
        (&self.file).take(length).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// An appending handle cannot shorten its file on Windows.
    fn cut(&self, length: u64) -> io::Result<()> {
        OpenOptions::new().write(true).open(&self.path)?.set_len(length)
    }

    /// Whether the file holds a game whole. The stump of one at the end is removed.
    pub fn holds(&mut self, span: PgnSpan) -> anyhow::Result<bool> {
        let bytes = self.bytes_at(span.offset, span.length)?;
        if crc32fast::hash(&bytes) == span.checksum {
            return Ok(true);
        }
        // A power cut can leave zeros where the data never arrived.
        if bytes.contains(&0) {
            return Ok(false);
        }
        ensure!(
            (bytes.len() as u64) < span.length && !ends_a_game(&bytes),
            "{} has been changed since the match wrote to it; -fresh starts the match anew",
            self.path.display()
        );
        if !bytes.is_empty() {
            self.cut(span.offset)?;
        }
        Ok(false)
    }

    /// The games from `offset` on that carry `mark`. What a power cut has left of one at the end is removed.
    pub fn marked_games(&mut self, mark: &str, mut offset: u64) -> io::Result<Vec<MarkedGame>> {
        // Another shard may be adding a game.
        let _ = self.file.lock();
        self.file.seek(SeekFrom::Start(offset))?;
        let mut reader = BufReader::new(&self.file);
        let mut games = Vec::new();
        let mut bytes = Vec::new();
        loop {
            let earlier = bytes.len();
            if reader.read_until(b'\n', &mut bytes)? == 0 {
                break;
            }
            let length = if earlier > 0 && bytes[earlier..].starts_with(GAME_START) {
                earlier
            } else if ends_a_game(&bytes) {
                bytes.len()
            } else {
                continue;
            };
            games.extend(MarkedGame::read(&bytes[..length], offset, mark));
            bytes.drain(..length);
            offset += length as u64;
        }
        let is_ours = String::from_utf8_lossy(&bytes).contains(&format!("[{MARK_TAG} \"{mark}\"]"));
        let lacks_moves = bytes.starts_with(GAME_START) && !bytes.windows(2).any(|pair| pair == b"\n\n");
        if is_ours || lacks_moves || bytes.ends_with(&[0]) {
            self.cut(offset)?;
        }
        let _ = self.file.unlock();
        Ok(games)
    }

    /// Empties the file if asked, makes sure that the next game starts on a line of its own, and returns where.
    pub fn prepare(&mut self, is_replaced: bool) -> io::Result<u64> {
        if is_replaced {
            self.cut(0)?;
        }
        let length = self.file.metadata()?.len();
        if length > 0 && self.bytes_at(length - 1, 1)? != b"\n" {
            self.file.write_all(b"\n\n")?;
        }
        Ok(self.file.metadata()?.len())
    }

    /// Where [`PgnFile::add`] will put `text`. Until then the file is locked, since shards on one machine may share it.
    pub fn reserve(&self, text: &str) -> io::Result<PgnSpan> {
        if !self.is_plain {
            return Ok(PgnSpan::default());
        }
        let _ = self.file.lock();
        Ok(span_of(text.as_bytes(), self.file.metadata()?.len()))
    }

    pub fn add(&mut self, text: &str) -> io::Result<()> {
        self.file.write_all(text.as_bytes())?;
        let _ = self.file.unlock();
        Ok(())
    }
}

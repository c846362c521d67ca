//! Keeps each game as it ends, in the state file and the PGN, and brings the two back in step after a kill.
//!
//! The state file is written first and names the bytes that the PGN is about to get. A game counts only
//! if those bytes are there, so a kill between the two writes neither loses a game nor doubles it.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use super::config::Storage;
use super::journal::{Journal, PgnSpan, SavedGame, SavedMatch};
use super::scores::Scores;

/// Games end roughly in order: a place this far beyond their number is damage, and would cost memory.
const MAX_LEAD: u64 = 1 << 24;

struct PgnFile {
    path: PathBuf,
    file: File,
    /// False for a pipe or a device, which cannot be read back.
    is_plain: bool,
}

impl PgnFile {
    fn open(path: &Path) -> anyhow::Result<PgnFile> {
        let is_plain = fs::metadata(path).map_or(true, |metadata| metadata.is_file());
        let file = OpenOptions::new().read(is_plain).append(true).create(true).open(path);
        Ok(PgnFile { path: path.to_owned(), file: file.with_context(|| cannot_write(path))?, is_plain })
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
    fn holds(&mut self, span: PgnSpan) -> anyhow::Result<bool> {
        let bytes = self.bytes_at(span.offset, span.length)?;
        if crc32fast::hash(&bytes) == span.checksum {
            return Ok(true);
        }
        let ends_a_game = ["1-0\n\n", "0-1\n\n", "1/2\n\n"].iter().any(|end| bytes.ends_with(end.as_bytes()));
        ensure!(
            (bytes.len() as u64) < span.length && !ends_a_game,
            "{} has been changed since the match wrote to it; -fresh starts the match anew",
            self.path.display()
        );
        if !bytes.is_empty() {
            self.cut(span.offset)?;
        }
        Ok(false)
    }

    /// Makes sure that the first game starts on a line of its own.
    fn end_last_line(&mut self) -> io::Result<()> {
        let length = self.file.metadata()?.len();
        if length > 0 && self.bytes_at(length - 1, 1)? != b"\n" {
            self.file.write_all(b"\n\n")?;
        }
        Ok(())
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

fn cannot_use(state: &Path) -> String {
    format!("cannot use the state file {}", state.display())
}

pub(super) struct Archive {
    journal: Option<Journal>,
    pgn: Option<PgnFile>,
    /// Whether the state file stays when the match is over.
    is_kept: bool,
    /// Whether the state file holds this match already.
    is_resumed: bool,
    header: SavedMatch,
}

impl Archive {
    /// Opens the files, changing neither. `header` is for a new match: a saved one brings its own.
    pub fn open(storage: &Storage, header: SavedMatch, warn: &mut dyn FnMut(String)) -> anyhow::Result<Archive> {
        let pgn = storage.pgn.as_deref().map(PgnFile::open).transpose()?;
        let path = match &storage.state {
            Some(path) => path.clone(),
            None => storage.folder.join(format!("zeka-{}.state", header.identity)),
        };
        ensure!(path.exists() || !storage.must_resume, "there is no unfinished match with these settings and engines");
        let is_kept = storage.state.is_some();
        let mut archive = Archive { journal: None, pgn, is_kept, is_resumed: false, header };
        let mut journal = match Journal::open(&path).with_context(|| cannot_use(&path)) {
            Ok(journal) => journal,
            // No file was asked for, so the match can do without.
            Err(error) if !is_kept && archive.pgn.is_none() => {
                warn(format!("{error:#}; this match cannot be resumed"));
                return Ok(archive);
            }
            Err(error) => return Err(error),
        };
        if let Some(saved) = journal.header().with_context(|| cannot_use(&path))?
            && !storage.is_fresh
        {
            if saved.identity == archive.header.identity {
                archive.header = saved;
                archive.is_resumed = true;
            } else if storage.must_resume || !journal.has_ended() {
                bail!("{} holds a match with other settings, engines or book; -fresh discards it", path.display());
            }
        }
        archive.journal = Some(journal);
        Ok(archive)
    }

    pub fn seed(&self) -> u64 {
        self.header.seed
    }

    pub fn state_path(&self) -> Option<&Path> {
        self.journal.as_ref().map(|journal| journal.path.as_path())
    }

    /// Enters the saved games in `scores`, or begins a new match.
    pub fn restore(&mut self, scores: &mut Scores, replaces_pgn: bool) -> anyhow::Result<()> {
        let mut pgn = self.pgn.as_mut().filter(|pgn| pgn.is_plain);
        if let Some(pgn) = &pgn
            && replaces_pgn
            && !self.is_resumed
        {
            pgn.cut(0).with_context(|| cannot_write(&pgn.path))?;
        }
        let mut accept = |entry: SavedGame| {
            if let Some(pgn) = &mut pgn
                && !pgn.holds(entry.span)?
            {
                return Ok(false);
            }
            let is_near = entry.place < scores.game_count() + MAX_LEAD;
            ensure!(is_near && scores.record(entry.place, entry.result), "it is no new result of this match");
            Ok(true)
        };
        if let Some(journal) = &mut self.journal {
            let outcome = if self.is_resumed { journal.replay(&mut accept) } else { journal.begin(&self.header) };
            outcome.with_context(|| cannot_use(&journal.path))?;
        }
        if let Some(pgn) = pgn {
            pgn.end_last_line().with_context(|| cannot_write(&pgn.path))?;
        }
        Ok(())
    }

    pub fn add(&mut self, place: u64, result: u8, text: &str) -> anyhow::Result<()> {
        let mut span = PgnSpan::default();
        if let Some(pgn) = self.pgn.as_ref().filter(|pgn| pgn.is_plain) {
            // Shards on one machine may share a PGN file.
            let _ = pgn.file.lock();
            let offset = pgn.file.metadata().with_context(|| cannot_write(&pgn.path))?.len();
            span = PgnSpan { offset, length: text.len() as u64, checksum: crc32fast::hash(text.as_bytes()) };
        }
        if let Some(journal) = &mut self.journal {
            journal.append(SavedGame { place, result, span }).with_context(|| cannot_write(&journal.path))?;
        }
        if let Some(pgn) = &mut self.pgn {
            pgn.file.write_all(text.as_bytes()).with_context(|| cannot_write(&pgn.path))?;
            let _ = pgn.file.unlock();
        }
        Ok(())
    }

    /// Closes the state of a match that is over.
    pub fn close(self) -> anyhow::Result<()> {
        let Some(mut journal) = self.journal else { return Ok(()) };
        let outcome = if self.is_kept { journal.end() } else { fs::remove_file(&journal.path) };
        outcome.with_context(|| cannot_write(&journal.path))
    }
}

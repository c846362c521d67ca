//! The state file: a line of JSON about the match, then a line for each finished game. It is only ever appended to.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use serde::{Deserialize, Serialize};

use super::convention::Convention;
use super::identity::Identity;

const FORMAT: &str = "zeka match state";
const VERSION: u32 = 2;
const END: &str = "end\n";
const LINE_BYTES: u64 = 1 << 20;

/// The first line of a state file.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedMatch {
    format: String,
    version: u32,
    /// See [`Identity::state`].
    pub(super) identity: String,
    pub(super) seed: u64,
    /// The length that the PGN file had before the match. Version 1 lacks it.
    pub(super) pgn_start: Option<u64>,
    /// Version 1 lacks it.
    #[serde(default)]
    pub convention: Convention,
    /// The folder that the match was started in, and its command line.
    pub folder: PathBuf,
    pub arguments: Vec<String>,
}

/// Where a game's text lies in the PGN file. All zero where there is none.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PgnSpan {
    pub offset: u64,
    pub length: u64,
    pub checksum: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct SavedGame {
    pub place: u64,
    pub result: u8,
    pub span: PgnSpan,
}

impl SavedGame {
    fn parse(line: &str) -> Option<SavedGame> {
        let fields: Vec<&str> = line.split_whitespace().collect();
        let [place, result, offset, length, checksum] = fields[..] else { return None };
        let span =
            PgnSpan { offset: offset.parse().ok()?, length: length.parse().ok()?, checksum: checksum.parse().ok()? };
        let result = u8::try_from(result.parse::<char>().ok()?).ok()?;
        Some(SavedGame { place: place.parse().ok()?, result, span })
    }
}

/// The next line with its newline. A last line that a kill cut short counts as not written.
fn whole_line(reader: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    let bytes = reader.take(LINE_BYTES).read_until(b'\n', &mut line)?;
    let is_whole = line.ends_with(b"\n") || bytes as u64 == LINE_BYTES;
    Ok(is_whole.then(|| String::from_utf8_lossy(&line).into_owned()))
}

impl SavedMatch {
    pub(super) fn new(identity: String, seed: u64, convention: Convention, arguments: Vec<String>) -> SavedMatch {
        let folder = std::env::current_dir().ok().filter(|folder| folder.to_str().is_some()).unwrap_or_default();
        SavedMatch {
            format: FORMAT.to_owned(),
            version: VERSION,
            identity,
            seed,
            pgn_start: None,
            convention,
            folder,
            arguments,
        }
    }

    /// Reads the head of a state file.
    pub fn load(path: &Path) -> anyhow::Result<SavedMatch> {
        let read = || SavedMatch::read(&File::open(path)?)?.context("it is empty");
        read().with_context(|| format!("cannot resume from {}", path.display()))
    }

    /// Version 1 gave every command line zeka's own meaning.
    pub fn predates_conventions(&self) -> bool {
        self.version == 1
    }

    /// Whether the match in the state file at `path` is over.
    pub fn has_ended(path: &Path) -> bool {
        let mut last = [0; END.len()];
        let tail = io::SeekFrom::End(-(END.len() as i64));
        let read = File::open(path).and_then(|mut file| file.seek(tail).and_then(|_| file.read_exact(&mut last)));
        read.is_ok() && last == END.as_bytes()
    }

    /// Whether the state file at `path`, which begins with this, holds the match of `identity`.
    pub(super) fn is_of(&self, identity: &Identity, path: &Path) -> bool {
        if self.version > 1 {
            return self.identity == identity.state;
        }
        // Version 1 knows nothing of the files that options name, so their age must tell.
        let saved = path.metadata().and_then(|metadata| metadata.modified()).ok();
        self.identity == identity.state_without_files && identity.files_changed <= saved
    }

    fn read(mut file: &File) -> anyhow::Result<Option<SavedMatch>> {
        if file.metadata()?.len() == 0 {
            return Ok(None);
        }
        file.rewind()?;
        let line = whole_line(&mut BufReader::new(file))?.unwrap_or_default();
        let fields: serde_json::Value = serde_json::from_str(&line).unwrap_or_default();
        ensure!(fields["format"] == FORMAT, "it is not the state file of a zeka match");
        let version = &fields["version"];
        let is_known = version.as_u64().is_some_and(|version| (1..=VERSION.into()).contains(&version));
        ensure!(is_known, "it has version {version}, and this zeka reads up to {VERSION}");
        Ok(Some(serde_json::from_value(fields).context("line 1 is damaged")?))
    }
}

/// An open state file, locked against other runners.
pub(super) struct Journal {
    pub path: PathBuf,
    file: File,
}

impl Journal {
    pub fn open(path: &Path) -> anyhow::Result<Journal> {
        let file = OpenOptions::new().read(true).write(true).create(true).truncate(false).open(path)?;
        ensure!(file.metadata()?.is_file(), "it is not a plain file");
        // Some network file systems have no locks.
        ensure!(!matches!(file.try_lock(), Err(TryLockError::WouldBlock)), "another match is using it");
        Ok(Journal { path: path.to_owned(), file })
    }

    /// `None` for an empty file.
    pub fn header(&self) -> anyhow::Result<Option<SavedMatch>> {
        SavedMatch::read(&self.file)
    }

    pub fn begin(&mut self, header: &SavedMatch) -> anyhow::Result<()> {
        self.cut(0)?;
        self.file.write_all((serde_json::to_string(header)? + "\n").as_bytes())?;
        // After a power cut, this line is enough to find the games in the PGN.
        Ok(self.file.sync_all()?)
    }

    /// Shows each entry to `accept`. The first that it declines is removed, with all that follow.
    pub fn replay(&mut self, accept: &mut dyn FnMut(SavedGame) -> anyhow::Result<bool>) -> anyhow::Result<()> {
        self.file.rewind()?;
        let mut reader = BufReader::new(&self.file);
        let mut kept = reader.skip_until(b'\n')?;
        for number in 2.. {
            let Some(line) = whole_line(&mut reader)?.filter(|line| line != END) else { break };
            let Some(entry) = SavedGame::parse(&line) else { bail!("line {number} is damaged") };
            if !accept(entry).with_context(|| format!("line {number}"))? {
                break;
            }
            kept += line.len();
        }
        Ok(self.cut(kept as u64)?)
    }

    fn cut(&mut self, length: u64) -> io::Result<()> {
        self.file.set_len(length)?;
        self.file.seek(io::SeekFrom::End(0)).map(drop)
    }

    pub fn append(&mut self, SavedGame { place, result, span }: SavedGame) -> io::Result<()> {
        let PgnSpan { offset, length, checksum } = span;
        self.file.write_all(format!("{place} {} {offset} {length} {checksum}\n", char::from(result)).as_bytes())
    }

    pub fn end(&mut self) -> io::Result<()> {
        self.file.write_all(END.as_bytes())
    }
}

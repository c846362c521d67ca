//! What tells one match from another: its terms, its engines' programs, and the files that they are given.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::Serialize;

use super::config::{Config, Entrant, MatchTerms};

pub(super) struct Identity {
    /// Of the terms, the book, and the files that the engines' options and arguments name.
    terms: String,
    programs: Vec<Option<u32>>,
    /// Names the saved state. Beside the above it covers the shard and the PGN's name.
    pub state: String,
    /// The same without those files, by which a state of version 1 goes.
    pub state_without_files: String,
    /// When the newest of those files was changed.
    pub files_changed: Option<SystemTime>,
}

fn checksum(value: &impl Serialize) -> serde_json::Result<String> {
    Ok(format!("{:08x}", crc32fast::hash(&serde_json::to_vec(value)?)))
}

fn file_checksum(path: &Path) -> Option<u32> {
    let mut reader = BufReader::with_capacity(1 << 16, File::open(path).ok()?);
    let mut hasher = crc32fast::Hasher::new();
    while !reader.fill_buf().ok()?.is_empty() {
        hasher.update(reader.buffer());
        reader.consume(reader.buffer().len());
    }
    Some(hasher.finalize())
}

impl Entrant {
    /// The paths that its options and arguments may be. A log is left out, since the engine writes to it.
    fn named_paths(&self) -> Vec<PathBuf> {
        let launch = &self.setup.launch;
        let mut named: Vec<(&str, &str)> = Vec::new();
        for (name, value) in &self.setup.options {
            named.extend(value.as_deref().map(|value| (name.as_str(), value)));
        }
        let mut flag = "";
        for argument in &launch.arguments {
            named.push(argument.split_once('=').unwrap_or((flag, argument)));
            flag = if argument.starts_with('-') { argument } else { "" };
        }
        named.retain(|(name, value)| {
            !name.to_lowercase().contains("log") && !value.is_empty() && !value.ends_with(".log")
        });
        let folder = launch.folder.as_deref().unwrap_or(Path::new(""));
        named.iter().flat_map(|(_, value)| std::env::split_paths(value)).map(|path| folder.join(path)).collect()
    }
}

impl MatchTerms {
    fn named_files(&self) -> Vec<PathBuf> {
        let books = self.entrants.iter().filter_map(|entrant| entrant.manners.book.clone());
        let others = books.chain(self.game.file.map(PathBuf::from));
        self.entrants.iter().flat_map(Entrant::named_paths).chain(others).filter(|path| path.is_file()).collect()
    }

    /// The Syzygy tables in the folders that are named. They are too large to read, and their names say what they hold.
    fn named_tables(&self) -> Vec<String> {
        let paths = self.entrants.iter().flat_map(Entrant::named_paths).chain(self.adjudication.table_folders.clone());
        let entries = paths.flat_map(fs::read_dir).flatten().flatten();
        let mut names: Vec<String> = entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
        names.retain(|name| name.ends_with(".rtbw") || name.ends_with(".rtbz"));
        names.sort();
        names
    }

    /// All that the match and its engines read, which no output may replace.
    pub fn input_files(&self) -> Vec<PathBuf> {
        let programs = self.entrants.iter().filter_map(|entrant| entrant.setup.launch.locate());
        programs.chain(self.named_files()).chain(self.openings.file.clone()).collect()
    }
}

impl Identity {
    pub fn new(Config { terms, storage, shard, .. }: &Config, book_checksum: u32) -> serde_json::Result<Identity> {
        let program = |entrant: &Entrant| file_checksum(&entrant.setup.launch.locate()?);
        let programs: Vec<Option<u32>> = terms.entrants.iter().map(program).collect();
        let pgn_name = storage.pgn.as_ref().and_then(|path| path.file_name()).map(|name| name.to_string_lossy());
        let of_state = |terms: &str| checksum(&(terms, shard.to_string(), &programs, &pgn_name));

        let without_files = checksum(&(terms, book_checksum))?;
        let files = terms.named_files();
        let tables = terms.named_tables();
        let with_files = if files.is_empty() && tables.is_empty() {
            without_files.clone()
        } else {
            let contents: Vec<Option<u32>> = files.iter().map(|path| file_checksum(path)).collect();
            checksum(&(&without_files, contents, tables))?
        };
        Ok(Identity {
            state: of_state(&with_files)?,
            state_without_files: of_state(&without_files)?,
            files_changed: files.iter().filter_map(|path| fs::metadata(path).ok()?.modified().ok()).max(),
            terms: with_files,
            programs,
        })
    }

    /// What all the shards of a run share, even if each has built the engines for itself.
    pub fn run(&self, seed: u64) -> serde_json::Result<String> {
        checksum(&(&self.terms, seed))
    }

    /// What marks this match's games in a PGN file that may hold others too.
    pub fn mark(&self, seed: u64) -> serde_json::Result<String> {
        checksum(&(&self.terms, seed, &self.programs))
    }
}

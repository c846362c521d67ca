//! Keeps each game as it ends, in the state file and the PGN, and brings the two back in step after a kill.
//!
//! The state file is written first and names the bytes that the PGN is about to get. A game counts only
//! if those bytes are there, so a kill between the two writes neither loses a game nor doubles it. A power cut can
//! lose the state's last lines as well, and then the games are taken from the PGN, by their mark.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, bail, ensure};

use super::config::Config;
use super::identity::Identity;
use super::journal::{Journal, PgnSpan, SavedGame, SavedMatch};
use super::pgn_file::PgnFile;
use super::scores::{Scores, result_letter};
use crate::game::shard::Shard;

/// Games end roughly in order: a place this far beyond their number is damage, and would cost memory.
const MAX_LEAD: u64 = 1 << 24;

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
    pub fn open(
        config: &Config,
        identity: &Identity,
        header: SavedMatch,
        warn: &mut dyn FnMut(String),
    ) -> anyhow::Result<Archive> {
        let storage = &config.storage;
        let pgn = storage.pgn.as_deref().map(|path| PgnFile::open(path, &config.terms.input_files())).transpose()?;
        let names = [&identity.state, &identity.state_without_files];
        let [usual, older] = names.map(|name| storage.folder.join(format!("zeka-{name}.state")));
        let path = match &storage.state {
            Some(path) => path.clone(),
            None if SavedMatch::load(&older).is_ok_and(|saved| saved.is_of(identity, &older)) => older,
            None => usual,
        };
        ensure!(path.exists() || !storage.must_resume, "there is no unfinished match with these settings and engines");
        let is_named = storage.state.is_some();
        // A scheduler may well run a finished shard again, and its games would be the same ones.
        let is_kept = is_named || (config.shard != Shard::WHOLE && pgn.as_ref().is_some_and(|pgn| pgn.is_plain));
        let mut archive = Archive { journal: None, pgn, is_kept, is_resumed: false, header };
        let journal = match Journal::open(&path).with_context(|| cannot_use(&path)) {
            Ok(journal) => journal,
            // No file was asked for, so the match can do without.
            Err(error) if !is_named && archive.pgn.is_none() => {
                warn(format!("{error:#}; this match cannot be resumed"));
                return Ok(archive);
            }
            Err(error) => return Err(error),
        };
        if let Some(saved) = journal.header().with_context(|| cannot_use(&path))?
            && !storage.is_fresh
        {
            if saved.is_of(identity, &path) {
                archive.header = saved;
                archive.is_resumed = true;
            } else if storage.must_resume || !SavedMatch::has_ended(&path) {
                bail!(
                    "{} holds a match with other settings, engines, files or book; -fresh discards it",
                    path.display()
                );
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

    /// Enters the saved games in `scores`, or begins a new match. Its games carry `mark`.
    pub fn restore(&mut self, scores: &mut Scores, config: &Config, mark: &str) -> anyhow::Result<()> {
        if self.is_resumed {
            let end = self.replay(scores)?;
            self.adopt(scores, config, mark, end)?;
        }
        if let Some(pgn) = self.pgn.as_mut().filter(|pgn| pgn.is_plain) {
            let length = pgn.prepare(config.storage.replaces_pgn && !self.is_resumed);
            self.header.pgn_start = Some(length.with_context(|| cannot_write(&pgn.path))?);
        }
        match &mut self.journal {
            Some(journal) if !self.is_resumed => journal.begin(&self.header).with_context(|| cannot_use(&journal.path)),
            _ => Ok(()),
        }
    }

    /// Enters the games that both files have, and returns where the last of them ends in the PGN.
    fn replay(&mut self, scores: &mut Scores) -> anyhow::Result<u64> {
        let mut pgn = self.pgn.as_mut().filter(|pgn| pgn.is_plain);
        let mut end = self.header.pgn_start.unwrap_or(0);
        let mut accept = |entry: SavedGame| {
            if let Some(pgn) = &mut pgn
                && !pgn.holds(entry.span)?
            {
                return Ok(false);
            }
            let is_near = entry.place < scores.game_count() + MAX_LEAD;
            ensure!(is_near && scores.record(entry.place, entry.result), "it is no new result of this match");
            end = entry.span.offset.saturating_add(entry.span.length);
            Ok(true)
        };
        if let Some(journal) = &mut self.journal {
            journal.replay(&mut accept).with_context(|| cannot_use(&journal.path))?;
        }
        Ok(end)
    }

    /// Enters the games that only the PGN has, from `offset` on.
    fn adopt(&mut self, scores: &mut Scores, config: &Config, mark: &str, offset: u64) -> anyhow::Result<()> {
        let Some(pgn) = self.pgn.as_mut().filter(|pgn| pgn.is_plain) else { return Ok(()) };
        let Some(journal) = &mut self.journal else { return Ok(()) };
        let mut games =
            pgn.marked_games(mark, offset).with_context(|| format!("cannot read {}", pgn.path.display()))?;
        let last_number = games.iter().map(|game| game.number).max().unwrap_or(0);
        let schedule = scores.plan.schedule.clone();
        let fixtures = (0..schedule.places(scores.shard).min(scores.game_count() + MAX_LEAD))
            .filter_map(|place| Some((schedule.fixture(config.shard, place)?.number, place)))
            .take_while(|&(number, _)| number <= last_number);
        let places: HashMap<u64, u64> = fixtures.collect();
        // Those of other shards have no place here.
        games.retain(|game| places.contains_key(&game.number));
        for game in games {
            let place = places[&game.number];
            let result = result_letter(game.winner.map(|colour| config.terms.game.colour(colour)));
            if scores.record(place, result) {
                journal
                    .append(SavedGame { place, result, span: game.span })
                    .with_context(|| cannot_write(&journal.path))?;
            }
        }
        Ok(())
    }

    pub fn add(&mut self, place: u64, result: u8, text: &str) -> anyhow::Result<()> {
        let span = match &self.pgn {
            Some(pgn) => pgn.reserve(text).with_context(|| cannot_write(&pgn.path))?,
            None => PgnSpan::default(),
        };
        if let Some(journal) = &mut self.journal {
            journal.append(SavedGame { place, result, span }).with_context(|| cannot_write(&journal.path))?;
        }
        if let Some(pgn) = &mut self.pgn {
            pgn.add(text).with_context(|| cannot_write(&pgn.path))?;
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

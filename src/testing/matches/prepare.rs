//! Everything that is checked before the first game: the book, the engines, and the saved state.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::anyhow;

use super::adjudication::Adjudicator;
use super::archive::Archive;
use super::book::Book;
use super::config::{Config, Entrant};
use super::encounters::Encounters;
use super::identity::Identity;
use super::journal::SavedMatch;
use super::runner::{EngineLog, Match, MatchContext};
use super::schedule::{self, Schedule};
use super::scores::{MatchPlan, Scores};
use crate::game::shard::Shard;
use crate::records::polyglot::PolyglotBook;
use crate::records::write::PGN;
use crate::support::files::{FileKind, Output};
use crate::support::text::quoted;
use crate::testing::client::{EngineClient, Hooks, Tap};

/// An engine may print anything there.
const ERRORS: FileKind = FileKind {
    name: "a log",
    is_start: |head| !(PGN.is_start)(head) && !head.contains('\0') && !head.starts_with(['<', '{']),
};

/// Something to tell the user before the match.
pub enum Remark {
    Warning(String),
    /// An engine's name, and an option that it does not list.
    UnlistedOption(String, String),
    /// A book's entry that is left out.
    Refusal(String),
}

/// `name`, with a number if it is taken.
fn unused_name(name: &str, taken: &[String]) -> String {
    let name = name.replace(char::is_control, " ");
    let mut candidate = name.clone();
    let mut number = 1;
    while taken.contains(&candidate) {
        number += 1;
        candidate = format!("{name}-{number}");
    }
    candidate
}

/// Who follows the exchange with the engines.
pub(super) struct Listeners {
    pub cancel: Arc<AtomicBool>,
    engine_log: Option<EngineLog>,
    /// For each entrant.
    errors_files: Vec<Option<Arc<File>>>,
    keeps_lines: bool,
}

impl Listeners {
    fn open(config: &Config, cancel: Arc<AtomicBool>, engine_log: Option<EngineLog>) -> anyhow::Result<Listeners> {
        let inputs = config.terms.input_files();
        let inputs: Vec<&Path> = inputs.iter().map(PathBuf::as_path).collect();
        let open = |path: &Path| Output::append(path, ERRORS, &inputs).map(Arc::new);
        let files = config.terms.entrants.iter().map(|entrant| entrant.errors_file.as_deref().map(open).transpose());
        let keeps_lines = config.checks_lines || config.storage.pgn_style.needs_lines();
        Ok(Listeners { cancel, engine_log, errors_files: files.collect::<Result<_, _>>()?, keeps_lines })
    }

    pub fn hooks(&self, entrant: usize, name: &str, board: usize, ponders: bool) -> Hooks {
        let label = format!("{name}({board})");
        let engine_log = self.engine_log.clone();
        let errors_file = self.errors_files[entrant].clone();
        let is_tapped = engine_log.is_some() || errors_file.is_some();
        let tap: Tap = Arc::new(move |mark, line| {
            if let Some(engine_log) = &engine_log {
                engine_log(&label, mark, line);
            }
            if let Some(mut file) = errors_file.as_deref().filter(|_| mark == '!') {
                let _ = file.write_all(format!("{line}\n").as_bytes());
            }
        });
        let Listeners { cancel, keeps_lines, .. } = self;
        Hooks {
            cancel: cancel.clone(),
            tap: is_tapped.then_some(tap),
            talks_unasked: ponders,
            keeps_lines: *keeps_lines,
        }
    }
}

/// Starts each engine, to learn its name and protocol. Only the two that play first stay running.
fn start_engines(
    config: &mut Config,
    listeners: &Listeners,
    remark: &mut dyn FnMut(Remark),
) -> anyhow::Result<(Vec<String>, Vec<EngineClient>)> {
    let mut names = Vec::new();
    let mut engines = Vec::new();
    for Entrant { name, setup, pace, ponders, .. } in &mut config.terms.entrants {
        let program = setup.launch.program.clone();
        let hooks = listeners.hooks(names.len(), name.as_ref().unwrap_or(&program), 1, *ponders);
        let engine = setup.start(config.terms.game, pace.answer_timeout(), &hooks);
        let engine = engine.map_err(|error| anyhow!("engine {} {}", quoted(&program), error.in_full()))?;
        setup.dialect = Some(engine.dialect);
        let name = unused_name(name.as_ref().or(engine.name.as_ref()).unwrap_or(&program), &names);
        for option in &engine.unlisted_options {
            remark(Remark::UnlistedOption(name.clone(), option.clone()));
        }
        for warning in &engine.warnings {
            remark(Remark::Warning(format!("{name} says {warning}")));
        }
        names.push(name);
        if engines.len() < 2 { engines.push(engine) } else { engine.quit() }
    }
    Ok((names, engines))
}

impl Match {
    /// Checks all that can be checked, and restores the games that are saved. Setting `cancel` interrupts the match.
    pub fn prepare(
        mut config: Config,
        cancel: Arc<AtomicBool>,
        engine_log: Option<EngineLog>,
        remark: &mut dyn FnMut(Remark),
    ) -> anyhow::Result<Match> {
        let book = Book::load(config.terms.game, &config.terms.openings, &mut |text| remark(Remark::Refusal(text)))?;
        let adjudicator = Adjudicator::new(&config.terms.adjudication, config.terms.convention)?;
        let own_book = |entrant: &Entrant| entrant.manners.book.as_deref().map(PolyglotBook::load).transpose();
        let own_books = config.terms.entrants.iter().map(own_book).collect::<anyhow::Result<_>>()?;
        let listeners = Listeners::open(&config, cancel, engine_log)?;
        let identity = Identity::new(&config, book.checksum())?;
        let (names, engines) = start_engines(&mut config, &listeners, remark)?;

        let Config { terms, storage, shard, .. } = &config;
        let seed = match terms.seed {
            Some(seed) => seed,
            None if *shard == Shard::WHOLE => fastrand::u32(..).into(),
            // Shards must agree on a seed without meeting.
            None => 0,
        };
        let header = SavedMatch::new(identity.state.clone(), seed, terms.convention, storage.arguments.clone());
        let mut archive = Archive::open(&config, &identity, header, &mut |text| remark(Remark::Warning(text)))?;

        let seed = archive.seed();
        let (encounters, pairings) =
            terms.encounters.map(|rules| Encounters::new(rules, names.len(), terms.leaders)).unzip();
        let schedule = Schedule {
            pairings: pairings.unwrap_or_else(|| schedule::pairings(names.len(), terms.leaders)),
            encounters,
            rounds: terms.rounds,
            games_per_round: terms.games_per_round,
            grouping: terms.grouping,
            seed,
        };
        let plan = MatchPlan {
            run: identity.run(seed)?,
            game: terms.game.id.to_owned(),
            names,
            conditions: terms.conditions(),
            schedule,
            sprt: terms.sprt,
            counts_pairs: terms.counts_pairs,
        };
        let mut scores = Scores::new(plan, *shard);
        let mark = identity.mark(seed)?;
        archive.restore(&mut scores, &config, &mark)?;
        let names = scores.plan.names.clone();
        let book = book.seeded(seed, terms.convention);
        let context = MatchContext { config, names, mark, book, adjudicator, seed, own_books, listeners };
        Ok(Match { context, archive, scores, engines })
    }
}

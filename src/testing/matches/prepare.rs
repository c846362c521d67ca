//! Everything that is checked before the first game: the book, the engines, and the saved state.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::anyhow;

use super::adjudication::Adjudicator;
use super::archive::Archive;
use super::book::Book;
use super::config::{Config, Entrant};
use super::journal::Header;
use super::runner::{Match, Stage, Wiretap};
use super::schedule::{self, Schedule};
use super::scores::{Plan, Scores};
use crate::game::shard::Shard;
use crate::support::text::quoted;
use crate::testing::client::{Engine, Hooks, Tap};

/// Something to tell the user before the match.
pub enum Remark {
    Warning(String),
    /// A book's entry that is left out.
    Refusal(String),
}

fn checksum(value: &impl serde::Serialize) -> anyhow::Result<String> {
    Ok(format!("{:08x}", crc32fast::hash(&serde_json::to_vec(value)?)))
}

/// Tells a rebuilt engine from the one that played the saved games.
fn program_checksum(entrant: &Entrant) -> Option<u32> {
    let mut reader = BufReader::with_capacity(1 << 16, File::open(entrant.setup.launch.locate()?).ok()?);
    let mut hasher = crc32fast::Hasher::new();
    while !reader.fill_buf().ok()?.is_empty() {
        hasher.update(reader.buffer());
        reader.consume(reader.buffer().len());
    }
    Some(hasher.finalize())
}

/// `name`, with a number if it is taken.
fn unused_name(name: &str, taken: &[String]) -> String {
    let name = name.replace(char::is_control, " ");
    let numbered = (2..).map(|number| format!("{name}-{number}"));
    std::iter::once(name.clone()).chain(numbered).find(|candidate| !taken.contains(candidate)).unwrap_or_default()
}

pub(super) fn hooks(
    cancel: &Arc<AtomicBool>,
    wiretap: Option<&Wiretap>,
    name: &str,
    board: usize,
    ponders: bool,
) -> Hooks {
    let label = format!("{name}({board})");
    let tap = wiretap.cloned().map(|wiretap| Arc::new(move |mark, line: &str| wiretap(&label, mark, line)) as Tap);
    Hooks { cancel: cancel.clone(), tap, talks_unasked: ponders }
}

/// Starts each engine, to learn its name and protocol. Only the two that play first stay running.
fn meet_engines(
    config: &mut Config,
    cancel: &Arc<AtomicBool>,
    wiretap: Option<&Wiretap>,
    remark: &mut dyn FnMut(Remark),
) -> anyhow::Result<(Vec<String>, Vec<Engine>)> {
    let (mut names, mut engines) = (Vec::new(), Vec::new());
    for Entrant { name, setup, pace, ponders, .. } in &mut config.terms.entrants {
        let program = setup.launch.program.clone();
        let hooks = hooks(cancel, wiretap, name.as_ref().unwrap_or(&program), 1, *ponders);
        let engine = setup.start(config.terms.game, pace.patience(), &hooks);
        let engine = engine.map_err(|error| anyhow!("engine {} {}", quoted(&program), error.in_full()))?;
        setup.dialect = Some(engine.dialect);
        let name = unused_name(name.as_ref().or(engine.name.as_ref()).unwrap_or(&program), &names);
        for option in &engine.unlisted_options {
            remark(Remark::Warning(format!("{name} does not list the option {option}")));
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
        wiretap: Option<Wiretap>,
        remark: &mut dyn FnMut(Remark),
    ) -> anyhow::Result<Match> {
        let book = Book::load(config.terms.game, &config.terms.openings, &mut |text| remark(Remark::Refusal(text)))?;
        let adjudicator = Adjudicator::new(&config.terms.adjudication)?;
        let terms_checksum = checksum(&(&config.terms, book.checksum()))?;
        let (names, engines) = meet_engines(&mut config, &cancel, wiretap.as_ref(), remark)?;

        let Config { terms, storage, shard, .. } = &config;
        let programs: Vec<_> = terms.entrants.iter().map(program_checksum).collect();
        let pgn_name = storage.pgn.as_ref().and_then(|path| path.file_name()).map(|name| name.to_string_lossy());
        let identity = checksum(&(&terms_checksum, shard.to_string(), programs, pgn_name))?;
        // Shards must agree on a seed without meeting.
        let seed = terms.seed.unwrap_or_else(|| if *shard == Shard::WHOLE { fastrand::u32(..).into() } else { 0 });
        let header = Header::new(identity, seed, storage.arguments.clone());
        let mut archive = Archive::open(storage, header, &mut |text| remark(Remark::Warning(text)))?;

        let seed = archive.seed();
        let pairings = schedule::pairings(names.len(), terms.leaders);
        let (rounds, games_per_round, grouping) = (terms.rounds, terms.games_per_round, terms.grouping);
        let plan = Plan {
            run: checksum(&(&terms_checksum, seed))?,
            game: terms.game.id.to_owned(),
            names,
            conditions: terms.conditions(),
            schedule: Schedule { pairings, rounds, games_per_round, grouping, seed },
            sprt: terms.sprt,
            counts_pairs: terms.counts_pairs,
        };
        let mut scores = Scores::new(plan, *shard);
        archive.restore(&mut scores, storage.replaces_pgn)?;
        let names = scores.plan.names.clone();
        let stage = Stage { config, names, book: book.seeded(seed), adjudicator, cancel, wiretap };
        Ok(Match { stage, archive, scores, engines })
    }
}

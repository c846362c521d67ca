//! Everything that is checked before the first game: the book, the engines, and the saved state.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::anyhow;

use super::adjudication::Adjudicator;
use super::archive::Archive;
use super::book::Book;
use super::config::{Config, Entrant};
use super::identity::Identity;
use super::journal::SavedMatch;
use super::runner::{EngineLog, Match, MatchContext};
use super::schedule::{self, Schedule};
use super::scores::{MatchPlan, Scores};
use crate::game::shard::Shard;
use crate::support::text::quoted;
use crate::testing::client::{EngineClient, Hooks, Tap};

/// Something to tell the user before the match.
pub enum Remark {
    Warning(String),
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

pub(super) fn hooks(
    cancel: &Arc<AtomicBool>,
    engine_log: Option<&EngineLog>,
    name: &str,
    board: usize,
    ponders: bool,
) -> Hooks {
    let label = format!("{name}({board})");
    let tap =
        engine_log.cloned().map(|engine_log| Arc::new(move |mark, line: &str| engine_log(&label, mark, line)) as Tap);
    Hooks { cancel: cancel.clone(), tap, talks_unasked: ponders }
}

/// Starts each engine, to learn its name and protocol. Only the two that play first stay running.
fn start_engines(
    config: &mut Config,
    cancel: &Arc<AtomicBool>,
    engine_log: Option<&EngineLog>,
    remark: &mut dyn FnMut(Remark),
) -> anyhow::Result<(Vec<String>, Vec<EngineClient>)> {
    let mut names = Vec::new();
    let mut engines = Vec::new();
    for Entrant { name, setup, pace, ponders, .. } in &mut config.terms.entrants {
        let program = setup.launch.program.clone();
        let hooks = hooks(cancel, engine_log, name.as_ref().unwrap_or(&program), 1, *ponders);
        let engine = setup.start(config.terms.game, pace.answer_timeout(), &hooks);
        let engine = engine.map_err(|error| anyhow!("engine {} {}", quoted(&program), error.in_full()))?;
        setup.dialect = Some(engine.dialect);
        let name = unused_name(name.as_ref().or(engine.name.as_ref()).unwrap_or(&program), &names);
        for option in &engine.unlisted_options {
            remark(Remark::Warning(format!("{name} does not list the option {option}")));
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
        let adjudicator = Adjudicator::new(&config.terms.adjudication)?;
        let identity = Identity::new(&config, book.checksum())?;
        let (names, engines) = start_engines(&mut config, &cancel, engine_log.as_ref(), remark)?;

        let Config { terms, storage, shard, .. } = &config;
        let seed = match terms.seed {
            Some(seed) => seed,
            None if *shard == Shard::WHOLE => fastrand::u32(..).into(),
            // Shards must agree on a seed without meeting.
            None => 0,
        };
        let header = SavedMatch::new(identity.state.clone(), seed, storage.arguments.clone());
        let mut archive = Archive::open(&config, &identity, header, &mut |text| remark(Remark::Warning(text)))?;

        let seed = archive.seed();
        let schedule = Schedule {
            pairings: schedule::pairings(names.len(), terms.leaders),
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
        let context = MatchContext { config, names, mark, book: book.seeded(seed), adjudicator, cancel, engine_log };
        Ok(Match { context, archive, scores, engines })
    }
}

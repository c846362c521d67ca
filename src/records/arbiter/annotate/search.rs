//! Searching every position of some games, each on whichever thread is free.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use anyhow::Context;

use super::{Annotated, Evaluation, Study};
use crate::catalogue::{Driver, Entry, Family};
use crate::game::limits::{Limits, Signals};
use crate::game::messages::{Lang, Say};
use crate::game::settings::Settings;
use crate::support::system::spawn_searcher;

/// How many earlier moves the engine is told, so that it sees repetitions.
const KNOWN_PLIES: usize = 100;
/// The table is cleared for each position, so it should be no larger than a search can fill.
const NODES_PER_MEGABYTE: u64 = 50_000;
const MAX_HASH_MB: u64 = 64;

/// What the engine makes of one position.
pub(super) struct Finding {
    pub evaluation: Evaluation,
    pub line: Vec<String>,
}

/// One engine for each thread. Every search starts afresh, so the findings do not depend on their number.
pub struct Analysts {
    engines: Vec<Analyst>,
    limits: Limits,
}

/// The engine of the game that a thread last worked on.
#[derive(Default)]
struct Analyst(Option<(&'static str, Box<dyn Driver>)>);

impl Analysts {
    pub fn new(threads: usize, limits: Limits) -> Analysts {
        Analysts { engines: (0..threads.max(1)).map(|_| Analyst::default()).collect(), limits }
    }

    /// `searched` is called once for each position.
    pub fn annotate(&mut self, studies: Vec<Study>, searched: &(dyn Fn() + Sync)) -> anyhow::Result<Vec<Annotated>> {
        let mut findings = self.search_all(&studies, searched)?.into_iter();
        let conclude = |study: Study| {
            let own: Vec<Finding> = findings.by_ref().take(study.positions()).collect();
            study.conclude(&own).map_err(|fault| anyhow::anyhow!(fault.say(Lang::English)))
        };
        studies.into_iter().map(conclude).collect()
    }

    fn search_all(&mut self, studies: &[Study], searched: &(dyn Fn() + Sync)) -> anyhow::Result<Vec<Finding>> {
        let positions = studies.iter().flat_map(|study| (0..study.positions()).map(move |index| (study, index)));
        let jobs: Vec<_> = positions.map(|(study, index)| (study, index, OnceLock::new())).collect();
        let (next, limits) = (AtomicUsize::new(0), &self.limits);
        let work = |analyst: &mut Analyst| {
            while let Some((study, index, finding)) = jobs.get(next.fetch_add(1, Ordering::Relaxed)) {
                finding.get_or_init(|| analyst.search(study, *index, limits));
                searched();
            }
        };
        thread::scope(|scope| {
            // Whichever threads the system grants share all the work.
            for analyst in self.engines.iter_mut().take(jobs.len()) {
                let _ = spawn_searcher(scope, || work(analyst));
            }
        });
        jobs.into_iter().map(|(.., finding)| finding.into_inner().context("no search thread would start")?).collect()
    }
}

impl Analyst {
    fn engine(&mut self, game: &'static Entry, limits: &Limits) -> &mut dyn Driver {
        self.0.take_if(|(id, _)| *id != game.id);
        let (_, engine) = self.0.get_or_insert_with(|| {
            let hash_mb = limits.nodes.map_or(16, |nodes| (nodes / NODES_PER_MEGABYTE).clamp(1, MAX_HASH_MB));
            let mut engine = game.driver();
            engine.configure(&Settings { hash_mb: hash_mb as usize, ..Settings::default() });
            (game.id, engine)
        });
        engine.as_mut()
    }

    /// Searches the position after `plies` moves.
    fn search(&mut self, study: &Study, plies: usize, limits: &Limits) -> anyhow::Result<Finding> {
        let game = study.report.game;
        let engine = self.engine(game, limits);
        let known = study.plies[..plies].iter().rev().take(KNOWN_PLIES);
        let first = plies - known.take_while(|ply| game.family != Family::Chess || ply.uci != "0000").count();
        engine.load(&study.fens[first])?;
        study.plies[first..plies].iter().try_for_each(|ply| engine.play(&ply.uci))?;
        engine.forget();
        let best = engine.think(None, limits, &Signals::start(), &mut |_| {});
        Ok(Finding { evaluation: Evaluation::of(best.score, engine.turn()), line: best.line })
    }
}

//! Searching every position of some games, each on whichever thread is free.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use anyhow::Context;

use super::{Annotated, Assessment, PendingGame};
use crate::catalogue::{Driver, Family, GameInfo};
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
pub(super) struct SearchedPosition {
    pub evaluation: Assessment,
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
    pub fn annotate(
        &mut self,
        waiting: Vec<PendingGame>,
        searched: &(dyn Fn() + Sync),
    ) -> anyhow::Result<Vec<Annotated>> {
        let mut findings = self.search_all(&waiting, searched)?.into_iter();
        let conclude = |pending: PendingGame| {
            let own: Vec<SearchedPosition> = findings.by_ref().take(pending.positions()).collect();
            pending.conclude(&own).map_err(|fault| anyhow::anyhow!(fault.say(Lang::English)))
        };
        waiting.into_iter().map(conclude).collect()
    }

    fn search_all(
        &mut self,
        waiting: &[PendingGame],
        searched: &(dyn Fn() + Sync),
    ) -> anyhow::Result<Vec<SearchedPosition>> {
        let positions = waiting.iter().flat_map(|pending| (0..pending.positions()).map(move |index| (pending, index)));
        let jobs: Vec<_> = positions.map(|(pending, index)| (pending, index, OnceLock::new())).collect();
        let next = AtomicUsize::new(0);
        let limits = &self.limits;
        let work = |analyst: &mut Analyst| {
            while let Some((pending, index, finding)) = jobs.get(next.fetch_add(1, Ordering::Relaxed)) {
                finding.get_or_init(|| analyst.search(pending, *index, limits));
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
    fn engine(&mut self, game: &'static GameInfo, limits: &Limits) -> &mut dyn Driver {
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
    fn search(&mut self, pending: &PendingGame, plies: usize, limits: &Limits) -> anyhow::Result<SearchedPosition> {
        let game = pending.report.game;
        let engine = self.engine(game, limits);
        // The engine takes no null move in chess, so it is told only what came after the last one.
        let recent = pending.plies[..plies].iter().rev().take(KNOWN_PLIES);
        let known = recent.take_while(|ply| game.family != Family::Chess || ply.uci != "0000").count();
        let first = plies - known;
        engine.load(&pending.fens[first])?;
        for ply in &pending.plies[first..plies] {
            engine.play(&ply.uci)?;
        }
        engine.forget();
        let best = engine.think(None, limits, &Signals::start(), &mut |_| {});
        Ok(SearchedPosition { evaluation: Assessment::of(best.score, engine.turn()), line: best.line })
    }
}

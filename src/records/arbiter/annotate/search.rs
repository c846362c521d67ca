//! Searching every position of some games, each on whichever thread is free.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use anyhow::Context;

use super::{Annotated, Assessment, PendingGame, puzzles};
use crate::catalogue::{Driver, Family, GameInfo};
use crate::game::limits::{Limits, Signals};
use crate::game::messages::{Lang, Say};
use crate::game::score::Score;
use crate::game::settings::Settings;
use crate::support::system::spawn_searcher;

/// How many earlier moves the engine is told, so that it sees repetitions.
const KNOWN_PLIES: usize = 100;
/// The table is cleared for each position, so it should be no larger than a search can fill.
const NODES_PER_MEGABYTE: u64 = 50_000;
const MAX_HASH_MB: u64 = 64;

/// An engine. Every search starts afresh, so the findings do not depend on which one gets a position.
pub trait Analyst: Send {
    /// The mover's score and the best line, after `moves` from `fen`. There is a move to make.
    fn search(&mut self, game: &'static GameInfo, fen: &str, moves: &[String]) -> anyhow::Result<(Score, Vec<String>)>;
}

/// What the engine makes of one position.
pub(super) struct SearchedPosition {
    pub evaluation: Assessment,
    pub line: Vec<String>,
}

/// zeka's own engine for the game that it last worked on.
pub struct OwnAnalyst {
    limits: Limits,
    engine: Option<Box<dyn Driver>>,
}

impl OwnAnalyst {
    pub fn new(limits: Limits) -> OwnAnalyst {
        OwnAnalyst { limits, engine: None }
    }
}

impl Analyst for OwnAnalyst {
    fn search(&mut self, game: &'static GameInfo, fen: &str, moves: &[String]) -> anyhow::Result<(Score, Vec<String>)> {
        self.engine.take_if(|engine| engine.game() != game);
        let engine = self.engine.get_or_insert_with(|| {
            let hash_mb = self.limits.nodes.map_or(16, |nodes| (nodes / NODES_PER_MEGABYTE).clamp(1, MAX_HASH_MB));
            let mut engine = game.driver();
            engine.configure(&Settings { hash_mb: hash_mb as usize, ..Settings::default() });
            engine
        });
        engine.load(fen)?;
        moves.iter().try_for_each(|mv| engine.play(mv))?;
        engine.forget();
        let best = engine.think(None, &self.limits, &Signals::start(), &mut |_| {});
        Ok((best.score, best.line))
    }
}

impl PendingGame {
    /// Searches the position after `plies` moves, and after `then` if that is given.
    pub(super) fn search(
        &self,
        analyst: &mut dyn Analyst,
        plies: usize,
        then: Option<&str>,
    ) -> anyhow::Result<SearchedPosition> {
        let mut game = self.report.game;
        // No engine takes a null move in chess, so it is told only what came after the last one.
        let recent = self.plies[..plies].iter().rev().take(KNOWN_PLIES);
        let first = plies - recent.take_while(|ply| game.family != Family::Chess || ply.uci != "0000").count();
        let fen = &self.fens[first];
        if game.is_standard_chess() && crate::catalogue::needs_chess960(fen) {
            game = crate::catalogue::chess960();
        }
        let moves: Vec<String> =
            self.plies[first..plies].iter().map(|ply| ply.uci.as_str()).chain(then).map(str::to_owned).collect();
        let mut board = game.driver();
        board.load(fen)?;
        moves.iter().try_for_each(|mv| board.play(mv))?;
        if let Some(outcome) = board.outcome().filter(|_| then.is_some() || board.legal().is_empty()) {
            return Ok(SearchedPosition { evaluation: Assessment::Over(outcome.winner), line: Vec::new() });
        }
        let (score, line) = analyst.search(game, fen, &moves)?;
        Ok(SearchedPosition { evaluation: Assessment::of(score, board.turn()), line })
    }
}

/// One engine for each thread.
pub struct Analysts(pub Vec<Box<dyn Analyst>>);

impl Analysts {
    /// `searched` is called once for each position.
    pub fn annotate(
        &mut self,
        waiting: Vec<PendingGame>,
        searched: &(dyn Fn() + Sync),
    ) -> anyhow::Result<Vec<Annotated>> {
        let positions = waiting.iter().flat_map(|pending| (0..pending.positions()).map(move |plies| (pending, plies)));
        let positions: Vec<_> = positions.collect();
        let search = |analyst: &mut dyn Analyst, index: usize| {
            let (pending, plies) = positions[index];
            pending.search(analyst, plies, None).inspect(|_| searched())
        };
        let mut findings = self.share(positions.len(), &search)?.into_iter();
        let conclude = |pending: PendingGame| {
            let own: Vec<SearchedPosition> = findings.by_ref().take(pending.positions()).collect();
            pending.conclude(&own).map_err(|fault| anyhow::anyhow!(fault.say(Lang::English)))
        };
        waiting.into_iter().map(conclude).collect()
    }

    /// The game's mistakes that have one clear answer, as lines of EPD.
    pub fn puzzles(&mut self, game: &Annotated) -> anyhow::Result<Vec<String>> {
        let candidates = puzzles::candidates(game);
        let test = |analyst: &mut dyn Analyst, index: usize| puzzles::test(game, candidates[index], analyst);
        Ok(self.share(candidates.len(), &test)?.into_iter().flatten().collect())
    }

    fn share<T: Send + Sync>(
        &mut self,
        jobs: usize,
        work: &(dyn Fn(&mut dyn Analyst, usize) -> anyhow::Result<T> + Sync),
    ) -> anyhow::Result<Vec<T>> {
        let results: Vec<OnceLock<anyhow::Result<T>>> = (0..jobs).map(|_| OnceLock::new()).collect();
        let next = AtomicUsize::new(0);
        let take_turns = |analyst: &mut dyn Analyst| {
            while let index = next.fetch_add(1, Ordering::Relaxed)
                && let Some(result) = results.get(index)
            {
                if result.get_or_init(|| work(analyst, index)).is_err() {
                    next.store(jobs, Ordering::Relaxed);
                }
            }
        };
        thread::scope(|scope| {
            // Whichever threads the system grants share all the work.
            for analyst in self.0.iter_mut().take(jobs) {
                let _ = spawn_searcher(scope, || take_turns(analyst.as_mut()));
            }
        });
        results.into_iter().map(|result| result.into_inner().context("no search thread would start")?).collect()
    }
}

//! Runs a match: hands games to the boards, each a thread with its own engines, and takes in the results.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};
use std::{mem, thread};

use anyhow::Context;

use super::adjudication::Adjudicator;
use super::archive::Archive;
use super::book::Book;
use super::config::{Config, Entrant};
use super::game_record::GameRecord;
use super::player::Player;
use super::prepare::hooks;
use super::referee::Referee;
use super::schedule::Fixture;
use super::scores::{Scores, result_letter};
use crate::testing::client::Engine;

/// Hears every line between the runner and an engine: the engine's name and board, the line's mark, and the line.
pub type Wiretap = Arc<dyn Fn(&str, char, &str) + Send + Sync>;

/// Hears of each game once it is saved. An error ends the match, which can be resumed.
pub type Observer<'a> = dyn FnMut(&GameRecord, &Scores) -> anyhow::Result<()> + 'a;

/// What all boards share.
pub(super) struct Stage {
    pub config: Config,
    pub names: Vec<String>,
    pub book: Book,
    pub adjudicator: Adjudicator,
    pub cancel: Arc<AtomicBool>,
    pub wiretap: Option<Wiretap>,
}

/// A match that is ready to be played, or played on.
pub struct Match {
    pub(super) stage: Stage,
    pub(super) archive: Archive,
    pub(super) scores: Scores,
    /// The first entrants' processes, already running.
    pub(super) engines: Vec<Engine>,
}

/// A game's place in the shard's list, and the game.
type Job = (u64, Fixture);

struct Finished {
    board: usize,
    place: u64,
    /// The game and its PGN; `None` if it was interrupted.
    game: anyhow::Result<Option<(GameRecord, String)>>,
}

impl Stage {
    fn is_cancelled(&self) -> bool {
        self.cancel.load(Ordering::Relaxed)
    }

    fn run_board<'s>(&'s self, board: usize, engines: Vec<Engine>, jobs: Receiver<Job>, results: Sender<Finished>) {
        let mut engines = engines.into_iter();
        let player = |(entrant, name): (&'s Entrant, &String)| {
            Player::new(
                entrant,
                hooks(&self.cancel, self.wiretap.as_ref(), name, board + 1, entrant.ponders),
                engines.next(),
            )
        };
        let mut players: Vec<_> = self.config.terms.entrants.iter().zip(&self.names).map(player).collect();
        for (place, fixture) in jobs {
            let idle = players.iter_mut().enumerate().filter(|(index, _)| !fixture.players.contains(index));
            idle.for_each(|(_, player)| player.quit());
            let _ = results.send(Finished { board, place, game: self.play(&mut players, fixture) });
            let rested = Instant::now() + self.config.pause;
            while Instant::now() < rested && !self.is_cancelled() {
                thread::sleep(self.config.pause.min(Duration::from_millis(10)));
            }
        }
        players.iter_mut().for_each(Player::quit);
    }

    fn play(&self, players: &mut [Player<'_>], fixture: Fixture) -> anyhow::Result<Option<(GameRecord, String)>> {
        let Config { terms, storage, .. } = &self.config;
        let players = players.get_disjoint_mut(fixture.players)?;
        let game =
            Referee::new(terms.game, &self.adjudicator, players, self.book.opening(fixture.opening))?.play(fixture);
        // Whatever signalled the runner may have signalled the engines too, and that is not their fault.
        let game = game.filter(|game| game.conclusion.forfeit.is_none() || !self.is_cancelled());
        Ok(game.map(|game| {
            let text = storage.pgn.as_ref().map(|_| storage.pgn_style.write(&game, terms, &self.names));
            (game, text.unwrap_or_default())
        }))
    }
}

/// Goes through the shard's list of games.
#[derive(Default)]
struct Queue {
    next_place: u64,
}

impl Queue {
    /// The next game to play. While the SPRT is past a bound, only groups that have begun are played on.
    fn next(&mut self, scores: &Scores) -> Option<Job> {
        let schedule = &scores.plan.schedule;
        while self.next_place < schedule.places(scores.shard) {
            let place = self.next_place;
            let is_new_group = place.is_multiple_of(schedule.group_size()) && place >= scores.results().len() as u64;
            if is_new_group && scores.accepted().is_some() {
                break;
            }
            self.next_place += 1;
            if let Some(fixture) = schedule.fixture(scores.shard, place).filter(|_| !scores.is_played(place)) {
                return Some((place, fixture));
            }
        }
        None
    }
}

impl Match {
    pub fn scores(&self) -> &Scores {
        &self.scores
    }

    pub fn state_path(&self) -> Option<&Path> {
        self.archive.state_path()
    }

    /// The number of openings in the book file.
    pub fn book_size(&self) -> Option<u64> {
        self.stage.book.size()
    }

    /// Plays until the match is over or interrupted. No engine is left running.
    pub fn play(&mut self, observer: &mut Observer<'_>) -> anyhow::Result<()> {
        let Match { stage, archive, scores, engines } = self;
        let stage = &*stage;
        thread::scope(|scope| {
            let (sink, results) = mpsc::channel();
            let (mut boards, mut idle) = (Vec::<Sender<Job>>::new(), Vec::new());
            let mut queue = Queue::default();
            let mut run = || loop {
                while boards.len() - idle.len() < stage.config.concurrency && !stage.is_cancelled() {
                    let Some(job) = queue.next(scores) else { break };
                    let board = idle.pop().unwrap_or(boards.len());
                    if board == boards.len() {
                        let ((sender, jobs), engines, sink) = (mpsc::channel(), mem::take(engines), sink.clone());
                        let work = move || stage.run_board(board, engines, jobs, sink);
                        thread::Builder::new().spawn_scoped(scope, work).context("cannot start another board")?;
                        boards.push(sender);
                    }
                    boards[board].send(job)?;
                }
                if idle.len() == boards.len() {
                    return anyhow::Ok(());
                }
                let Finished { board, place, game } = results.recv()?;
                idle.push(board);
                if let Some((game, text)) = game? {
                    let result = result_letter(game.conclusion.winner);
                    archive.add(place, result, &text)?;
                    scores.record(place, result);
                    observer(&game, scores)?;
                }
            };
            run().inspect_err(|_| stage.cancel.store(true, Ordering::Relaxed))
        })
    }

    /// Marks the saved state as over. Call it last: until then, the same command resumes the match.
    pub fn close(self) -> anyhow::Result<()> {
        self.archive.close()
    }
}

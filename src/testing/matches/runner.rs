//! Runs a match: hands games to the boards, each a thread with its own engines, and takes in the results.

use std::mem;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, Scope};
use std::time::{Duration, Instant};

use anyhow::Context;

use super::adjudication::Adjudicator;
use super::archive::Archive;
use super::book::Book;
use super::config::Config;
use super::convention::Convention;
use super::game_record::GameRecord;
use super::player::Player;
use super::prepare::Listeners;
use super::referee::Referee;
use super::schedule::Fixture;
use super::scores::{Scores, result_letter};
use crate::records::polyglot::PolyglotBook;
use crate::support::system::bind_thread;
use crate::testing::client::EngineClient;

/// Hears every line between the runner and an engine: the engine's name and board, the line's mark, and the line.
pub type EngineLog = Arc<dyn Fn(&str, char, &str) + Send + Sync>;

pub enum MatchEvent<'a> {
    Started(Fixture),
    /// The game is saved.
    Ended(&'a GameRecord),
}

/// An error ends the match, which can be resumed.
pub type Observer<'a> = dyn FnMut(MatchEvent<'_>, &Scores) -> anyhow::Result<()> + 'a;

/// What all boards share.
pub(super) struct MatchContext {
    pub config: Config,
    pub names: Vec<String>,
    /// See [`super::identity::Identity::mark`].
    pub mark: String,
    pub book: Book,
    pub adjudicator: Adjudicator,
    pub seed: u64,
    /// Each entrant's own.
    pub own_books: Vec<Option<PolyglotBook>>,
    pub listeners: Listeners,
}

/// A match that is ready to be played, or played on.
pub struct Match {
    pub(super) context: MatchContext,
    pub(super) archive: Archive,
    pub(super) scores: Scores,
    /// The first entrants' processes, already running.
    pub(super) engines: Vec<EngineClient>,
}

struct QueuedGame {
    /// In the shard's list.
    place: u64,
    fixture: Fixture,
}

struct BoardReport {
    board: usize,
    place: u64,
    /// `None` if the game was interrupted.
    game: anyhow::Result<Option<GameRecord>>,
    /// The game's text, if there is a file for it.
    pgn: String,
}

impl MatchContext {
    fn is_cancelled(&self) -> bool {
        self.listeners.cancel.load(Ordering::Relaxed)
    }

    /// `engines` are the first entrants' processes, if they are running already.
    fn run_board(
        &self,
        board: usize,
        engines: Vec<EngineClient>,
        games: Receiver<QueuedGame>,
        reports: Sender<BoardReport>,
    ) {
        let Config { terms, storage, processors, .. } = &self.config;
        let mut engines = engines;
        if !processors.is_empty() {
            // Engines inherit the binding, so those that run already must go.
            engines.drain(..).for_each(EngineClient::quit);
            bind_thread(processors[board % processors.len()]);
        }
        let mut engines = engines.into_iter();
        let mut players = Vec::new();
        for (index, (entrant, name)) in terms.entrants.iter().zip(&self.names).enumerate() {
            let hooks = self.listeners.hooks(index, name, board + 1, entrant.ponders);
            players.push(Player::new(entrant, name, self.own_books[index].as_ref(), hooks, engines.next()));
        }
        for QueuedGame { place, fixture } in games {
            for (index, player) in players.iter_mut().enumerate() {
                if !fixture.players.contains(&index) {
                    player.quit();
                }
            }
            let game = self.play(&mut players, fixture);
            let pgn = match &game {
                Ok(Some(game)) if storage.pgn.is_some() => {
                    storage.pgn_style.write(game, terms, &self.names, &self.mark)
                }
                _ => String::new(),
            };
            let _ = reports.send(BoardReport { board, place, game, pgn });
            self.pause();
        }
        players.iter_mut().for_each(Player::quit);
    }

    fn play(&self, players: &mut [Player<'_>], fixture: Fixture) -> anyhow::Result<Option<GameRecord>> {
        let players = players.get_disjoint_mut(fixture.players)?;
        let terms = &self.config.terms;
        // fastchess keeps only as many of a book's openings as there are rounds.
        let is_cut = |&rounds: &u64| terms.convention == Convention::Fastchess && self.book.size() > Some(rounds);
        let opening = terms.rounds.filter(is_cut).map_or(fixture.opening, |rounds| fixture.opening % rounds);
        let referee = Referee::new(self, fixture, players, self.book.opening(opening))?;
        // Whatever signalled the runner may have signalled the engines too, and that is not their fault.
        Ok(referee.play().filter(|game| game.conclusion.forfeit.is_none() || !self.is_cancelled()))
    }

    fn pause(&self) {
        let end = Instant::now() + self.config.pause;
        while Instant::now() < end && !self.is_cancelled() {
            thread::sleep(self.config.pause.min(Duration::from_millis(10)));
        }
    }
}

/// The threads that play, each started when it is first needed.
struct Boards<'scope, 'env> {
    scope: &'scope Scope<'scope, 'env>,
    context: &'env MatchContext,
    /// For the first board.
    engines: Vec<EngineClient>,
    reports: Sender<BoardReport>,
    inboxes: Vec<Sender<QueuedGame>>,
    idle: Vec<usize>,
}

impl Boards<'_, '_> {
    fn busy_count(&self) -> usize {
        self.inboxes.len() - self.idle.len()
    }

    fn assign(&mut self, game: QueuedGame) -> anyhow::Result<()> {
        let board = match self.idle.pop() {
            Some(board) => board,
            None => self.start_board()?,
        };
        Ok(self.inboxes[board].send(game)?)
    }

    fn start_board(&mut self) -> anyhow::Result<usize> {
        let board = self.inboxes.len();
        let (inbox, games) = mpsc::channel();
        let context = self.context;
        let engines = mem::take(&mut self.engines);
        let reports = self.reports.clone();
        let work = move || context.run_board(board, engines, games, reports);
        thread::Builder::new().spawn_scoped(self.scope, work).context("cannot start another board")?;
        self.inboxes.push(inbox);
        Ok(board)
    }
}

/// Goes through the shard's list of games.
#[derive(Default)]
struct GameQueue {
    next_place: u64,
}

impl GameQueue {
    /// The next game to play. While the SPRT is past a bound, only groups that have begun are played on.
    fn next(&mut self, scores: &Scores) -> Option<QueuedGame> {
        let schedule = &scores.plan.schedule;
        while self.next_place < schedule.places(scores.shard) {
            let place = self.next_place;
            let is_new_group = place.is_multiple_of(scores.stride()) && place >= scores.results().len() as u64;
            if is_new_group && scores.accepted().is_some() {
                break;
            }
            self.next_place += 1;
            if let Some(fixture) = schedule.fixture(scores.shard, place)
                && !scores.is_played(place)
            {
                return Some(QueuedGame { place, fixture });
            }
        }
        None
    }
}

/// Keeps the boards busy, and saves each game that they finish.
fn play_games(
    boards: &mut Boards<'_, '_>,
    reports: &Receiver<BoardReport>,
    archive: &mut Archive,
    scores: &mut Scores,
    observer: &mut Observer<'_>,
) -> anyhow::Result<()> {
    let context = boards.context;
    let mut queue = GameQueue::default();
    loop {
        while boards.busy_count() < context.config.concurrency && !context.is_cancelled() {
            let Some(game) = queue.next(scores) else { break };
            let fixture = game.fixture;
            boards.assign(game)?;
            observer(MatchEvent::Started(fixture), scores)?;
        }
        if boards.busy_count() == 0 {
            return Ok(());
        }
        let report = reports.recv()?;
        boards.idle.push(report.board);
        if let Some(game) = report.game? {
            let result = result_letter(game.conclusion.winner);
            archive.add(report.place, result, &report.pgn)?;
            scores.record(report.place, result);
            observer(MatchEvent::Ended(&game), scores)?;
        }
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
        self.context.book.size()
    }

    /// Plays until the match is over or interrupted. No engine is left running.
    pub fn play(&mut self, observer: &mut Observer<'_>) -> anyhow::Result<()> {
        let Match { context, archive, scores, engines } = self;
        let context = &*context;
        thread::scope(|scope| {
            let (sender, reports) = mpsc::channel();
            let engines = mem::take(engines);
            let mut boards = Boards { scope, context, engines, reports: sender, inboxes: Vec::new(), idle: Vec::new() };
            let outcome = play_games(&mut boards, &reports, archive, scores, observer);
            if outcome.is_err() {
                context.listeners.cancel.store(true, Ordering::Relaxed);
            }
            outcome
        })
    }

    /// Marks the saved state as over. Call it last: until then, the same command resumes the match.
    pub fn close(self) -> anyhow::Result<()> {
        self.archive.close()
    }
}

//! The listening thread: it answers what it can at once, and hands the rest to the worker. It never searches.

use std::io::BufRead;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::Link;
use super::board::Board;
use super::command::{Command, Dialect, Placement};
use super::genfens::Request;
use super::go::Go;
use super::job::{Job, SearchJob};
use super::lines::{Dropped, next_line};
use super::options::{CLEAR_HASH, Options};
use super::speech::HELP;
use crate::engine::bench;
use crate::game::settings::Notice;

/// A line that follows a count this closely was written with it, by a script that wants the count first.
const SCRIPT_GAP: Duration = Duration::from_millis(50);
/// How long such a line waits for the count.
const SCRIPT_PATIENCE: Duration = Duration::from_secs(2);

pub(super) struct Listener<'a> {
    link: &'a Link,
    dialect: Dialect,
    options: Options,
    board: Board,
    /// Whether the worker has been given the present options.
    is_configured: bool,
    /// When the last line was done with, while lines follow a count without a gap.
    script: Option<Instant>,
}

impl Listener<'_> {
    /// Reads until `quit` or the end of input, then closes the agenda.
    pub fn run(link: &Link, mut input: impl BufRead, options: Options, dialect: Dialect) {
        let board = Board::new(&options);
        let mut listener = Listener { link, dialect, options, board, is_configured: false, script: None };
        while let Some(line) = next_line(&mut input) {
            listener.script = listener.script.filter(|last| last.elapsed() < SCRIPT_GAP);
            if listener.hear(line).is_break() {
                break;
            }
            listener.script = listener.script.map(|_| Instant::now());
        }
        link.agenda.close();
    }

    fn hear(&mut self, line: Result<String, Dropped>) -> ControlFlow<()> {
        let command = match line {
            Ok(line) => Command::parse(&line),
            // The old position must not be taken for the one that was lost.
            Err(dropped) if dropped.start.starts_with("position") => Ok(Command::Position(Err(dropped.reason))),
            Err(dropped) => Err(dropped.reason),
        };
        match command {
            Ok(Command::Quit) if self.script.is_some() => self.link.agenda.stop_searches(),
            Ok(Command::Quit) => self.link.agenda.stop_all(),
            Ok(Command::Stop) => {
                self.link.agenda.stop_all();
                return ControlFlow::Continue(());
            }
            command => {
                if self.script.is_some() {
                    self.link.agenda.wait_for_counts(SCRIPT_PATIENCE);
                }
                if let Err(error) = command.and_then(|command| self.obey(command)) {
                    self.tell(&Notice::Error(error));
                }
                return ControlFlow::Continue(());
            }
        }
        ControlFlow::Break(())
    }

    fn obey(&mut self, command: Command) -> Result<(), String> {
        match command {
            Command::Handshake(dialect) => self.introduce(dialect),
            Command::IsReady => {
                self.configure();
                self.link.agenda.catch_up();
                self.link.say("readyok\n");
            }
            Command::SetOption { name, value } => self.set_option(&name, value.as_deref()),
            Command::NewGame => {
                if self.dialect == Dialect::Ugi {
                    self.board.set(Ok(Placement::default()));
                }
                self.assign(Job::Forget);
            }
            Command::Position(placement) => self.board.set(placement).iter().for_each(|notice| self.tell(notice)),
            Command::Go(go) => self.go(go)?,
            Command::PonderHit => self.link.agenda.ponder_hit(),
            Command::Query(query) => self.say_in_turn(self.board.answer(query)?),
            Command::Draw => self.say_in_turn(self.board.drawing()?),
            Command::Evaluate => self.assign(Job::Evaluate(self.board.placement()?)),
            Command::Bench { depth } => self.assign(Job::Bench(depth.unwrap_or(bench::DEFAULT_DEPTH))),
            Command::GenerateFens { count, seed, book } => {
                self.assign(Job::GenerateFens(Request { count, seed, book }))
            }
            Command::Help => self.say_in_turn(HELP.to_owned()),
            Command::Stop | Command::Quit | Command::Nothing => {}
        }
        Ok(())
    }

    fn tell(&self, notice: &Notice) {
        self.link.agenda.catch_up();
        self.link.tell(notice);
    }

    /// Keeps a script's output in order, without making a person wait for an endless search.
    fn say_in_turn(&self, lines: String) {
        self.link.agenda.catch_up();
        if self.link.agenda.has_finite_work() { self.link.agenda.add(Job::Say(lines)) } else { self.link.say(&lines) }
    }

    fn configure(&mut self) {
        if !std::mem::replace(&mut self.is_configured, true) {
            self.link.agenda.add(Job::Configure(self.options.clone()));
        }
    }

    fn assign(&mut self, job: Job) {
        self.configure();
        if job.is_count() {
            self.script = Some(Instant::now());
        }
        self.link.agenda.add(job);
    }

    fn introduce(&mut self, dialect: Dialect) {
        self.dialect = dialect;
        let (version, options) = (env!("CARGO_PKG_VERSION"), self.options.declarations());
        let last = if dialect == Dialect::Uci { "uciok" } else { "ugiok" };
        self.say_in_turn(format!("id name zeka {version}\nid author the zeka developers\n{options}{last}\n"));
    }

    fn set_option(&mut self, name: &str, value: Option<&str>) {
        let game = self.options.game.id;
        if let Some(notice) = self.options.set(name, value) {
            self.tell(&notice);
        }
        if self.options.game.id == game {
            self.board.follow(&self.options);
        } else {
            self.board = Board::new(&self.options);
        }
        self.is_configured = false;
        if name.eq_ignore_ascii_case(CLEAR_HASH) { self.assign(Job::Forget) } else { self.configure() }
    }

    fn go(&mut self, go: Go) -> Result<(), String> {
        for fault in &go.faults {
            self.tell(&Notice::Error(fault.clone()));
        }
        let placement = self.board.placement();
        if go.is_perft {
            if let Some(depth) = go.perft_depth() {
                self.assign(Job::Perft(placement?, depth?));
            }
            return Ok(());
        }
        let notice = match &placement {
            Ok(_) => go.search_moves.as_ref().and_then(|moves| self.board.check_search_moves(moves)),
            Err(error) => Some(Notice::Error(error.clone())),
        };
        if let Some(notice) = notice {
            self.tell(&notice);
        }
        self.assign(Job::Search(SearchJob {
            placement: placement.ok(),
            limits: go.limits(self.board.turn(), self.board.first_player()),
            only: go.search_moves,
            is_infinite: go.is_infinite,
            is_pondering: go.is_pondering,
            dialect: self.dialect,
        }));
        Ok(())
    }
}

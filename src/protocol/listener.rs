//! The listening thread: it answers what it can at once, and hands the rest to the job runner. It never searches.

use std::io::BufRead;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::Connection;
use super::command::{Dialect, PositionSpec, Query, UciCommand};
use super::genfens::GenfensRequest;
use super::go::Go;
use super::job::{EngineJob, SearchJob};
use super::lines::{DroppedLine, next_line};
use super::options::{CLEAR_HASH, EngineOptions};
use super::output::HELP;
use super::position::ClientPosition;
use crate::engine::bench;
use crate::game::settings::Notice;

/// A line that follows a count this closely was written with it, by a script that wants the count first.
const SCRIPT_GAP: Duration = Duration::from_millis(50);
/// How long such a line waits for the count.
const SCRIPT_PATIENCE: Duration = Duration::from_secs(2);

pub(super) struct Listener<'a> {
    connection: &'a Connection,
    dialect: Dialect,
    options: EngineOptions,
    position: ClientPosition,
    /// Whether the job runner has been given the present options.
    is_configured: bool,
    /// The options without effect of which the client has been told.
    unused: Vec<Notice>,
    /// When the last line was done with, while lines follow a count without a gap.
    script: Option<Instant>,
}

impl Listener<'_> {
    /// Reads until `quit` or the end of input, then closes the queue.
    pub fn run(connection: &Connection, mut input: impl BufRead, options: EngineOptions, dialect: Dialect) {
        let position = ClientPosition::new(&options);
        let mut listener =
            Listener { connection, dialect, options, position, is_configured: false, unused: Vec::new(), script: None };
        while let Some(line) = next_line(&mut input) {
            if listener.script.is_some_and(|last| last.elapsed() >= SCRIPT_GAP) {
                listener.script = None;
            }
            if listener.handle_line(line).is_break() {
                break;
            }
            if let Some(last) = &mut listener.script {
                *last = Instant::now();
            }
        }
        connection.queue.close();
    }

    fn handle_line(&mut self, line: Result<String, DroppedLine>) -> ControlFlow<()> {
        let command = match line {
            Ok(line) => UciCommand::parse(&line),
            // The old position must not be taken for the one that was lost.
            Err(dropped) if dropped.start.starts_with("position") => Ok(UciCommand::Position(Err(dropped.reason))),
            Err(dropped) => Err(dropped.reason),
        };
        let queue = &self.connection.queue;
        match command {
            Ok(UciCommand::Quit) => {
                // A script's count still runs to its end.
                if self.script.is_some() {
                    queue.stop_searches();
                } else {
                    queue.stop_all();
                }
                return ControlFlow::Break(());
            }
            Ok(UciCommand::Stop) => queue.stop_all(),
            command => {
                if self.script.is_some() {
                    queue.wait_for_counts(SCRIPT_PATIENCE);
                }
                if let Err(error) = command.and_then(|command| self.execute(command)) {
                    self.notify(&Notice::Error(error));
                }
            }
        }
        ControlFlow::Continue(())
    }

    fn execute(&mut self, command: UciCommand) -> Result<(), String> {
        if matches!(command, UciCommand::IsReady | UciCommand::Go(_) | UciCommand::Evaluate | UciCommand::Bench { .. })
        {
            self.tell_unused_options();
        }
        match command {
            UciCommand::Handshake(dialect) => self.introduce(dialect),
            UciCommand::IsReady => {
                self.configure();
                self.connection.queue.catch_up();
                self.connection.send("readyok\n");
            }
            UciCommand::SetOption { name, value } => self.set_option(&name, value.as_deref()),
            UciCommand::NewGame => {
                if self.dialect == Dialect::Ugi {
                    self.position.set(Ok(PositionSpec::default()));
                }
                self.assign(EngineJob::Forget);
            }
            UciCommand::Position(spec) => {
                for notice in self.position.set(spec) {
                    self.notify(&notice);
                }
            }
            UciCommand::Go(go) => self.go(go)?,
            UciCommand::PonderHit => self.connection.queue.ponder_hit(),
            UciCommand::Query(query) => {
                let answer = query.clone().and_then(|query| self.position.answer(query));
                // A client waits for its response without a time limit.
                let response = answer.unwrap_or_else(|error| {
                    self.notify(&Notice::Error(error));
                    let is_yes_or_no = matches!(query, Ok(Query::FirstPlayersTurn | Query::GameOver));
                    format!("response {}\n", if is_yes_or_no { "false" } else { "none" })
                });
                self.send_in_turn(response);
            }
            UciCommand::Draw => self.send_in_turn(self.position.drawing()?),
            UciCommand::Evaluate => self.assign(EngineJob::Evaluate(self.position.spec()?)),
            UciCommand::Bench { depth } => self.assign(EngineJob::Bench(depth.unwrap_or(bench::DEFAULT_DEPTH))),
            UciCommand::GenerateFens { count, seed, book } => {
                self.assign(EngineJob::GenerateFens(GenfensRequest { count, seed, book }))
            }
            UciCommand::Help => self.send_in_turn(HELP.to_owned()),
            UciCommand::Stop | UciCommand::Quit | UciCommand::Nothing => {}
        }
        Ok(())
    }

    fn notify(&self, notice: &Notice) {
        self.connection.queue.catch_up();
        self.connection.notify(notice);
    }

    fn tell_unused_options(&mut self) {
        let unused = self.options.unused();
        for notice in unused.iter().filter(|notice| !self.unused.contains(notice)) {
            self.notify(notice);
        }
        self.unused = unused;
    }

    /// Keeps a script's output in order, without making a person wait for an endless search.
    fn send_in_turn(&self, lines: String) {
        self.connection.queue.catch_up();
        if self.connection.queue.has_finite_work() {
            self.connection.queue.add(EngineJob::Send(lines))
        } else {
            self.connection.send(&lines)
        }
    }

    fn configure(&mut self) {
        if !self.is_configured {
            self.is_configured = true;
            self.connection.queue.add(EngineJob::Configure(self.options.clone()));
        }
    }

    fn assign(&mut self, job: EngineJob) {
        self.configure();
        if job.is_count() {
            self.script = Some(Instant::now());
        }
        self.connection.queue.add(job);
    }

    fn introduce(&mut self, dialect: Dialect) {
        self.dialect = dialect;
        let version = env!("CARGO_PKG_VERSION");
        let options = self.options.declarations();
        let last = if dialect == Dialect::Uci { "uciok" } else { "ugiok" };
        self.send_in_turn(format!("id name zeka {version}\nid author the zeka developers\n{options}{last}\n"));
    }

    fn set_option(&mut self, name: &str, value: Option<&str>) {
        let game = self.options.game;
        for notice in self.options.set(name, value) {
            self.notify(&notice);
        }
        if self.options.game == game {
            self.position.follow(&self.options);
        } else {
            self.position = ClientPosition::new(&self.options);
        }
        self.is_configured = false;
        if name.eq_ignore_ascii_case(CLEAR_HASH) { self.assign(EngineJob::Forget) } else { self.configure() }
    }

    fn go(&mut self, go: Go) -> Result<(), String> {
        for fault in &go.faults {
            self.notify(&Notice::Error(fault.clone()));
        }
        for repair in &go.repairs {
            self.notify(&Notice::Warning(repair.clone()));
        }
        let spec = self.position.spec();
        if go.is_perft {
            if let Some(depth) = go.perft_depth() {
                self.assign(EngineJob::Perft(spec?, depth?));
            }
            return Ok(());
        }
        let notice = match &spec {
            Ok(_) => go.search_moves.as_ref().and_then(|moves| self.position.check_search_moves(moves)),
            Err(error) => Some(Notice::Error(error.clone())),
        };
        if let Some(notice) = notice {
            self.notify(&notice);
        }
        self.assign(EngineJob::Search(SearchJob {
            spec: spec.ok(),
            limits: go.limits(self.position.turn(), self.position.first_player()),
            only: go.search_moves,
            is_infinite: go.is_infinite,
            is_pondering: go.is_pondering,
            dialect: self.dialect,
        }));
        Ok(())
    }
}

//! The job runner: it owns the engine, and does one job after another.

use std::fmt::Write as _;

use super::Connection;
use super::command::{Dialect, PositionSpec};
use super::options::EngineOptions;
use super::output::{info_line, notice_line};
use super::{genfens, position};
use crate::catalogue::{Driver, Family};
use crate::engine::bench;
use crate::game::limits::{Limits, Signals};
use crate::game::perft::{CountTable, Perft};
use crate::game::settings::Notice;

/// Shallower counts are over before a table is cleared.
const TABLE_DEPTH: u32 = 7;

pub(super) struct SearchJob {
    /// `None` for a position that was refused.
    pub spec: Option<PositionSpec>,
    pub only: Option<Vec<String>>,
    pub limits: Limits,
    pub is_infinite: bool,
    pub is_pondering: bool,
    pub dialect: Dialect,
}

pub(super) enum EngineJob {
    Send(String),
    Configure(EngineOptions),
    Forget,
    Evaluate(PositionSpec),
    Search(SearchJob),
    Perft(PositionSpec, u32),
    Bench(u32),
    GenerateFens(genfens::GenfensRequest),
}

impl EngineJob {
    /// Whether it is long work of a fixed size.
    pub fn is_count(&self) -> bool {
        matches!(self, EngineJob::Perft(..) | EngineJob::Bench(_) | EngineJob::GenerateFens(_))
    }
}

pub(super) struct JobRunner<'a> {
    connection: &'a Connection,
    options: EngineOptions,
    driver: Box<dyn Driver>,
    /// Whether the engine has learned anything since it last forgot.
    has_searched: bool,
}

impl JobRunner<'_> {
    /// Works until the queue is closed and empty.
    pub fn run(connection: &Connection, options: EngineOptions) {
        let mut runner = JobRunner { connection, driver: options.game.driver(), options, has_searched: false };
        while let Some((job, signals)) = connection.queue.next() {
            runner.work(job, &signals);
        }
    }

    fn work(&mut self, job: EngineJob, signals: &Signals) {
        match job {
            EngineJob::Send(lines) => self.connection.send(&lines),
            EngineJob::Configure(options) => self.configure(options),
            EngineJob::Forget => {
                if self.has_searched {
                    self.driver.forget();
                    self.has_searched = false;
                }
            }
            EngineJob::Evaluate(spec) => {
                self.place(&spec);
                self.connection.send(&self.driver.describe_evaluation());
            }
            EngineJob::Search(search) => self.search(&search, signals),
            EngineJob::Perft(spec, depth) => self.perft(&spec, depth, signals),
            EngineJob::Bench(depth) => {
                if let Some(total) = bench::run(&self.options.settings(), depth, signals, || {}) {
                    self.connection.send(&format!("{total}\n"));
                }
            }
            EngineJob::GenerateFens(request) => {
                let mut send = |fen: String| self.connection.send(&format!("info string genfens {fen}\n"));
                if let Err(error) = genfens::generate(&request, self.options.game, signals, &mut send) {
                    self.connection.notify(&Notice::Error(error));
                }
            }
        }
    }

    fn configure(&mut self, options: EngineOptions) {
        if options.game != self.options.game {
            self.driver = options.game.driver();
        }
        self.driver.set_castling_style(options.castling_style());
        for notice in self.driver.configure(&options.settings()) {
            self.connection.notify(&notice);
        }
        self.options = options;
    }

    /// The position has been checked, and its faults told, as it came in.
    fn place(&mut self, spec: &PositionSpec) -> bool {
        position::place(&mut *self.driver, spec).is_ok()
    }

    fn search(&mut self, search: &SearchJob, signals: &Signals) {
        let connection = self.connection;
        let shows_wdl = self.options.shows_wdl;
        let mut line = Vec::new();
        if let Some(spec) = &search.spec
            && self.place(spec)
        {
            self.has_searched = true;
            let mut report = |report| connection.send(&info_line(&report, shows_wdl));
            line = self.driver.think(search.only.as_deref(), &search.limits, signals, &mut report).line;
        }
        let notices: String = self.driver.take_notices().iter().map(notice_line).collect();
        // UGI allows no third word, and in some board games the next move may be our own.
        let names_reply = search.dialect == Dialect::Uci && self.options.game.family == Family::Chess;
        let answer = match line.as_slice() {
            [] => "(none)".to_owned(),
            [best, reply, ..] if names_reply => format!("{best} ponder {reply}"),
            [best, ..] => best.clone(),
        };
        connection.queue.wait_to_answer();
        connection.send(&format!("{notices}bestmove {answer}\n"));
    }

    fn perft(&mut self, spec: &PositionSpec, depth: u32, signals: &Signals) {
        self.place(spec);
        let settings = self.options.settings();
        let builder = rayon::ThreadPoolBuilder::new().num_threads(settings.threads);
        let pool = if settings.threads > 1 { builder.build().ok() } else { None };
        let table = CountTable::new(if depth >= TABLE_DEPTH { settings.hash_mb.min(16) } else { 0 });
        let perft = Perft { pool: pool.as_ref(), table: table.as_ref(), signals: Some(signals), ..Perft::default() };
        let counts = if depth == 0 { Some(Vec::new()) } else { self.driver.divide(depth, &perft) };
        let Some(counts) = counts else {
            return self.connection.notify(&Notice::Info("the count was stopped".to_owned()));
        };
        let mut lines = String::new();
        for (mv, count) in &counts {
            let _ = writeln!(lines, "{mv}: {count}");
        }
        let total = if depth == 0 { 1 } else { counts.iter().map(|&(_, count)| u128::from(count)).sum() };
        self.connection.queue.wait_to_answer();
        self.connection.send(&format!("{lines}\nNodes searched: {total}\n\n"));
    }
}

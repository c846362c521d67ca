//! The working thread: it owns the engine, and does one job after another.

use std::fmt::Write as _;

use super::Link;
use super::command::{Dialect, Placement};
use super::options::Options;
use super::speech::{info_line, notice_line};
use super::{board, genfens};
use crate::catalogue::{Driver, Family};
use crate::engine::bench;
use crate::game::limits::{Limits, Signals};
use crate::game::perft::{CountTable, Perft};
use crate::game::settings::Notice;

/// Shallower counts are over before a table is cleared.
const TABLE_DEPTH: u32 = 7;

pub(super) struct SearchJob {
    /// `None` for a position that was refused.
    pub placement: Option<Placement>,
    pub only: Option<Vec<String>>,
    pub limits: Limits,
    pub is_infinite: bool,
    pub is_pondering: bool,
    pub dialect: Dialect,
}

pub(super) enum Job {
    Say(String),
    Configure(Options),
    Forget,
    Evaluate(Placement),
    Search(SearchJob),
    Perft(Placement, u32),
    Bench(u32),
    GenerateFens(genfens::Request),
}

impl Job {
    /// Whether it is long work of a fixed size.
    pub fn is_count(&self) -> bool {
        matches!(self, Job::Perft(..) | Job::Bench(_) | Job::GenerateFens(_))
    }
}

pub(super) struct Worker<'a> {
    link: &'a Link,
    options: Options,
    driver: Box<dyn Driver>,
    /// Whether the engine has learned anything since it last forgot.
    has_searched: bool,
}

impl Worker<'_> {
    /// Works until the agenda is closed and empty.
    pub fn run(link: &Link, options: Options) {
        let mut worker = Worker { link, driver: options.game.driver(), options, has_searched: false };
        while let Some((job, signals)) = link.agenda.next() {
            worker.work(job, &signals);
        }
    }

    fn work(&mut self, job: Job, signals: &Signals) {
        match job {
            Job::Say(lines) => self.link.say(&lines),
            Job::Configure(options) => self.configure(options),
            Job::Forget if std::mem::take(&mut self.has_searched) => self.driver.forget(),
            Job::Forget => {}
            Job::Evaluate(placement) => {
                self.place(&placement);
                self.link.say(&self.driver.describe_evaluation());
            }
            Job::Search(search) => self.search(&search, signals),
            Job::Perft(placement, depth) => self.perft(&placement, depth, signals),
            Job::Bench(depth) => {
                if let Some(total) = bench::run(&self.options.settings(), depth, signals, || {}) {
                    self.link.say(&format!("{total}\n"));
                }
            }
            Job::GenerateFens(request) => {
                let mut say = |fen: String| self.link.say(&format!("info string genfens {fen}\n"));
                if let Err(error) = genfens::generate(&request, self.options.game, signals, &mut say) {
                    self.link.tell(&Notice::Error(error));
                }
            }
        }
    }

    fn configure(&mut self, options: Options) {
        if options.game.id != self.options.game.id {
            self.driver = options.game.driver();
        }
        self.driver.set_castling_style(options.castling_style());
        for notice in self.driver.configure(&options.settings()) {
            self.link.tell(&notice);
        }
        self.options = options;
    }

    /// The position has been checked, and its faults told, as it came in.
    fn place(&mut self, placement: &Placement) -> bool {
        board::place(&mut *self.driver, placement).is_ok()
    }

    fn search(&mut self, search: &SearchJob, signals: &Signals) {
        let (link, shows_wdl) = (self.link, self.options.shows_wdl);
        let mut line = Vec::new();
        if search.placement.as_ref().is_some_and(|placement| self.place(placement)) {
            self.has_searched = true;
            let mut report = |report| link.say(&info_line(&report, shows_wdl));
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
        link.agenda.wait_to_answer();
        link.say(&format!("{notices}bestmove {answer}\n"));
    }

    fn perft(&mut self, placement: &Placement, depth: u32, signals: &Signals) {
        self.place(placement);
        let settings = self.options.settings();
        let pool =
            (settings.threads > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(settings.threads).build());
        let pool = pool.and_then(Result::ok);
        let table = CountTable::new(if depth >= TABLE_DEPTH { settings.hash_mb.min(16) } else { 0 });
        let perft = Perft { pool: pool.as_ref(), table: table.as_ref(), signals: Some(signals), ..Perft::default() };
        let Some(counts) = (if depth == 0 { Some(Vec::new()) } else { self.driver.divide(depth, &perft) }) else {
            return self.link.tell(&Notice::Info("the count was stopped".to_owned()));
        };
        let mut lines = String::new();
        for (mv, count) in &counts {
            let _ = writeln!(lines, "{mv}: {count}");
        }
        let total = if depth == 0 { 1 } else { counts.iter().map(|&(_, count)| u128::from(count)).sum() };
        self.link.agenda.wait_to_answer();
        self.link.say(&format!("{lines}\nNodes searched: {total}\n\n"));
    }
}

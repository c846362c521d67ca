//! A run's clock, its progress on standard error, and Ctrl-C.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, HumanDuration, ProgressBar};

use super::report;
use crate::cli::progress::{bar, note};
use crate::solve::{Progress, Solution, Watcher};

/// Where there is no terminal to draw a bar on, a line is written this often.
const SECONDS_BETWEEN_LINES: u64 = 60;
/// The exit code of a program that a shell has interrupted.
const INTERRUPTED: i32 = 130;

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub struct Watch {
    started: Instant,
    limit: Option<Duration>,
    bar: ProgressBar,
    lines: AtomicU64,
}

impl Watch {
    /// The first Ctrl-C ends the run as a limit does; a second ends the program.
    pub fn start(limit: Option<Duration>) -> Watch {
        let handler = || {
            if IS_INTERRUPTED.swap(true, Relaxed) {
                std::process::exit(INTERRUPTED);
            }
        };
        // Without a handler Ctrl-C still ends the program, and the files are still whole.
        let _ = ctrlc::set_handler(handler);
        Watch { started: Instant::now(), limit, bar: bar(1), lines: 0.into() }
    }

    pub fn finish(&self, solution: &Solution, was_to_verify: bool) {
        self.bar.finish_and_clear();
        match solution.verified {
            _ if !was_to_verify => {}
            0 => note("warning: no table was verified"),
            1 => note("verified 1 table"),
            tables => note(format_args!("verified {tables} tables")),
        }
        let (seconds, work, held) =
            (self.started.elapsed().as_secs_f64(), HumanCount(solution.work), HumanCount(solution.positions));
        note(format_args!(
            "{}: {seconds:.2} s, work {work}, {held} positions in tables",
            report::name_of(solution.method)
        ));
    }
}

impl Watcher for Watch {
    fn should_stop(&self) -> bool {
        IS_INTERRUPTED.load(Relaxed) || self.limit.is_some_and(|limit| self.started.elapsed() >= limit)
    }

    fn progress(&self, progress: Progress<'_>) {
        let elapsed = self.started.elapsed();
        let (done, planned, message) = match progress {
            Progress::Building { tier, done, planned } => (done, planned, format!("table {tier}")),
            // A search has no end in sight but its limit.
            Progress::Searching { proved, work } => (
                self.limit.map_or(0, |_| elapsed.as_secs()),
                self.limit.map_or(1, |limit| limit.as_secs()),
                format!("searching: score from {} to {}, work {}", proved.low, proved.high, HumanCount(work)),
            ),
        };
        if self.bar.length() != Some(planned) {
            self.bar.set_length(planned);
            self.bar.set_position(done);
            self.bar.reset_eta();
        }
        self.bar.set_position(done);
        let due = elapsed.as_secs() / SECONDS_BETWEEN_LINES;
        if !self.bar.is_hidden() {
            if self.bar.message() != message {
                self.bar.set_message(message);
            }
        } else if self.lines.fetch_max(due, Relaxed) < due {
            let left = match progress {
                Progress::Building { .. } => format!(", {} left", HumanDuration(self.bar.eta())),
                Progress::Searching { .. } => String::new(),
            };
            note(format_args!("{} s: {message}{left}", elapsed.as_secs()));
        }
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

//! A run's clock, its progress on standard error, and Ctrl-C.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, HumanDuration, ProgressBar};

use super::report;
use crate::cli::progress::{bar_without_estimate, note};
use crate::solve::{Progress, Solution, Watcher};

/// Where there is no terminal to draw a bar on, a line is written this often.
const SECONDS_BETWEEN_LINES: u64 = 60;
/// The exit code of a program that a shell has interrupted.
const INTERRUPTED: i32 = 130;

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub struct RunWatcher {
    started: Instant,
    limit: Option<Duration>,
    bar: ProgressBar,
    /// When the work that the bar shows began.
    plan_began_ms: AtomicU64,
    lines: AtomicU64,
}

impl RunWatcher {
    /// The first Ctrl-C ends the run as a limit does; a second ends the program.
    pub fn start(limit: Option<Duration>) -> RunWatcher {
        let handler = || {
            if IS_INTERRUPTED.swap(true, Relaxed) {
                std::process::exit(INTERRUPTED);
            }
        };
        // Without a handler Ctrl-C still ends the program, and the files are still whole.
        let _ = ctrlc::set_handler(handler);
        RunWatcher {
            started: Instant::now(),
            limit,
            bar: bar_without_estimate(1),
            plan_began_ms: 0.into(),
            lines: 0.into(),
        }
    }

    pub fn finish(&self, solution: &Solution, was_to_verify: bool) {
        self.bar.finish_and_clear();
        if was_to_verify {
            match solution.verified {
                0 => note("warning: no table was verified"),
                1 => note("verified 1 table"),
                tables => note(format_args!("verified {tables} tables")),
            }
        }
        let method = report::name_of(solution.method);
        let seconds = self.started.elapsed().as_secs_f64();
        let work = HumanCount(solution.work);
        let held = HumanCount(solution.positions);
        note(format_args!("{method}: {seconds:.2} s, work {work}, {held} positions in tables"));
    }
}

impl Watcher for RunWatcher {
    fn should_stop(&self) -> bool {
        IS_INTERRUPTED.load(Relaxed) || self.limit.is_some_and(|limit| self.started.elapsed() >= limit)
    }

    fn progress(&self, progress: Progress<'_>) {
        let elapsed = self.started.elapsed();
        let (done, planned) = match progress {
            Progress::Building { done, planned, .. } => (done, planned),
            // A search has no end in sight but its limit.
            Progress::Searching { .. } => self.limit.map_or((0, 1), |limit| (elapsed.as_secs(), limit.as_secs())),
        };
        if self.bar.length() != Some(planned) {
            self.bar.set_length(planned);
            self.plan_began_ms.store(elapsed.as_millis() as u64, Relaxed);
        }
        self.bar.set_position(done);
        let message = || match progress {
            Progress::Building { tier, .. } => {
                let spent = elapsed.saturating_sub(Duration::from_millis(self.plan_began_ms.load(Relaxed)));
                match time_left(spent, done, planned) {
                    Some(left) => format!("table {tier}, {} left", HumanDuration(left)),
                    None => format!("table {tier}"),
                }
            }
            Progress::Searching { proved, work } if proved.score().is_some() => {
                format!("the score is {}; searching the moves, work {}", proved.low, HumanCount(work))
            }
            Progress::Searching { proved, work } => {
                format!("searching: score from {} to {}, work {}", proved.low, proved.high, HumanCount(work))
            }
        };
        let due = elapsed.as_secs() / SECONDS_BETWEEN_LINES;
        if !self.bar.is_hidden() {
            let message = message();
            if self.bar.message() != message {
                self.bar.set_message(message);
            }
        } else if self.lines.fetch_max(due, Relaxed) < due {
            note(format_args!("{} s: {}", elapsed.as_secs(), message()));
        }
    }
}

/// At the average pace so far.
fn time_left(spent: Duration, done: u64, planned: u64) -> Option<Duration> {
    Duration::try_from_secs_f64(spent.as_secs_f64() * planned.saturating_sub(done) as f64 / done as f64).ok()
}

impl Drop for RunWatcher {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

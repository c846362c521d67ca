//! Lazy SMP: every thread searches the same root, and they share only the TT.

use std::thread;

use super::control::SearchControl;
use super::deepening::{self, MoveCode, RootSearch};
use crate::game::report::{Best, Report};
use crate::game::settings::Notice;
use crate::support::system::{STACK_BYTES, available_memory, spawn_searcher};

/// Sets up one thread's search. It is called on that thread, so that no two threads' data share a cache line.
pub type ThreadSetup<'a> = Box<dyn FnOnce() -> Box<dyn RootSearch + 'a> + Send + 'a>;

/// Searches on a thread for each of `setups`. The first is the main thread, which is the caller's.
pub fn lazy_smp(
    control: &SearchControl<'_>,
    setups: Vec<ThreadSetup<'_>>,
    report: &mut dyn FnMut(&Report<MoveCode>),
) -> Best<MoveCode> {
    let mut setups = setups.into_iter();
    let main = setups.next().expect("a search has a thread");
    let mut best = thread::scope(|scope| {
        for (setup, number) in setups.zip(1..) {
            // A thread that the system refuses only makes the search slower.
            if spawn_searcher(scope, move || deepening::help(&mut *setup(), number)).is_err() {
                break;
            }
        }
        let best = deepening::lead(control, &mut *main(), report);
        control.finish();
        best
    });
    best.nodes = control.nodes();
    best
}

/// How many of `wanted` threads, each with a stack and `bytes_each`, fit in half the free memory; and a notice if not all.
pub fn affordable(wanted: usize, bytes_each: usize) -> (usize, Option<Notice>) {
    if wanted <= 1 {
        return (1, None);
    }
    let fitting = available_memory().map_or(u64::MAX, |free| free / 2 / (STACK_BYTES + bytes_each) as u64);
    if fitting >= wanted as u64 {
        return (wanted, None);
    }
    let granted = fitting.max(1) as usize;
    (granted, Some(Notice::Warning(format!("the system cannot run {wanted} threads; using {granted}"))))
}

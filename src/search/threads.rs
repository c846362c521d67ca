//! Lazy SMP: every thread searches the same root, and they share only the TT. At the end they vote.

use std::sync::OnceLock;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::control::SearchControl;
use super::deepening::{self, MoveCode, RootSearch};
use super::vote;
use crate::game::report::{Best, Report};
use crate::game::settings::Notice;
use crate::support::system::{STACK_BYTES, affordable_threads};

/// Sets up one thread's search. It is called on that thread, so that no two threads' data share a cache line.
pub type ThreadSetup<'a> = Box<dyn FnOnce() -> Box<dyn RootSearch + 'a> + Send + 'a>;

/// The caller's thread, and the helpers that sleep between searches.
#[derive(Default)]
pub struct SearchThreads {
    helpers: Option<ThreadPool>,
}

impl SearchThreads {
    pub fn count(&self) -> usize {
        1 + self.helpers.as_ref().map_or(0, ThreadPool::current_num_threads)
    }

    /// Starts as many of `wanted` threads, each with a stack and `bytes_each`, as the system grants and half the free
    /// memory holds. There is a notice if that is not all.
    pub fn resize(&mut self, wanted: usize, bytes_each: usize) -> Option<Notice> {
        self.helpers = None;
        if wanted <= 1 {
            return None;
        }
        let mut helpers = affordable_threads(bytes_each).unwrap_or(u64::MAX).clamp(1, wanted as u64) as usize - 1;
        while helpers > 0 && self.helpers.is_none() {
            self.helpers = ThreadPoolBuilder::new().num_threads(helpers).stack_size(STACK_BYTES).build().ok();
            helpers /= 2;
        }
        let granted = self.count();
        (granted < wanted).then(|| Notice::Warning(format!("the system cannot run {wanted} threads; using {granted}")))
    }

    /// Searches on a thread for each of `setups`. The first is the main thread, which is the caller's.
    pub fn search(
        &self,
        control: &SearchControl<'_>,
        setups: Vec<ThreadSetup<'_>>,
        report: &mut dyn FnMut(&Report<MoveCode>),
    ) -> Best<MoveCode> {
        let mut setups = setups.into_iter();
        let main = setups.next().expect("a search has a thread");
        let lead = || {
            let mut root = main();
            let best = deepening::lead(control, &mut *root, report);
            control.finish();
            (best, root)
        };
        let Some(pool) = &self.helpers else {
            let (best, _) = lead();
            return Best { nodes: control.nodes(), ..best };
        };
        let ballots = vec![OnceLock::new(); setups.len()];
        let (mut best, root) = pool.in_place_scope(|scope| {
            for ((setup, ballot), number) in setups.zip(&ballots).zip(1..) {
                scope.spawn(move |_| {
                    let mut root = setup();
                    deepening::help(&mut *root, number);
                    ballot.get_or_init(|| root.ballot());
                });
            }
            lead()
        });
        best.nodes = control.nodes();

        // A limit on the depth, and several lines, are promises about the main thread's own search.
        let may_vote = control.multi_pv <= 1 && control.limits.depth.is_none() && control.limits.mate.is_none();
        if may_vote && let Some(own) = root.ballot() {
            let mut lines = vec![own];
            lines.extend(ballots.into_iter().filter_map(|ballot| ballot.into_inner().flatten()));
            if let winner @ 1.. = vote::winner(&lines) {
                let elected = deepening::to_report(control, lines.swap_remove(winner), 1, best.nodes);
                report(&elected);
                best = Best { line: elected.line, score: elected.score, ..best };
            }
        }
        best
    }
}

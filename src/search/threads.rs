//! Lazy SMP: every thread searches the same root, and they share only the TT.

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::control::SearchControl;
use super::deepening::{self, MoveCode, RootSearch};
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
            let best = deepening::lead(control, &mut *main(), report);
            control.finish();
            best
        };
        let best = match &self.helpers {
            Some(pool) => pool.in_place_scope(|scope| {
                for (setup, number) in setups.zip(1..) {
                    scope.spawn(move |_| deepening::help(&mut *setup(), number));
                }
                lead()
            }),
            None => lead(),
        };
        Best { nodes: control.nodes(), ..best }
    }
}

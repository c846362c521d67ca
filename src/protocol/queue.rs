//! The jobs that wait for the job runner, and the signals that reach the current one.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::job::EngineJob;
use crate::game::limits::Signals;

/// What the client has asked of a job, which may not have begun.
#[derive(Clone, Copy, Default)]
struct JobFlags {
    /// It may take long, so `isready` does not wait for it.
    is_long: bool,
    is_search: bool,
    /// No limit would end it.
    is_endless: bool,
    is_infinite: bool,
    is_pondering: bool,
    is_stopped: bool,
}

impl JobFlags {
    /// Whether its `bestmove` has to wait for `stop` or `ponderhit`.
    fn holds_answer(self) -> bool {
        !self.is_stopped && (self.is_infinite || self.is_pondering)
    }

    fn ends_unasked(self) -> bool {
        self.is_stopped || !(self.is_endless || self.holds_answer())
    }
}

#[derive(Default)]
struct QueueState {
    waiting: VecDeque<(EngineJob, JobFlags)>,
    current: Option<(Arc<Signals>, JobFlags)>,
    is_closed: bool,
}

#[derive(Default)]
pub(super) struct JobQueue {
    state: Mutex<QueueState>,
    changed: Condvar,
}

impl JobQueue {
    fn lock(&self) -> MutexGuard<'_, QueueState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait_until(&self, is_met: fn(&QueueState) -> bool) -> MutexGuard<'_, QueueState> {
        self.changed.wait_while(self.lock(), |state| !is_met(state)).unwrap_or_else(PoisonError::into_inner)
    }

    pub fn add(&self, job: EngineJob) {
        let flags = match &job {
            EngineJob::Search(search) => JobFlags {
                is_long: true,
                is_search: true,
                is_endless: !search.limits.is_finite(),
                is_infinite: search.is_infinite,
                is_pondering: search.is_pondering,
                is_stopped: false,
            },
            _ => JobFlags { is_long: job.is_count(), ..JobFlags::default() },
        };
        self.lock().waiting.push_back((job, flags));
        self.changed.notify_all();
    }

    /// Changes the flags of every job given so far. Later ones are untouched, so no signal is left over.
    fn change_flags(&self, change: fn(&mut JobFlags)) {
        let mut state = self.lock();
        for (_, flags) in &mut state.waiting {
            change(flags);
        }
        if let Some((signals, flags)) = &mut state.current {
            change(flags);
            pass_on(*flags, signals);
        }
        drop(state);
        self.changed.notify_all();
    }

    pub fn stop_all(&self) {
        self.change_flags(|flags| flags.is_stopped = true);
    }

    pub fn stop_searches(&self) {
        self.change_flags(|flags| flags.is_stopped |= flags.is_search);
    }

    pub fn ponder_hit(&self) {
        self.change_flags(|flags| flags.is_pondering = false);
    }

    /// No more jobs will come, and no signal: those that would wait for one are stopped.
    pub fn close(&self) {
        self.lock().is_closed = true;
        self.change_flags(|flags| flags.is_stopped |= !flags.ends_unasked());
    }

    /// Drops all work, for a client that no longer listens.
    pub fn abandon(&self) {
        self.lock().waiting.clear();
        self.stop_all();
        self.close();
    }

    /// Waits for all work that ends soon.
    pub fn catch_up(&self) {
        drop(self.wait_until(|state| match &state.current {
            Some((_, flags)) => flags.is_long && !flags.is_stopped,
            None => state.waiting.is_empty(),
        }));
    }

    /// Waits, for `patience` at most, until all work is done or a search is running.
    pub fn wait_for_counts(&self, patience: Duration) {
        let is_counting = |state: &mut QueueState| match &state.current {
            Some((_, flags)) => !flags.is_search,
            None => !state.waiting.is_empty(),
        };
        drop(self.changed.wait_timeout_while(self.lock(), patience, is_counting));
    }

    /// Whether a line sent now would overtake the output of work that ends by itself.
    pub fn has_finite_work(&self) -> bool {
        let state = self.lock();
        match &state.current {
            Some((_, flags)) if !flags.ends_unasked() => false,
            None if state.waiting.is_empty() => false,
            _ => state.waiting.iter().all(|(_, flags)| flags.ends_unasked()),
        }
    }

    /// Ends the current job and waits for the next. `None` when there will be no more.
    pub fn next(&self) -> Option<(EngineJob, Arc<Signals>)> {
        self.lock().current = None;
        self.changed.notify_all();
        let mut state = self.wait_until(|state| state.is_closed || !state.waiting.is_empty());
        let (job, flags) = state.waiting.pop_front()?;
        let signals = Arc::new(Signals::pondering());
        pass_on(flags, &signals);
        state.current = Some((signals.clone(), flags));
        drop(state);
        self.changed.notify_all();
        Some((job, signals))
    }

    /// Waits until the current job may answer. From then on it counts as ending soon.
    pub fn wait_to_answer(&self) {
        let mut state = self.wait_until(|state| state.current.as_ref().is_none_or(|(_, flags)| !flags.holds_answer()));
        if let Some((_, flags)) = &mut state.current {
            flags.is_stopped = true;
        }
    }
}

fn pass_on(flags: JobFlags, signals: &Signals) {
    if !flags.is_pondering {
        signals.start_clock();
    }
    if flags.is_stopped {
        signals.stop();
    }
}

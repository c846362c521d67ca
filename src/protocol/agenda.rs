//! The jobs that wait for the working thread, and the signals that reach the one in hand.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::job::Job;
use crate::game::limits::Signals;

/// What the client has asked of a job, which may not have begun.
#[derive(Clone, Copy, Default)]
struct Orders {
    /// It may take long, so `isready` does not wait for it.
    is_long: bool,
    is_search: bool,
    /// No limit would end it.
    is_endless: bool,
    is_infinite: bool,
    is_pondering: bool,
    is_stopped: bool,
}

impl Orders {
    fn holds_answer(self) -> bool {
        !self.is_stopped && (self.is_infinite || self.is_pondering)
    }
}

#[derive(Default)]
struct State {
    waiting: VecDeque<(Job, Orders)>,
    in_hand: Option<(Arc<Signals>, Orders)>,
    is_closed: bool,
}

#[derive(Default)]
pub(super) struct Agenda {
    state: Mutex<State>,
    changed: Condvar,
}

impl Agenda {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait_until(&self, is_met: impl Fn(&State) -> bool) -> MutexGuard<'_, State> {
        self.changed.wait_while(self.lock(), |state| !is_met(state)).unwrap_or_else(PoisonError::into_inner)
    }

    pub fn add(&self, job: Job) {
        let orders = match &job {
            Job::Search(search) => Orders {
                is_long: true,
                is_search: true,
                is_endless: !search.limits.is_finite(),
                is_infinite: search.is_infinite,
                is_pondering: search.is_pondering,
                is_stopped: false,
            },
            _ => Orders { is_long: job.is_count(), ..Orders::default() },
        };
        self.lock().waiting.push_back((job, orders));
        self.changed.notify_all();
    }

    /// Changes the orders of every job given so far. Later ones are untouched, so no signal is left over.
    fn order(&self, change: impl Fn(&mut Orders)) {
        let mut state = self.lock();
        state.waiting.iter_mut().for_each(|(_, orders)| change(orders));
        if let Some((signals, orders)) = &mut state.in_hand {
            change(orders);
            pass_on(*orders, signals);
        }
        drop(state);
        self.changed.notify_all();
    }

    pub fn stop_all(&self) {
        self.order(|orders| orders.is_stopped = true);
    }

    pub fn stop_searches(&self) {
        self.order(|orders| orders.is_stopped |= orders.is_search);
    }

    pub fn ponder_hit(&self) {
        self.order(|orders| orders.is_pondering = false);
    }

    /// No more jobs will come, and no signal: those that would wait for one are stopped.
    pub fn close(&self) {
        self.lock().is_closed = true;
        self.order(|orders| orders.is_stopped |= orders.is_endless || orders.holds_answer());
    }

    /// Drops all work, for a client that no longer listens.
    pub fn abandon(&self) {
        self.lock().waiting.clear();
        self.stop_all();
        self.close();
    }

    /// Waits for all work that ends soon.
    pub fn catch_up(&self) {
        drop(self.wait_until(|state| match &state.in_hand {
            Some((_, orders)) => orders.is_long && !orders.is_stopped,
            None => state.waiting.is_empty(),
        }));
    }

    /// Waits, for `patience` at most, until all work is done or a search is in hand.
    pub fn wait_for_counts(&self, patience: Duration) {
        let is_counting = |state: &mut State| {
            state.in_hand.as_ref().map_or(!state.waiting.is_empty(), |(_, orders)| !orders.is_search)
        };
        drop(self.changed.wait_timeout_while(self.lock(), patience, is_counting));
    }

    /// Whether a line said now would overtake the output of work that ends by itself.
    pub fn has_finite_work(&self) -> bool {
        let state = self.lock();
        let orders =
            state.in_hand.iter().map(|(_, orders)| orders).chain(state.waiting.iter().map(|(_, orders)| orders));
        let mut orders = orders.peekable();
        orders.peek().is_some()
            && orders.all(|orders| orders.is_stopped || !(orders.is_endless || orders.holds_answer()))
    }

    /// Ends the job in hand and waits for the next. `None` when there will be no more.
    pub fn next(&self) -> Option<(Job, Arc<Signals>)> {
        self.lock().in_hand = None;
        self.changed.notify_all();
        let mut state = self.wait_until(|state| state.is_closed || !state.waiting.is_empty());
        let (job, orders) = state.waiting.pop_front()?;
        let signals = Arc::new(Signals::pondering());
        pass_on(orders, &signals);
        state.in_hand = Some((signals.clone(), orders));
        drop(state);
        self.changed.notify_all();
        Some((job, signals))
    }

    /// Waits until the job in hand may answer. From then on it counts as ending soon.
    pub fn wait_to_answer(&self) {
        let mut state =
            self.wait_until(|state| state.in_hand.as_ref().is_none_or(|(_, orders)| !orders.holds_answer()));
        if let Some((_, orders)) = &mut state.in_hand {
            orders.is_stopped = true;
        }
    }
}

fn pass_on(orders: Orders, signals: &Signals) {
    if !orders.is_pondering {
        signals.start_clock();
    }
    if orders.is_stopped {
        signals.stop();
    }
}

//! What ends a search: the limits that it is given and the signals that reach it.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::support::instant::Instant;

/// The limits of one search. The first one reached ends it; with none it runs until stopped.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    /// Nodes after which no further iteration starts.
    pub soft_nodes: Option<u64>,
    /// Stop at a mate in this many moves or fewer.
    pub mate: Option<u32>,
    pub move_time: Option<Duration>,
    /// The mover's time in milliseconds. Some clients let it fall below zero.
    pub time_left: Option<i64>,
    pub increment: Duration,
    pub moves_to_go: Option<u32>,
}

impl Limits {
    pub fn depth(depth: u32) -> Limits {
        Limits { depth: Some(depth), ..Limits::default() }
    }

    pub fn nodes(nodes: u64) -> Limits {
        Limits { nodes: Some(nodes), ..Limits::default() }
    }

    pub fn move_time(time: Duration) -> Limits {
        Limits { move_time: Some(time), ..Limits::default() }
    }

    /// Whether the search is sure to end without being told to.
    pub fn is_finite(&self) -> bool {
        self.depth.is_some()
            || self.nodes.is_some()
            || self.soft_nodes.is_some()
            || self.mate.is_some()
            || self.move_time.is_some()
            || self.time_left.is_some()
    }
}

/// Shared between a search and whoever started it. Make one for each search, so that no signal is lost or left over.
#[derive(Debug)]
pub struct Signals {
    stop: AtomicBool,
    started: Instant,
    /// Unset while pondering.
    clock_started: OnceLock<Instant>,
}

impl Signals {
    /// The clock runs from now.
    pub fn start() -> Signals {
        let signals = Signals::pondering();
        signals.start_clock();
        signals
    }

    /// The clock waits for [`Signals::start_clock`].
    pub fn pondering() -> Signals {
        Signals { stop: AtomicBool::new(false), started: Instant::now(), clock_started: OnceLock::new() }
    }

    pub fn start_clock(&self) {
        self.clock_started.get_or_init(Instant::now);
    }

    pub fn stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }

    #[inline]
    pub fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    /// Time since the search began, pondering included.
    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Time taken from the mover's clock, or `None` while pondering.
    pub fn on_clock(&self) -> Option<Duration> {
        self.clock_started.get().map(Instant::elapsed)
    }
}

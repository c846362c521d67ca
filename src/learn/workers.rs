//! Sharing numbered games out among threads.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::{panic, thread};

use anyhow::Context;

use crate::support::system::spawn_searcher;

/// Hands out each number below a limit once.
pub(super) struct GameNumbers {
    next: AtomicU64,
    limit: u64,
}

impl GameNumbers {
    pub fn below(limit: u64) -> GameNumbers {
        GameNumbers { next: AtomicU64::new(0), limit }
    }

    pub fn take(&self) -> Option<u64> {
        let number = self.next.fetch_add(1, Relaxed);
        (number < self.limit).then_some(number)
    }
}

/// Runs `work` on each of `count` threads that can hold a search, or on as many as the system will start.
pub(super) fn run_on_threads(count: usize, work: &(dyn Fn() -> anyhow::Result<()> + Sync)) -> anyhow::Result<()> {
    thread::scope(|scope| {
        let mut threads = vec![spawn_searcher(scope, work).context("the system would not start a thread")?];
        threads.extend((1..count).map_while(|_| spawn_searcher(scope, work).ok()));
        for thread in threads {
            thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload))?;
        }
        Ok(())
    })
}

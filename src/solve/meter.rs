//! Counting work, sharing it among threads, and ending it.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::{Limit, Request, Watcher};
use crate::support::system::STACK_BYTES;

/// A thread reports its work after this many moves.
const BATCH: u64 = 2048;
/// A shorter quota is not worth waking other threads for.
const SHARED_QUOTA: u64 = 1 << 18;
const BUSY_SLOTS: usize = 1 << 14;

/// One run's work and threads.
pub struct Meter<'a> {
    pub watcher: &'a dyn Watcher,
    pool: Option<ThreadPool>,
    spent: AtomicU64,
    limit: u64,
}

impl<'a> Meter<'a> {
    pub fn new(request: &Request, watcher: &'a dyn Watcher) -> Meter<'a> {
        let builder = ThreadPoolBuilder::new().num_threads(request.threads).stack_size(STACK_BYTES);
        let pool = if request.threads > 1 { builder.build().ok() } else { None };
        Meter { watcher, pool, spent: 0.into(), limit: request.work }
    }

    pub fn spent(&self) -> u64 {
        self.spent.load(Relaxed)
    }

    pub fn left(&self) -> u64 {
        self.limit.saturating_sub(self.spent())
    }

    pub fn spend(&self, work: u64) -> Result<(), Limit> {
        let spent = self.spent.fetch_add(work, Relaxed) + work;
        if spent >= self.limit || self.watcher.should_stop() { Err(Limit::Time) } else { Ok(()) }
    }

    /// Cuts `0..length` into chunks for the threads. `work` returns what a chunk cost.
    pub fn for_each_chunk(
        &self,
        length: usize,
        chunk: usize,
        work: &(dyn Fn(Range<usize>) -> u64 + Sync),
    ) -> Result<(), Limit> {
        let next = AtomicUsize::new(0);
        let run = || {
            loop {
                let start = next.fetch_add(chunk, Relaxed);
                if start >= length {
                    return Ok(());
                }
                self.spend(work(start..length.min(start + chunk)))?;
            }
        };
        match &self.pool {
            Some(pool) if length > chunk => pool.broadcast(|_| run()).into_iter().collect(),
            _ => run(),
        }
    }

    /// Runs one search on every thread until one of them has an answer, or `effort` is spent.
    pub fn race<T: Send>(&self, effort: u64, search: &(dyn Fn(&Quota<'_>) -> Option<T> + Sync)) -> Option<T> {
        let Some(pool) = self.pool.as_ref().filter(|_| effort >= SHARED_QUOTA) else {
            return search(&self.quota(effort));
        };
        let quota = Quota { busy: (0..BUSY_SLOTS).map(|_| 0.into()).collect(), ..self.quota(effort) };
        let run = || {
            let answer = search(&quota)?;
            quota.is_over.store(true, Relaxed);
            Some(answer)
        };
        pool.broadcast(|_| run()).into_iter().flatten().next()
    }

    pub fn quota(&self, effort: u64) -> Quota<'_> {
        Quota { meter: self, until: self.spent().saturating_add(effort), is_over: false.into(), busy: Vec::new() }
    }
}

/// The work that one search may do.
pub struct Quota<'a> {
    meter: &'a Meter<'a>,
    until: u64,
    is_over: AtomicBool,
    /// Hashes of positions that some thread is in. They only steer the others away, so a collision does no harm.
    busy: Vec<AtomicU64>,
}

impl Quota<'_> {
    pub fn ticker(&self) -> Ticker<'_> {
        Ticker { quota: self, nodes: 0, reported: 0 }
    }

    #[inline(always)]
    pub fn is_shared(&self) -> bool {
        !self.busy.is_empty()
    }

    #[inline(always)]
    pub fn is_busy(&self, hash: u64) -> bool {
        self.busy.get(hash as usize % BUSY_SLOTS).is_some_and(|slot| slot.load(Relaxed) == hash)
    }

    #[inline(always)]
    pub fn set_busy(&self, hash: u64, is_busy: bool) {
        if let Some(slot) = self.busy.get(hash as usize % BUSY_SLOTS) {
            slot.store(if is_busy { hash } else { 0 }, Relaxed);
        }
    }
}

/// One thread's count of its work in a quota.
pub struct Ticker<'a> {
    pub quota: &'a Quota<'a>,
    pub nodes: u64,
    reported: u64,
}

impl Ticker<'_> {
    /// Counts `moves`; `None` once the quota is spent.
    #[inline(always)]
    pub fn tick(&mut self, moves: usize) -> Option<()> {
        self.nodes += moves as u64;
        if self.nodes - self.reported < BATCH || self.report() { Some(()) } else { None }
    }

    /// Returns whether to go on.
    #[cold]
    fn report(&mut self) -> bool {
        let Quota { meter, until, is_over, .. } = self.quota;
        let work = self.nodes - self.reported;
        self.reported = self.nodes;
        meter.spend(work).is_ok() && meter.spent() < *until && !is_over.load(Relaxed)
    }
}

impl Drop for Ticker<'_> {
    fn drop(&mut self) {
        self.quota.meter.spent.fetch_add(self.nodes - self.reported, Relaxed);
    }
}

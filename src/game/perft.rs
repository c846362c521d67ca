//! Counting move sequences for any game: with threads, a table, and shards.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;
/// The threads of a count. They are named here so that a user needs no dependency of their own on `rayon`.
pub use rayon::{ThreadPool, ThreadPoolBuilder};

use super::{Game, after_cold};
use crate::game::limits::Signals;
use crate::game::shard::Shard;
use crate::support::{cpu, system, zobrist};

/// Deeper counts would end only in positions with hardly a move, and would overflow the stack first.
pub const MAX_DEPTH: u32 = 128;
/// Subtrees this shallow are counted without looking for a stop.
const UNINTERRUPTED_DEPTH: u32 = 3;

/// Counts without tricks: the default for [`Game::perft`].
pub fn count_plainly<G: Game>(position: &G, depth: u32) -> u64 {
    match depth {
        0 => 1,
        1 => position.count_moves() as u64,
        _ => position.legal_moves().iter().map(|&mv| count_plainly(&position.after(mv), depth - 1)).sum(),
    }
}

/// Four slots in one cache line. A slot holds the whole key XOR the count, and the count, so a torn write misses.
#[derive(Default)]
#[repr(align(64))]
struct CountBucket([[AtomicU64; 2]; 4]);

/// Counts of subtrees.
pub struct CountTable {
    buckets: Vec<CountBucket>,
}

impl CountTable {
    /// A table of `megabytes`, or of what the system gives; `None` for 0.
    pub fn new(megabytes: usize) -> Option<CountTable> {
        (megabytes > 0).then(|| {
            let (mut buckets, count) = system::reserve_up_to(megabytes);
            cpu::prefer_large_pages(&mut buckets);
            buckets.resize_with(count, Default::default);
            CountTable { buckets }
        })
    }

    pub fn megabytes(&self) -> usize {
        size_of_val(self.buckets.as_slice()) >> 20
    }

    #[inline]
    fn entry(&self, key: u64, depth: u32) -> CountEntry<'_> {
        let key = zobrist::mix(key) ^ zobrist::mix(u64::from(depth));
        let index = (u128::from(key) * self.buckets.len() as u128) >> 64;
        CountEntry { bucket: &self.buckets[index as usize], key }
    }
}

/// Where the count of one position at one depth belongs.
#[derive(Clone, Copy)]
struct CountEntry<'a> {
    bucket: &'a CountBucket,
    key: u64,
}

impl CountEntry<'_> {
    #[inline]
    fn get(self) -> Option<u64> {
        for [check, stored] in &self.bucket.0 {
            let known = stored.load(Relaxed);
            if check.load(Relaxed) ^ known == self.key {
                return Some(known);
            }
        }
        None
    }

    /// It replaces the smallest count, which is the cheapest to take again.
    #[inline]
    fn set(self, count: u64) {
        if let Some([check, stored]) = self.bucket.0.iter().min_by_key(|[_, stored]| stored.load(Relaxed)) {
            check.store(self.key ^ count, Relaxed);
            stored.store(count, Relaxed);
        }
    }
}

/// How to count. The default is the whole count on the calling thread, with no table.
#[derive(Clone, Copy)]
pub struct Perft<'a> {
    pub pool: Option<&'a ThreadPool>,
    /// Must not be shared between games.
    pub table: Option<&'a CountTable>,
    pub shard: Shard,
    pub signals: Option<&'a Signals>,
    /// A count is given up once it is known to lie above this.
    pub ceiling: u64,
    /// Called with the number of tasks each time one is done.
    pub on_task_done: &'a (dyn Fn(usize) + Sync),
}

impl Default for Perft<'_> {
    fn default() -> Self {
        Perft { pool: None, table: None, shard: Shard::WHOLE, signals: None, ceiling: u64::MAX, on_task_done: &|_| {} }
    }
}

/// The subtrees into which a count is split, all of one depth.
struct Subtrees<G> {
    positions: Vec<G>,
    /// For each, the index of the root move that leads to it.
    roots: Vec<usize>,
    depth: u32,
}

impl Perft<'_> {
    /// This shard's count under each legal move, for a `depth` of at least 1. `None` if it was stopped or given up.
    pub fn divide<G: Game>(&self, position: &G, depth: u32) -> Option<Vec<(G::Move, u64)>> {
        let counts = self.count_by_move(position, depth)?;
        Some(position.legal_moves().iter().copied().zip(counts).collect())
    }

    /// The counts of [`Perft::divide`], in the order of the legal moves.
    pub(crate) fn count_by_move<G: Game>(&self, position: &G, depth: u32) -> Option<Vec<u64>> {
        let Subtrees { positions, roots, depth } = self.split(position, depth);
        self.sum_by_root(position.legal_moves().len(), &roots, &|task| self.count(&positions[task], depth))
    }

    /// Applies `visit` to each of this shard's subtrees, with the depth left, and gives the index of its root move.
    pub fn map_subtrees<G: Game, T: Send>(
        &self,
        position: &G,
        depth: u32,
        visit: impl Fn(&G, u32) -> T + Sync,
    ) -> Vec<(usize, T)> {
        let Subtrees { positions, roots, depth } = self.split(position, depth);
        let results = Mutex::new(Vec::from_iter(roots.iter().map(|_| None)));
        self.run_tasks(roots.len(), &|task| {
            let result = visit(&positions[task], depth);
            results.lock().unwrap_or_else(PoisonError::into_inner)[task] = Some((roots[task], result));
        });
        results.into_inner().unwrap_or_else(PoisonError::into_inner).into_iter().flatten().collect()
    }

    /// Splits the tree the same way on every machine, and keeps this shard's part.
    fn split<G: Game>(&self, position: &G, depth: u32) -> Subtrees<G> {
        let wanted = self.shard.count().saturating_mul(64).clamp(256, 20_000) as usize;
        let mut level = Subtrees { positions: vec![*position], roots: Vec::new(), depth };
        loop {
            let mut next = Subtrees { positions: Vec::new(), roots: Vec::new(), depth: level.depth.saturating_sub(1) };
            for (index, parent) in level.positions.iter().enumerate() {
                for &mv in parent.legal_moves().iter() {
                    // The root's own children are numbered in order.
                    next.roots.push(level.roots.get(index).copied().unwrap_or(next.positions.len()));
                    next.positions.push(after_cold(parent, mv));
                }
            }
            level = next;
            if level.depth <= UNINTERRUPTED_DEPTH || level.positions.len() >= wanted {
                break;
            }
        }
        let mut own = Subtrees { positions: Vec::new(), roots: Vec::new(), depth: level.depth };
        for index in 0..level.roots.len() {
            if self.shard.owns(index as u64) {
                own.positions.push(level.positions[index]);
                own.roots.push(level.roots[index]);
            }
        }
        own
    }

    /// Calls `run` with the number of each task, on the pool's threads. This is compiled once for all games.
    fn run_tasks(&self, tasks: usize, run: &(dyn Fn(usize) + Sync)) {
        let run = |task| {
            run(task);
            (self.on_task_done)(tasks);
        };
        match self.pool {
            Some(pool) => pool.install(|| (0..tasks).into_par_iter().with_max_len(1).for_each(run)),
            None => (0..tasks).for_each(run),
        }
    }

    fn sum_by_root(
        &self,
        moves: usize,
        roots: &[usize],
        count: &(dyn Fn(usize) -> Option<u64> + Sync),
    ) -> Option<Vec<u64>> {
        // `None` once any task has failed, which spares the rest.
        let total = Mutex::new(Some(0));
        let lock_total = || total.lock().unwrap_or_else(PoisonError::into_inner);
        let sums: Vec<AtomicU64> = (0..moves).map(|_| AtomicU64::new(0)).collect();
        self.run_tasks(roots.len(), &|task| {
            if lock_total().is_none() {
                return;
            }
            let counted = count(task);
            sums[roots[task]].fetch_add(counted.unwrap_or(0), Relaxed);
            let mut total = lock_total();
            *total = total.and_then(|sum| self.add(sum, counted?));
        });
        let is_whole = lock_total().is_some();
        is_whole.then(|| sums.into_iter().map(AtomicU64::into_inner).collect())
    }

    /// With a table, a sum can pass 64 bits within a second.
    #[inline]
    fn add(&self, sum: u64, count: u64) -> Option<u64> {
        sum.checked_add(count).filter(|&sum| sum <= self.ceiling)
    }

    fn count<G: Game>(&self, position: &G, depth: u32) -> Option<u64> {
        if depth > UNINTERRUPTED_DEPTH && self.signals.is_some_and(Signals::is_stopped) {
            return None;
        }
        let entry = self.table.filter(|_| depth >= 2).map(|table| table.entry(position.key(), depth));
        if let Some(known) = entry.and_then(CountEntry::get) {
            return Some(known);
        }
        let deepest_at_once = if entry.is_some() { 2 } else { UNINTERRUPTED_DEPTH };
        let mut sum = 0;
        if depth <= deepest_at_once {
            sum = position.perft(depth);
        } else {
            for &mv in position.legal_moves().iter() {
                sum = self.add(sum, self.count(&position.after(mv), depth - 1)?)?;
            }
        }
        if let Some(entry) = entry {
            entry.set(sum);
        }
        Some(sum)
    }
}

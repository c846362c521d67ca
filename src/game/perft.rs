//! Counting move sequences for any game: with threads, a table, and shards.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::Game;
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
struct Bucket([[AtomicU64; 2]; 4]);

/// Counts of subtrees.
pub struct CountTable {
    buckets: Vec<Bucket>,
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

    fn get_or_count(&self, key: u64, depth: u32, count: impl FnOnce() -> Option<u64>) -> Option<u64> {
        let key = zobrist::mix(key) ^ zobrist::mix(u64::from(depth));
        let Bucket(slots) = &self.buckets[((u128::from(key) * self.buckets.len() as u128) >> 64) as usize];
        for [check, stored] in slots {
            let known = stored.load(Relaxed);
            if check.load(Relaxed) ^ known == key {
                return Some(known);
            }
        }
        let counted = count()?;
        // The smallest count is the cheapest to take again.
        let [check, stored] = slots.iter().min_by_key(|[_, stored]| stored.load(Relaxed))?;
        check.store(key ^ counted, Relaxed);
        stored.store(counted, Relaxed);
        Some(counted)
    }
}

/// How to count. The default is the whole count on the calling thread, with no table.
#[derive(Clone, Copy)]
pub struct Perft<'a> {
    pub pool: Option<&'a rayon::ThreadPool>,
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

/// A subtree to count, and the index of the root move that leads to it.
struct Task<G> {
    root: usize,
    position: G,
}

impl Perft<'_> {
    /// This shard's count under each legal move, for a `depth` of at least 1. `None` if it was stopped or given up.
    pub fn divide<G: Game>(&self, position: &G, depth: u32) -> Option<Vec<(G::Move, u64)>> {
        let mut counts: Vec<_> = position.legal_moves().iter().map(|&mv| (mv, 0)).collect();
        let total = Mutex::new(Some(0));
        let total = || total.lock().unwrap_or_else(PoisonError::into_inner);
        let visit = |position: &G, depth| {
            (*total())?;
            let count = self.count(position, depth);
            let mut total = total();
            *total = total.and_then(|sum| self.add(sum, count?));
            total.and(count)
        };
        for (root, count) in self.map_subtrees(position, depth, visit) {
            counts[root].1 += count?;
        }
        Some(counts)
    }

    /// Applies `visit` to each of this shard's subtrees, with the depth left, and gives the index of its root move.
    pub fn map_subtrees<G: Game, T: Send>(
        &self,
        position: &G,
        depth: u32,
        visit: impl Fn(&G, u32) -> T + Sync,
    ) -> Vec<(usize, T)> {
        let (tasks, depth) = self.tasks(position, depth);
        let run = |task: &Task<G>| {
            let result = visit(&task.position, depth);
            (self.on_task_done)(tasks.len());
            (task.root, result)
        };
        match self.pool {
            Some(pool) => pool.install(|| tasks.par_iter().with_max_len(1).map(run).collect()),
            None => tasks.iter().map(run).collect(),
        }
    }

    /// Splits the tree the same way on every machine, and keeps this shard's part.
    fn tasks<G: Game>(&self, position: &G, depth: u32) -> (Vec<Task<G>>, u32) {
        let wanted = self.shard.count().saturating_mul(64).clamp(256, 20_000) as usize;
        let children = |position: &G| position.legal_moves().iter().map(|&mv| position.after(mv)).collect::<Vec<G>>();
        let mut tasks: Vec<_> =
            children(position).into_iter().enumerate().map(|(root, position)| Task { root, position }).collect();
        let mut depth = depth.saturating_sub(1);
        while depth > UNINTERRUPTED_DEPTH && tasks.len() < wanted {
            let split =
                |task: Task<G>| children(&task.position).into_iter().map(move |position| Task { position, ..task });
            tasks = tasks.into_iter().flat_map(split).collect();
            depth -= 1;
        }
        let owned = tasks.into_iter().zip(0..).filter(|&(_, index)| self.shard.owns(index));
        (owned.map(|(task, _)| task).collect(), depth)
    }

    /// With a table, a sum can pass 64 bits within a second.
    fn add(&self, sum: u64, count: u64) -> Option<u64> {
        sum.checked_add(count).filter(|&sum| sum <= self.ceiling)
    }

    fn count<G: Game>(&self, position: &G, depth: u32) -> Option<u64> {
        if depth > UNINTERRUPTED_DEPTH && self.signals.is_some_and(Signals::is_stopped) {
            return None;
        }
        let add = |sum, &mv: &G::Move| self.add(sum, self.count(&position.after(mv), depth - 1)?);
        let below = || position.legal_moves().iter().try_fold(0, add);
        match self.table {
            Some(table) if depth > 2 => table.get_or_count(position.key(), depth, below),
            Some(table) if depth == 2 => table.get_or_count(position.key(), depth, || Some(position.perft(depth))),
            _ if depth > UNINTERRUPTED_DEPTH => below(),
            _ => Some(position.perft(depth)),
        }
    }
}

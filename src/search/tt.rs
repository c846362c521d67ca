//! The transposition table (TT), shared by all threads of a search without locks.
//!
//! An entry is one word, so it is never half written. It keeps only 16 bits of its key, and false hits occur:
//! check a move from the table before playing it.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::dirty::DirtyList;
use crate::game::score::{Bound, NO_VALUE, Value, is_decided};
use crate::game::settings::Notice;
use crate::support::cpu;
use crate::support::system;

const WAYS: usize = 4;
const AGES: u8 = 32;
/// Added to a stored depth, so that quiescence entries fit and 0 means empty.
const DEPTH_OFFSET: i32 = 4;

/// What a search found at one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TtEntry {
    /// The best move in the game's own 16-bit code; 0 for none.
    pub best_move: u16,
    pub value: Value,
    pub depth: i32,
    pub bound: Bound,
    /// Whether the position has been on a principal variation.
    pub tt_pv: bool,
}

impl TtEntry {
    #[inline(always)]
    fn pack(self, key: u64, age: u8) -> u64 {
        let flags = self.bound as u8 | u8::from(self.tt_pv) << 2 | age << 3;
        u64::from(self.best_move)
            | u64::from(self.value as u16) << 16
            | u64::from(key as u16) << 32
            | ((self.depth + DEPTH_OFFSET).clamp(1, 255) as u64) << 48
            | u64::from(flags) << 56
    }

    #[inline(always)]
    fn unpack(data: u64) -> TtEntry {
        TtEntry {
            best_move: data as u16,
            value: Value::from((data >> 16) as i16),
            depth: i32::from((data >> 48) as u8) - DEPTH_OFFSET,
            bound: match (data >> 56) & 3 {
                0 => Bound::None,
                1 => Bound::Upper,
                2 => Bound::Lower,
                _ => Bound::Exact,
            },
            tt_pv: data & 1 << 58 != 0,
        }
    }
}

/// The evaluation, or the TT's value where that is known to be nearer the truth.
#[inline(always)]
pub fn tt_adjusted_eval(eval: Value, tt_entry: Option<TtEntry>) -> Value {
    match tt_entry {
        Some(entry) if entry.bound.decides(entry.value, eval) && !is_decided(entry.value) => entry.value,
        _ => eval,
    }
}

#[derive(Default)]
#[repr(align(32))]
struct Cluster {
    data: [AtomicU64; WAYS],
}

#[inline(always)]
fn belongs_to(data: u64, key: u64) -> bool {
    (data >> 32) as u16 == key as u16
}

/// Moves a proved value `plies` further from its end. Values are stored relative to their own node.
#[inline(always)]
fn postponed(value: Value, plies: Value) -> Value {
    if is_decided(value) && value != NO_VALUE { value - value.signum() * plies } else { value }
}

pub struct TranspositionTable {
    clusters: Vec<Cluster>,
    requested_mb: usize,
    age: u8,
    dirty: DirtyList,
}

impl Default for TranspositionTable {
    /// A table of one cluster, which costs nothing until it is resized.
    fn default() -> TranspositionTable {
        TranspositionTable { clusters: vec![Cluster::default()], requested_mb: 0, age: 0, dirty: DirtyList::default() }
    }
}

impl TranspositionTable {
    /// Takes `megabytes`, or less with a notice. The size that it already has costs nothing and keeps the content.
    pub fn resize(&mut self, megabytes: usize) -> Option<Notice> {
        if megabytes == self.requested_mb {
            return None;
        }
        *self = TranspositionTable { requested_mb: megabytes, ..TranspositionTable::default() };
        let (mut clusters, count) = system::reserve_up_to(megabytes);
        cpu::prefer_large_pages(&mut clusters);
        clusters.resize_with(count, Cluster::default);
        self.clusters = clusters;
        let granted = (count * size_of::<Cluster>()) >> 20;
        if granted >= megabytes {
            return None;
        }
        Some(Notice::Warning(format!("the system cannot give {megabytes} MB for Hash; using {granted} MB")))
    }

    pub fn clear(&mut self) {
        self.dirty.clear(&mut self.clusters);
        self.age = 0;
    }

    /// Makes the present entries the first to be replaced. Call it before each search.
    pub fn new_search(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    #[inline(always)]
    fn index(&self, key: u64) -> usize {
        ((u128::from(key) * self.clusters.len() as u128) >> 64) as usize
    }

    #[inline(always)]
    fn cluster(&self, key: u64) -> &Cluster {
        &self.clusters[self.index(key)]
    }

    /// How many searches ago `data` was stored.
    #[inline(always)]
    fn age_of(&self, data: u64) -> i32 {
        i32::from(self.age.wrapping_sub((data >> 59) as u8) % AGES)
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        cpu::prefetch(self.cluster(key));
    }

    /// `ply` is the position's distance from the root.
    #[inline(always)]
    pub fn probe(&self, key: u64, ply: usize) -> Option<TtEntry> {
        let cluster = self.cluster(key);
        for way in 0..WAYS {
            let data = cluster.data[way].load(Relaxed);
            if belongs_to(data, key) && data != 0 {
                let entry = TtEntry::unpack(data);
                return Some(TtEntry { value: postponed(entry.value, ply as Value), ..entry });
            }
        }
        None
    }

    /// Replaces the position's own entry, or else the shallowest and oldest of its cluster.
    #[inline(always)]
    pub fn store(&self, key: u64, ply: usize, mut entry: TtEntry) {
        self.dirty.note(self.index(key));
        let cluster = self.cluster(key);
        let mut victim = 0;
        let mut least_worth = i32::MAX;
        for way in 0..WAYS {
            let data = cluster.data[way].load(Relaxed);
            let old = TtEntry::unpack(data);
            if belongs_to(data, key) {
                let is_much_shallower = entry.depth + 4 + 2 * i32::from(entry.tt_pv) <= old.depth;
                if is_much_shallower && entry.bound != Bound::Exact && self.age_of(data) == 0 {
                    return;
                }
                if entry.best_move == 0 {
                    entry.best_move = old.best_move;
                }
                victim = way;
                break;
            }
            let worth = if data == 0 { i32::MIN } else { old.depth - 4 * self.age_of(data) };
            if worth < least_worth {
                victim = way;
                least_worth = worth;
            }
        }
        entry.value = postponed(entry.value, -(ply as Value));
        cluster.data[victim].store(entry.pack(key, self.age), Relaxed);
    }

    /// Per mille of the entries that the present search has written, from a sample.
    pub fn fullness(&self) -> u32 {
        let sample = &self.clusters[..self.clusters.len().min(250)];
        let words = sample.iter().flat_map(|cluster| &cluster.data).map(|data| data.load(Relaxed));
        let used = words.filter(|&data| data != 0 && self.age_of(data) == 0).count();
        (used * 1000 / (sample.len() * WAYS)) as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::score::mate_in;
    use crate::support::zobrist::mix;

    const ENTRY: TtEntry = TtEntry { best_move: 77, value: -250, depth: -1, bound: Bound::Lower, tt_pv: true };

    fn table() -> TranspositionTable {
        let mut table = TranspositionTable::default();
        assert_eq!(table.resize(1), None);
        table
    }

    #[test]
    fn an_entry_comes_back_until_the_table_is_cleared() {
        let mut table = table();
        table.store(mix(1), 3, ENTRY);
        table.resize(1);
        assert_eq!(table.probe(mix(1), 9), Some(ENTRY));
        assert_eq!(table.probe(mix(2), 9), None);
        table.clear();
        assert_eq!(table.probe(mix(1), 9), None);
    }

    #[test]
    fn a_mate_keeps_its_distance_from_the_node() {
        let table = table();
        table.store(mix(1), 4, TtEntry { value: mate_in(7), ..ENTRY });
        assert_eq!(table.probe(mix(1), 10).unwrap().value, mate_in(13));
    }

    #[test]
    fn a_full_cluster_gives_up_its_shallowest_entry() {
        let table = TranspositionTable::default();
        for (key, depth) in [(1, 9), (2, 3), (3, 7), (4, 5), (5, 4)] {
            table.store(key, 0, TtEntry { depth, ..ENTRY });
        }
        assert_eq!([1, 2, 3, 4, 5].map(|key| table.probe(key, 0).is_some()), [true, false, true, true, true]);
    }
}

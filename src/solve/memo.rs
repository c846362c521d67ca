//! The solver's transposition table. It holds whole positions under locks, so it can forget but never mistake.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::rules::Code;
use crate::support::cpu::{prefer_large_pages, prefetch};
use crate::support::zobrist::mix;

const WAYS: usize = 4;
const FEWEST_BUCKETS: usize = 1 << 10;
/// One store in so many is counted, which keeps the threads off the counter.
const SAMPLE: usize = 16;
/// Lighter notes are quicker to find again than to save.
const SAVED_WEIGHT: u8 = 10;

/// What a search has found out about a position.
pub trait Note: Copy + Default + Send {
    /// How dear it would be to find again; 0 marks an empty slot.
    fn weight(&self) -> u8;
    /// Adds what a later note says.
    fn merge(&mut self, newer: Self);
}

/// A note whose proofs can be kept in a file.
pub trait Saved: Note {
    /// `None` if nothing is proved.
    fn to_word(self) -> Option<u64>;
    fn from_word(word: u64) -> Self;
}

/// The weight of a note that took `nodes` to find.
#[inline(always)]
pub fn weight_of(nodes: u64) -> u8 {
    (nodes | 1).ilog2() as u8 + 1
}

#[derive(Default)]
struct MemoBucket<C, N> {
    notes: [N; WAYS],
    codes: [C; WAYS],
}

#[derive(Default)]
pub struct Memo<C, N> {
    buckets: Vec<Mutex<MemoBucket<C, N>>>,
    /// The positions that were given a slot, whether or not they still have it.
    admitted: AtomicUsize,
}

#[inline(always)]
pub fn hash<C: Code>(code: &C) -> u64 {
    let mut hash = 1;
    for &word in code.as_ref() {
        hash = mix(hash ^ word);
    }
    hash
}

impl<C: Code, N: Note> Memo<C, N> {
    const BUCKET_BYTES: u64 = size_of::<Mutex<MemoBucket<C, N>>>() as u64;

    pub fn bytes(&self) -> u64 {
        self.buckets.len() as u64 * Self::BUCKET_BYTES
    }

    /// Whether it has been filled so many times over that a search which relies on it gets nowhere.
    pub fn is_overrun(&self) -> bool {
        self.admitted.load(Relaxed) / 64 > self.buckets.len() * WAYS
    }

    /// Grows if it is getting full. The new buckets, briefly beside the old, take `spare` bytes at most.
    pub fn make_room(&mut self, spare: u64) {
        let buckets = self.buckets.len();
        let admitted = *self.admitted.get_mut();
        let affordable = usize::try_from(spare / Self::BUCKET_BYTES).unwrap_or(usize::MAX);
        let wanted = admitted.saturating_mul(4) / WAYS;
        // A last step takes all that is left, for the larger table would leave no room for another.
        let size = if wanted > affordable / 3 { affordable } else { wanted };
        if buckets == 0 {
            self.resize(FEWEST_BUCKETS);
        } else if admitted > buckets * WAYS / 2 && size > buckets + buckets / 2 {
            self.resize(size);
        }
    }

    fn resize(&mut self, size: usize) {
        let mut buckets = Vec::new();
        if buckets.try_reserve_exact(size).is_err() {
            return;
        }
        prefer_large_pages(&mut buckets);
        buckets.resize_with(size, Mutex::default);
        let old = std::mem::replace(self, Memo { buckets, admitted: 0.into() });
        old.for_each(&mut |code, note| self.store(code, hash(code), note));
    }

    /// Changes every note. One whose weight becomes 0 is gone.
    pub fn revise(&mut self, change: fn(&mut N)) {
        for bucket in &mut self.buckets {
            bucket.get_mut().unwrap_or_else(PoisonError::into_inner).notes.iter_mut().for_each(change);
        }
    }

    fn for_each(&self, visit: &mut dyn FnMut(&C, N)) {
        for bucket in &self.buckets {
            let bucket = bucket.lock().unwrap_or_else(PoisonError::into_inner);
            for (code, &note) in bucket.codes.iter().zip(&bucket.notes) {
                if note.weight() > 0 {
                    visit(code, note);
                }
            }
        }
    }

    #[inline(always)]
    fn index(&self, hash: u64) -> usize {
        ((u128::from(hash) * self.buckets.len() as u128) >> 64) as usize
    }

    #[inline(always)]
    fn lock(&self, hash: u64) -> Option<MutexGuard<'_, MemoBucket<C, N>>> {
        self.buckets.get(self.index(hash))?.lock().ok()
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        // A bucket spans two cache lines, and the next one starts where it ends.
        let index = self.index(hash);
        if let Some([bucket, next]) = self.buckets.get(index..index + 2) {
            prefetch(bucket);
            prefetch(next);
        }
    }

    #[inline(always)]
    pub fn get(&self, code: &C, hash: u64) -> Option<N> {
        let bucket = self.lock(hash)?;
        for way in 0..WAYS {
            if bucket.codes[way] == *code && bucket.notes[way].weight() > 0 {
                return Some(bucket.notes[way]);
            }
        }
        None
    }

    #[inline(always)]
    pub fn store(&self, code: &C, hash: u64, note: N) {
        let Some(mut bucket) = self.lock(hash) else { return };
        let mut lightest = 0;
        for way in 0..WAYS {
            let weight = bucket.notes[way].weight();
            if weight > 0 && bucket.codes[way] == *code {
                return bucket.notes[way].merge(note);
            }
            if weight < bucket.notes[lightest].weight() {
                lightest = way;
            }
        }
        bucket.codes[lightest] = *code;
        bucket.notes[lightest] = note;
        if (hash as usize).is_multiple_of(SAMPLE) {
            self.admitted.fetch_add(SAMPLE, Relaxed);
        }
    }
}

impl<C: Code, N: Saved> Memo<C, N> {
    /// The dearest proofs, in `most` bytes or fewer.
    pub fn export(&self, most: u64) -> Vec<u8> {
        let mut counts = [0_u64; 256];
        self.for_each(&mut |_, note| counts[usize::from(note.weight())] += u64::from(note.to_word().is_some()));
        let bytes_from = |weight: u8| counts[weight.into()..].iter().sum::<u64>() * (size_of::<C>() as u64 + 8);
        let lightest = (SAVED_WEIGHT..u8::MAX).find(|&weight| bytes_from(weight) <= most).unwrap_or(u8::MAX);
        let mut bytes = Vec::with_capacity(bytes_from(lightest) as usize);
        self.for_each(&mut |code, note| {
            if note.weight() >= lightest
                && let Some(last) = note.to_word()
            {
                for word in code.as_ref() {
                    bytes.extend_from_slice(&word.to_le_bytes());
                }
                bytes.extend_from_slice(&last.to_le_bytes());
            }
        });
        bytes
    }

    /// Takes in what [`Memo::export`] gave, growing by `spare` bytes at most.
    pub fn import(&mut self, bytes: &[u8], spare: u64) {
        let records = bytes.chunks_exact(size_of::<C>() + 8);
        self.make_room(spare);
        *self.admitted.get_mut() += records.len();
        self.make_room(spare);
        for record in records {
            let (code, note) = Self::read_record(record);
            self.store(&code, hash(&code), note);
        }
    }

    /// Joins two exports. What both have is merged into `new`, and the rest of `old` is returned, in pieces.
    pub fn join<'a>(old: &'a [u8], new: &mut [u8]) -> Vec<&'a [u8]> {
        let size = size_of::<C>() + 8;
        let mut by_code: FxHashMap<C, &mut [u8]> = FxHashMap::default();
        for record in new.chunks_exact_mut(size) {
            by_code.insert(Self::read_record(record).0, record);
        }
        let mut pieces = Vec::new();
        let mut start = 0;
        for (index, record) in old.chunks_exact(size).enumerate() {
            let (code, mut note) = Self::read_record(record);
            let Some(newer) = by_code.get_mut(&code) else { continue };
            note.merge(Self::read_record(newer).1);
            if let Some(word) = note.to_word() {
                newer[size - 8..].copy_from_slice(&word.to_le_bytes());
            }
            if start < index * size {
                pieces.push(&old[start..index * size]);
            }
            start = (index + 1) * size;
        }
        pieces.push(&old[start..]);
        pieces
    }

    fn read_record(record: &[u8]) -> (C, N) {
        let mut words = record.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word));
        let mut code = C::default();
        code.as_mut().fill_with(|| words.next().unwrap_or(0));
        (code, N::from_word(words.next().unwrap_or(0)))
    }
}

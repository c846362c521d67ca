//! Which clusters of the TT have been written, for as long as they are few.
//!
//! Clearing a whole table takes far longer than a game of very short searches, and a new table needs no clearing.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

const MAX_LISTED: usize = 4_096;

#[derive(Default)]
pub(super) struct DirtyList {
    indices: Mutex<Vec<usize>>,
    is_too_many: AtomicBool,
}

impl DirtyList {
    #[inline(always)]
    pub fn note(&self, index: usize) {
        if !self.is_too_many.load(Relaxed) {
            self.list(index);
        }
    }

    #[cold]
    fn list(&self, index: usize) {
        let mut indices = self.indices.lock().unwrap_or_else(PoisonError::into_inner);
        indices.push(index);
        self.is_too_many.store(indices.len() >= MAX_LISTED, Relaxed);
    }

    /// Empties every cluster that may have been written.
    pub fn clear<B: Default>(&mut self, clusters: &mut [B]) {
        let DirtyList { indices, is_too_many } = std::mem::take(self);
        if is_too_many.into_inner() {
            return clusters.fill_with(B::default);
        }
        for index in indices.into_inner().unwrap_or_else(PoisonError::into_inner) {
            clusters[index] = B::default();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clearing_leaves_nothing_however_much_was_written() {
        let mut dirty = DirtyList::default();
        let mut clusters = vec![false; 4 * MAX_LISTED];
        for count in [3 * MAX_LISTED, MAX_LISTED - 1, MAX_LISTED, MAX_LISTED + 1, 1] {
            for (index, cluster) in clusters.iter_mut().enumerate().take(count) {
                dirty.note(index);
                *cluster = true;
            }
            dirty.clear(&mut clusters);
            assert!(!clusters.contains(&true), "{count}");
        }
    }
}

//! The positions in which no mate was found, and how hard it was sought. An entry may be lost at any time.

use crate::chess::Move;

const SLOTS: usize = 1 << 17;

#[derive(Clone, Copy)]
pub(super) struct Failure {
    pub key: u64,
    /// The mates sought were of at most so many moves.
    pub limit: u8,
    /// The least budget that might find one.
    pub needs: i32,
    /// The defence that held.
    pub refutation: Move,
}

#[derive(Default)]
pub(super) struct Failures(Vec<Failure>);

impl Failures {
    /// Most short searches never come to need the table.
    pub fn allocate(&mut self) {
        self.0.resize(SLOTS, Failure { key: 0, limit: 0, needs: 0, refutation: Move::NONE });
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<Failure> {
        Some(self.0[key as usize % SLOTS]).filter(|failure| failure.key == key)
    }

    #[inline(always)]
    pub fn put(&mut self, failure: Failure) {
        self.0[failure.key as usize % SLOTS] = failure;
    }
}

//! The tables that are in memory or mapped, and looking positions up in them.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::table::TierTable;
use super::{Slice, Spot, TableValue, Tiering};
use crate::solve::rules::Kind;
use crate::solve::{Census, Proved, Solvable};

pub struct Tables {
    pub is_scored: bool,
    /// The oldest first.
    held: Vec<Arc<TierTable>>,
    /// For each slice, its table and its part of that.
    places: FxHashMap<Slice, (Arc<TierTable>, usize)>,
    bytes: u64,
    /// The greatest slice that has been held, or 0.
    pub highest: Slice,
}

impl Tables {
    pub fn new(kind: Kind) -> Tables {
        Tables { is_scored: kind == Kind::Scored, held: Vec::new(), places: FxHashMap::default(), bytes: 0, highest: 0 }
    }

    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    pub fn positions(&self) -> u64 {
        self.held.iter().map(|table| table.layout.size as u64).sum()
    }

    #[inline]
    pub fn holds(&self, slice: Slice) -> bool {
        self.places.contains_key(&slice)
    }

    #[inline(always)]
    pub(super) fn locate(&self, spot: Spot) -> Option<(&TierTable, usize)> {
        let (table, part) = self.places.get(&spot.slice)?;
        Some((table, table.layout.parts[*part].index(spot)))
    }

    #[inline(always)]
    pub fn probe<G: Solvable>(&self, position: &G) -> Option<Proved> {
        if self.held.is_empty() {
            return None;
        }
        self.look_up(position.spot()?)
    }

    fn look_up(&self, spot: Spot) -> Option<Proved> {
        let (table, index) = self.locate(spot)?;
        let value = table.get(index);
        if value == TableValue::VOID { None } else { Some(value.proved(self.is_scored)) }
    }

    /// The counts for each slice of the tier that holds `slice`, beginning with that one.
    pub fn census(&self, tiering: &dyn Tiering, slice: Slice) -> Vec<Census> {
        let Some((table, first)) = self.places.get(&slice) else { return Vec::new() };
        let (before, from_first) = table.layout.parts.split_at(*first);
        let parts = from_first.iter().chain(before);
        parts.map(|part| table.census(part, tiering.name(part.slice), self.is_scored)).collect()
    }

    /// `slice` must be held.
    pub(super) fn table(&self, slice: Slice) -> &TierTable {
        &self.places[&slice].0
    }

    /// The size of those of `tiers` that are held.
    pub(super) fn bytes_of(&self, tiers: &[Slice]) -> u64 {
        self.held.iter().filter(|table| tiers.contains(&table.tier())).map(|table| table.bytes()).sum()
    }

    pub(super) fn add(&mut self, table: TierTable) {
        let table = Arc::new(table);
        for (index, part) in table.layout.parts.iter().enumerate() {
            self.places.insert(part.slice, (table.clone(), index));
            self.highest = self.highest.max(part.slice);
        }
        self.bytes += table.bytes();
        self.held.push(table);
    }

    /// Drops tables other than `kept`, the oldest first, until no more than `most` bytes are held.
    pub(super) fn shrink_to(&mut self, most: u64, kept: &[Slice]) {
        while self.bytes > most
            && let Some(oldest) = self.held.iter().position(|table| !kept.contains(&table.tier()))
        {
            let table = self.held.remove(oldest);
            self.places.retain(|_, (held, _)| !Arc::ptr_eq(held, &table));
            self.bytes -= table.bytes();
        }
    }
}

//! The forward step that building and checking a table share.

use std::sync::OnceLock;
use std::sync::atomic::AtomicI16;

use super::table::{TierLayout, TierTable, reserve};
use super::{Expansion, Spot, TableLink, TableValue, Tables, Tiering};
use crate::solve::Limit;
use crate::solve::meter::Meter;
use crate::solve::rules::Linking;

/// Positions that a thread takes at a time.
pub const CHUNK: usize = 1 << 12;

/// A tier, and the finished tables below it.
pub struct TierBuilder<'a> {
    pub game: &'a dyn Linking,
    pub tiering: &'a dyn Tiering,
    pub below: &'a Tables,
    pub layout: &'a TierLayout,
    pub meter: &'a Meter<'a>,
    pub entry_cost: u64,
    /// Hears of the entries that are done.
    pub advance: &'a (dyn Fn(usize) + Sync),
}

/// A thread's lists, kept from one position to the next.
#[derive(Default)]
pub struct Scratch<'a> {
    links: Vec<TableLink>,
    exits: Vec<(&'a TierTable, usize, TableLink)>,
}

impl<'a> TierBuilder<'a> {
    pub fn cells(&self, value: i16) -> Result<Vec<AtomicI16>, Limit> {
        let mut cells = reserve(self.layout.size as u64).ok_or(Limit::Memory)?;
        cells.resize_with(self.layout.size, || value.into());
        Ok(cells)
    }

    /// What a move is worth, given the value of the position that it leads to.
    #[inline(always)]
    pub fn move_value(&self, link: TableLink, child: TableValue) -> TableValue {
        child.before(link.score, link.keeps_turn, self.below.is_scored)
    }

    /// Runs `step` for every index, on all threads.
    pub fn for_each_index<S: Default>(&self, step: impl Fn(usize, &mut S) + Sync) -> Result<(), Limit> {
        self.meter.for_each_chunk(self.layout.size, CHUNK, &|chunk| {
            let mut scratch = S::default();
            let length = chunk.len();
            for index in chunk {
                step(index, &mut scratch);
            }
            (self.advance)(length);
            length as u64 * self.entry_cost
        })
    }

    /// The best that the position at `spot` gets by ending the game or leaving the tier, if it can.
    ///
    /// `inner` hears of the moves that stay in the tier, with the index that they lead to.
    #[inline(always)]
    pub fn look_ahead(
        &self,
        spot: Option<Spot>,
        scratch: &mut Scratch<'a>,
        mut inner: impl FnMut(usize, TableLink),
    ) -> Option<TableValue> {
        let is_scored = self.below.is_scored;
        let Some(spot) = spot else { return Some(TableValue::VOID) };
        scratch.links.clear();
        match self.game.links(spot, &mut scratch.links) {
            Expansion::Illegal => return Some(TableValue::VOID),
            Expansion::Finished(score) => return Some(TableValue::finished(score, is_scored)),
            Expansion::Open => {}
        }
        let mut best = None;
        for &link in &scratch.links {
            let Some(spot) = link.spot else {
                let end = TableValue::finished(link.score, is_scored);
                best = best.max(Some(end.before(0, link.keeps_turn, is_scored)));
                continue;
            };
            if let Some(part) = self.layout.part(spot.slice) {
                inner(part.index(spot), link);
            } else {
                let (table, index) = self.below.locate(spot).expect("a slice's successors hold all its children");
                table.prefetch(index);
                scratch.exits.push((table, index, link));
            }
        }
        for (table, index, link) in scratch.exits.drain(..) {
            best = best.max(Some(self.move_value(link, table.get(index))));
        }
        best
    }

    /// A position whose value does not follow from its children's, in words. No un-move is used.
    pub fn find_fault(&self, table: &TierTable) -> Result<Option<String>, Limit> {
        let fault = OnceLock::new();
        self.for_each_index(|index, (scratch, inner): &mut (Scratch<'a>, Vec<(usize, TableLink)>)| {
            let mut best = self.look_ahead(self.layout.spot(index), scratch, |child, link| {
                table.prefetch(child);
                inner.push((child, link));
            });
            for (child, link) in inner.drain(..) {
                best = best.max(Some(self.move_value(link, table.get(child))));
            }
            let derived = best.unwrap_or(TableValue::VOID);
            if table.get(index) != derived {
                fault.get_or_init(|| (index, derived));
            }
        })?;
        let Some(&(index, derived)) = fault.get() else { return Ok(None) };
        let place = match self.layout.spot(index) {
            Some(spot) => self.game.fen(spot),
            None => format!("entry {index}"),
        };
        let stored = self.describe(table.get(index));
        Ok(Some(format!("it has {stored} for {place}, where the moves give {}", self.describe(derived))))
    }

    fn describe(&self, value: TableValue) -> String {
        match value.plies() {
            _ if value == TableValue::VOID => "no value".to_owned(),
            _ if self.below.is_scored => format!("a lead of {}", value.0),
            Some(plies) if value > TableValue::DRAW => format!("a win in {plies} plies"),
            Some(plies) => format!("a loss in {plies} plies"),
            None => "a draw".to_owned(),
        }
    }
}

//! The forward step that building and checking a table share.

use std::sync::OnceLock;
use std::sync::atomic::AtomicI16;

use super::table::{Layout, Table, reserve};
use super::{Entry, Expansion, Link, Tables, Tiering};
use crate::solve::Limit;
use crate::solve::meter::Meter;
use crate::solve::rules::Linking;

/// Positions that a thread takes at a time.
pub const CHUNK: usize = 1 << 12;

/// A tier, and the finished tables below it.
pub struct Builder<'a> {
    pub game: &'a dyn Linking,
    pub tiering: &'a dyn Tiering,
    pub below: &'a Tables,
    pub layout: &'a Layout,
    pub meter: &'a Meter<'a>,
    pub entry_cost: u64,
    /// Hears of the entries that are done.
    pub advance: &'a (dyn Fn(usize) + Sync),
}

/// A thread's lists, kept from one position to the next.
#[derive(Default)]
pub struct Scratch<'a> {
    links: Vec<Link>,
    exits: Vec<(&'a Table, usize, Link)>,
}

impl<'a> Builder<'a> {
    pub fn cells(&self, value: i16) -> Result<Vec<AtomicI16>, Limit> {
        let mut cells = reserve(self.layout.size as u64).ok_or(Limit::Memory)?;
        cells.resize_with(self.layout.size, || value.into());
        Ok(cells)
    }

    /// Runs `step` for every index, on all threads.
    pub fn for_each_index<S: Default>(&self, step: impl Fn(usize, &mut S) + Sync) -> Result<(), Limit> {
        self.meter.for_each_chunk(self.layout.size, CHUNK, &|chunk| {
            let (mut scratch, length) = (S::default(), chunk.len());
            chunk.for_each(|index| step(index, &mut scratch));
            (self.advance)(length);
            length as u64 * self.entry_cost
        })
    }

    /// The best that the position at `index` gets by ending the game or leaving the tier, if it can.
    ///
    /// `inner` hears of the moves that stay in the tier, with the index that they lead to.
    #[inline(always)]
    pub fn look_ahead(
        &self,
        index: usize,
        scratch: &mut Scratch<'a>,
        mut inner: impl FnMut(usize, Link),
    ) -> Option<Entry> {
        let is_scored = self.below.is_scored;
        let Some(spot) = self.layout.spot(index) else { return Some(Entry::VOID) };
        scratch.links.clear();
        match self.game.links(spot, &mut scratch.links) {
            Expansion::Illegal => return Some(Entry::VOID),
            Expansion::Finished(score) => return Some(Entry::finished(score, is_scored)),
            Expansion::Open => {}
        }
        let mut best = None;
        for &link in &scratch.links {
            let Some(spot) = link.spot else {
                best = best.max(Some(Entry::finished(link.score, is_scored).before(0, link.keeps_turn, is_scored)));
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
        let exits = scratch.exits.drain(..);
        best.max(
            exits.map(|(table, index, link)| table.get(index).before(link.score, link.keeps_turn, is_scored)).max(),
        )
    }

    /// A position whose value does not follow from its children's, in words. No un-move is used.
    pub fn find_fault(&self, table: &Table) -> Result<Option<String>, Limit> {
        let (fault, is_scored) = (OnceLock::new(), self.below.is_scored);
        self.for_each_index(|index, (scratch, inner): &mut (Scratch<'a>, Vec<(usize, Link)>)| {
            let exit = self.look_ahead(index, scratch, |child, link| {
                table.prefetch(child);
                inner.push((child, link));
            });
            let values =
                inner.drain(..).map(|(child, link)| table.get(child).before(link.score, link.keeps_turn, is_scored));
            let (stored, derived) = (table.get(index), exit.max(values.max()).unwrap_or(Entry::VOID));
            if stored != derived {
                fault.get_or_init(|| (index, stored, derived));
            }
        })?;
        let words = |entry: Entry| match (entry.0, entry.plies()) {
            _ if entry == Entry::VOID => "no value".to_owned(),
            (lead, _) if is_scored => format!("a lead of {lead}"),
            (sign, Some(plies)) => format!("a {} in {plies} plies", if sign > 0 { "win" } else { "loss" }),
            _ => "a draw".to_owned(),
        };
        Ok(fault.get().map(|&(index, stored, derived)| {
            let place = self.layout.spot(index).map_or_else(|| format!("entry {index}"), |spot| self.game.fen(spot));
            format!("it has {} for {place}, where the moves give {}", words(stored), words(derived))
        }))
    }
}

//! The tables in memory, and bringing more there by reading or building them.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use rustc_hash::{FxHashMap, FxHashSet};

use super::builder::Builder;
use super::plan::Tier;
use super::table::{Layout, Table};
use super::{Entry, Plan, Slice, Spot, Tiering, acyclic, backward, file};
use crate::solve::meter::Meter;
use crate::solve::rules::{Kind, Linking};
use crate::solve::{Census, Error, Limit, Progress, Proved, Solvable};

/// The bytes that an entry takes while it is built: two for its cell, and one for the finished table.
const BUILDING_BYTES: u64 = 3;

pub struct Tables {
    pub is_scored: bool,
    /// The oldest first.
    held: Vec<Arc<Table>>,
    /// For each slice, its table and its part of that.
    places: FxHashMap<Slice, (Arc<Table>, usize)>,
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

    pub fn holds(&self, slice: Slice) -> bool {
        self.places.contains_key(&slice)
    }

    #[inline(always)]
    pub(super) fn locate(&self, spot: Spot) -> Option<(&Table, usize)> {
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
        Some(table.get(index)).filter(|&entry| entry != Entry::VOID).map(|entry| entry.proved(self.is_scored))
    }

    /// The counts for each slice of the tier that holds `slice`, beginning with that one.
    pub fn census(&self, tiering: &dyn Tiering, slice: Slice) -> Vec<Census> {
        let Some((table, first)) = self.places.get(&slice) else { return Vec::new() };
        let parts = table.layout.parts.iter().cycle().skip(*first).take(table.layout.parts.len());
        parts.map(|part| table.census(part, tiering.name(part.slice), self.is_scored)).collect()
    }

    fn add(&mut self, table: Table) {
        let table = Arc::new(table);
        self.places
            .extend(table.layout.parts.iter().enumerate().map(|(index, part)| (part.slice, (table.clone(), index))));
        self.bytes += table.bytes();
        self.highest = table.layout.parts.iter().map(|part| part.slice).fold(self.highest, Slice::max);
        self.held.push(table);
    }

    /// Drops the oldest table that is not one of `kept`; false if there is none.
    fn drop_oldest(&mut self, kept: &[Slice]) -> bool {
        let Some(place) = self.held.iter().position(|table| !kept.contains(&table.layout.parts[0].slice)) else {
            return false;
        };
        let table = self.held.remove(place);
        self.places.retain(|_, (held, _)| !Arc::ptr_eq(held, &table));
        self.bytes -= table.bytes();
        true
    }
}

/// Works through a plan for one run.
pub struct Workshop<'a> {
    game: &'a dyn Linking,
    tiering: &'a dyn Tiering,
    meter: &'a Meter<'a>,
    pub plan: Plan,
    pub id: &'static str,
    pub entry_cost: u64,
    pub folder: Option<&'a Path>,
    pub verify: bool,
    /// How many tiers of the plan are done.
    next: usize,
    verified: FxHashSet<Slice>,
    /// Entries that are done, and the number expected.
    progress: (AtomicU64, u64),
}

impl<'a> Workshop<'a> {
    pub fn new(game: &'a dyn Linking, tiering: &'a dyn Tiering, meter: &'a Meter<'a>, roots: &[Slice]) -> Workshop<'a> {
        let (plan, verified, progress) = (Plan::new(tiering, roots), FxHashSet::default(), (0.into(), 0));
        Workshop {
            game,
            tiering,
            meter,
            plan,
            id: "",
            entry_cost: 1,
            folder: None,
            verify: false,
            next: 0,
            verified,
            progress,
        }
    }

    pub fn name(&self, tier: &Tier) -> String {
        self.tiering.name(tier.slices[0])
    }

    pub fn verified(&self) -> usize {
        self.verified.len()
    }

    pub fn is_done(&self) -> bool {
        self.next >= self.plan.tiers.len()
    }

    /// Whether all the tiers of the plan are in memory.
    pub fn is_held(&self, tables: &Tables) -> bool {
        self.plan.tiers.iter().all(|tier| tables.holds(tier.slices[0]))
    }

    fn path(&self, tier: &Tier) -> Option<PathBuf> {
        Some(self.folder?.join(format!("{}.{}.table", self.id, self.name(tier))))
    }

    /// The entries that need a forward step before the tier can be used.
    fn steps(&self, tier: &Tier, tables: &Tables) -> u64 {
        let exists = tables.holds(tier.slices[0]) || self.path(tier).is_some_and(|path| path.exists());
        tier.estimate.saturating_mul(u64::from(!exists) + u64::from(self.verify))
    }

    fn steps_left(&self, tables: &Tables) -> impl Iterator<Item = u64> {
        self.plan.tiers[self.next..].iter().map(|tier| self.steps(tier, tables))
    }

    /// The work of finishing the plan, if that can be done in `memory` bytes.
    pub fn cost(&self, tables: &Tables, memory: u64) -> Option<u64> {
        let sizes: FxHashMap<Slice, u64> = self.plan.tiers.iter().map(|tier| (tier.slices[0], tier.estimate)).collect();
        let mut earlier: u64 = 0;
        for tier in &self.plan.tiers {
            // Tables that are on disk can be dropped from memory.
            let needed = tier.needs.iter().map(|slice| sizes[slice]).fold(0, u64::saturating_add);
            let beside = if self.folder.is_some() { needed } else { earlier };
            if tier.estimate.saturating_mul(BUILDING_BYTES).saturating_add(beside) > memory {
                return None;
            }
            earlier = earlier.saturating_add(tier.estimate);
        }
        Some(self.steps_left(tables).fold(0, u64::saturating_add).saturating_mul(self.entry_cost))
    }

    /// Brings in the next tiers while `credit` pays for them. The plan ends at one that `memory` cannot hold.
    pub fn advance(&mut self, tables: &mut Tables, credit: &mut u64, memory: u64) -> Result<(), Error> {
        let mut affordable = Vec::new();
        for steps in self.steps_left(tables) {
            let Some(rest) = credit.checked_sub(steps.saturating_mul(self.entry_cost)) else { break };
            *credit = rest;
            affordable.push(steps);
        }
        self.progress = (0.into(), affordable.iter().sum());
        for _ in affordable {
            match self.obtain(tables, self.next, memory) {
                Err(Error::Limit(Limit::Memory)) => {
                    self.next = self.plan.tiers.len();
                    break;
                }
                outcome => outcome?,
            }
            self.next += 1;
        }
        Ok(())
    }

    /// Brings in one tier of the plan, and what it needs.
    pub fn obtain_alone(&mut self, tables: &mut Tables, tier: usize, memory: u64) -> Result<(), Error> {
        self.progress = (0.into(), self.steps(&self.plan.tiers[tier], tables));
        self.obtain(tables, tier, memory)
    }

    /// Reads back the table of `slice` if it was dropped to make room.
    pub fn recall(&mut self, tables: &mut Tables, slice: Slice, memory: u64) -> Result<(), Error> {
        let is_wanted = |tier: &Tier| tier.slices.contains(&slice) && self.path(tier).is_some_and(|path| path.exists());
        if self.folder.is_none() || tables.holds(slice) {
            return Ok(());
        }
        match self.plan.tiers.iter().find(|tier| is_wanted(tier)).map(|tier| self.bring(tables, tier, &[], memory)) {
            Some(Err(Error::Limit(_))) | None => Ok(()),
            Some(outcome) => outcome,
        }
    }

    /// Reads back the tables that were dropped to make room for building, as far as `memory` holds them.
    pub fn recall_all(&self, tables: &mut Tables, memory: u64) -> Result<(), Error> {
        for tier in &self.plan.tiers {
            let bytes = self.path(tier).and_then(|path| file::size(&path));
            if bytes.is_some_and(|bytes| tables.bytes + bytes <= memory) {
                self.bring(tables, tier, &[], memory)?;
            }
        }
        Ok(())
    }

    fn obtain(&mut self, tables: &mut Tables, tier: usize, memory: u64) -> Result<(), Error> {
        let tier = self.plan.tiers[tier].clone();
        self.bring(tables, &tier, &[], memory)?;
        if self.verify && !self.verified.contains(&tier.slices[0]) {
            self.bring_needs(tables, &tier, &[&tier.needs, &tier.slices[..1]].concat(), memory)?;
            let table = &tables.places[&tier.slices[0]].0;
            if let Some(fault) = self.with_builder(tables, &tier, &table.layout, |builder| builder.find_fault(table))? {
                let name = self.path(&tier).map_or_else(|| self.name(&tier), |path| path.display().to_string());
                return Err(Error::Wrong { name, fault });
            }
            self.verified.insert(tier.slices[0]);
        }
        Ok(())
    }

    fn bring_needs(&self, tables: &mut Tables, tier: &Tier, kept: &[Slice], memory: u64) -> Result<(), Error> {
        for &slice in &tier.needs {
            if !tables.holds(slice)
                && let Some(needed) = self.plan.tiers.iter().find(|tier| tier.slices[0] == slice)
            {
                self.bring(tables, needed, kept, memory)?;
            }
        }
        Ok(())
    }

    fn make_room(&self, tables: &mut Tables, bytes: u64, kept: &[Slice], memory: u64) -> Result<(), Limit> {
        let staying = tables.held.iter().filter(|table| kept.contains(&table.layout.parts[0].slice));
        let least = if self.folder.is_some() { staying.map(|table| table.bytes()).sum() } else { tables.bytes };
        if least.saturating_add(bytes) > memory {
            return Err(Limit::Memory);
        }
        while tables.bytes + bytes > memory && tables.drop_oldest(kept) {}
        Ok(())
    }

    /// Reads or builds a tier, without dropping any of `kept`.
    fn bring(&self, tables: &mut Tables, tier: &Tier, kept: &[Slice], memory: u64) -> Result<(), Error> {
        if tables.holds(tier.slices[0]) {
            return Ok(());
        }
        // Even a numbering takes memory, so a hopeless tier is refused before it is laid out.
        if tier.estimate > memory {
            return Err(Limit::Memory.into());
        }
        let (path, label) = (self.path(tier), format!("the table {} of {}", self.name(tier), self.id));
        let layout = Layout::new(self.tiering, &tier.slices)?;
        if let Some(path) = &path
            && let Some(bytes) = file::size(path)
        {
            if bytes > 2 * layout.size as u64 + (1 << 20) {
                return Err(file::damaged(path, "it is too long"));
            }
            self.meter.spend(0)?;
            self.make_room(tables, bytes, kept, memory)?;
            tables.add(Table::load(layout, path, &label)?);
            return Ok(());
        }
        let kept = [kept, &tier.needs].concat();
        self.bring_needs(tables, tier, &kept, memory)?;
        self.make_room(tables, BUILDING_BYTES * layout.size as u64, &kept, memory)?;
        let build = if tables.is_scored { acyclic::build } else { backward::build };
        let cells = self.with_builder(tables, tier, &layout, build)?;
        let table = Table::new(layout, cells.into_iter().map(|cell| Entry(cell.into_inner())))?;
        if let Some(path) = &path {
            table.save(path, &label)?;
        }
        tables.add(table);
        Ok(())
    }

    fn with_builder<T>(&self, below: &Tables, tier: &Tier, layout: &Layout, work: impl FnOnce(&Builder<'_>) -> T) -> T {
        let Workshop { game, tiering, meter, entry_cost, progress: (ref done, planned), .. } = *self;
        let (name, earlier, entries) = (self.name(tier), done.load(Relaxed), AtomicU64::new(0));
        let advance = |more: usize| {
            // The plan knows only the tier's estimate, so that is what the whole tier counts as.
            let share = (entries.fetch_add(more as u64, Relaxed) + more as u64) as f64 / layout.size as f64;
            let now = earlier + (share * tier.estimate as f64) as u64;
            let done = done.fetch_max(now, Relaxed).max(now).min(planned);
            meter.watcher.progress(Progress::Building { tier: &name, done, planned });
        };
        work(&Builder { game, tiering, below, layout, meter, entry_cost, advance: &advance })
    }
}

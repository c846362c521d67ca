//! Getting the tables of a plan, by mapping their files or by building them.

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicI16, AtomicU64};

use rustc_hash::{FxHashMap, FxHashSet};

use super::builder::TierBuilder;
use super::plan::Tier;
use super::table::{TierLayout, TierTable};
use super::{Plan, Slice, TableValue, Tables, Tiering, acyclic, file, retrograde};
use crate::solve::meter::Meter;
use crate::solve::rules::Linking;
use crate::solve::{Error, Limit, Progress};

/// The bytes that an entry takes while it is built: two for its cell, and one for the finished table.
const BUILDING_BYTES: u64 = 3;

/// Works through a plan for one run.
pub struct TableLoader<'a> {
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
    /// The progress of the tiers in hand, in entries.
    done: AtomicU64,
    planned: u64,
}

impl<'a> TableLoader<'a> {
    pub fn new(
        game: &'a dyn Linking,
        tiering: &'a dyn Tiering,
        meter: &'a Meter<'a>,
        roots: &[Slice],
    ) -> TableLoader<'a> {
        TableLoader {
            game,
            tiering,
            meter,
            plan: Plan::new(tiering, roots),
            id: "",
            entry_cost: 1,
            folder: None,
            verify: false,
            next: 0,
            verified: FxHashSet::default(),
            done: 0.into(),
            planned: 0,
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

    fn is_on_disk(&self, tier: &Tier) -> bool {
        self.path(tier).is_some_and(|path| path.exists())
    }

    /// The entries that need a forward step before the tier can be used.
    fn steps(&self, tier: &Tier, tables: &Tables) -> u64 {
        let exists = tables.holds(tier.slices[0]) || self.is_on_disk(tier);
        let passes = u64::from(!exists) + u64::from(self.verify);
        tier.estimate.saturating_mul(passes)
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
        self.start_progress(affordable.iter().sum());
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
        // Searches share their memory with the tables that are still to come, so a hopeless one is not waited for.
        if let Some(tier) = self.plan.tiers.get(self.next)
            && tier.estimate.saturating_mul(BUILDING_BYTES) > memory
            && !tables.holds(tier.slices[0])
            && !self.is_on_disk(tier)
        {
            self.next = self.plan.tiers.len();
        }
        Ok(())
    }

    /// Brings in one tier of the plan, and what it needs.
    pub fn obtain_alone(&mut self, tables: &mut Tables, tier: usize, memory: u64) -> Result<(), Error> {
        self.start_progress(self.steps(&self.plan.tiers[tier], tables));
        self.obtain(tables, tier, memory)
    }

    /// Maps the table of `slice` again if it was dropped to make room.
    pub fn reload(&self, tables: &mut Tables, slice: Slice, memory: u64) -> Result<(), Error> {
        if self.folder.is_none() || tables.holds(slice) {
            return Ok(());
        }
        let Some(tier) = self.plan.tiers.iter().find(|tier| tier.slices.contains(&slice) && self.is_on_disk(tier))
        else {
            return Ok(());
        };
        match self.load_or_build(tables, tier, &[], memory) {
            Err(Error::Limit(_)) => Ok(()),
            outcome => outcome,
        }
    }

    /// Maps again the tables that were dropped to make room for building, as far as `memory` holds them.
    pub fn reload_all(&self, tables: &mut Tables, memory: u64) -> Result<(), Error> {
        for tier in &self.plan.tiers {
            let bytes = self.path(tier).and_then(|path| file::size(&path));
            if bytes.is_some_and(|bytes| tables.bytes() + bytes <= memory) {
                self.load_or_build(tables, tier, &[], memory)?;
            }
        }
        Ok(())
    }

    fn start_progress(&mut self, planned: u64) {
        self.done = 0.into();
        self.planned = planned;
    }

    fn obtain(&mut self, tables: &mut Tables, tier: usize, memory: u64) -> Result<(), Error> {
        let tier = &self.plan.tiers[tier];
        self.load_or_build(tables, tier, &[], memory)?;
        if self.verify && !self.verified.contains(&tier.slices[0]) {
            self.check(tables, tier, memory)?;
            self.verified.insert(tier.slices[0]);
        }
        Ok(())
    }

    /// Checks that each value of a tier that is held follows from those after its moves.
    fn check(&self, tables: &mut Tables, tier: &Tier, memory: u64) -> Result<(), Error> {
        let kept = [&tier.needs, &tier.slices[..1]].concat();
        self.load_needs(tables, tier, &kept, memory)?;
        let table = tables.table(tier.slices[0]);
        let advance = self.progress_reporter(tier, &table.layout);
        let Some(fault) = self.builder(tables, &table.layout, &advance).find_fault(table)? else { return Ok(()) };
        let name = match self.path(tier) {
            Some(path) => path.display().to_string(),
            None => self.name(tier),
        };
        Err(Error::Wrong { name, fault })
    }

    fn load_needs(&self, tables: &mut Tables, tier: &Tier, kept: &[Slice], memory: u64) -> Result<(), Error> {
        for &slice in &tier.needs {
            if !tables.holds(slice)
                && let Some(needed) = self.plan.tiers.iter().find(|tier| tier.slices[0] == slice)
            {
                self.load_or_build(tables, needed, kept, memory)?;
            }
        }
        Ok(())
    }

    /// Only tables that are on disk can be dropped.
    fn make_room(&self, tables: &mut Tables, bytes: u64, kept: &[Slice], memory: u64) -> Result<(), Limit> {
        let staying = if self.folder.is_some() { tables.bytes_of(kept) } else { tables.bytes() };
        if staying.saturating_add(bytes) > memory {
            return Err(Limit::Memory);
        }
        tables.shrink_to(memory - bytes, kept);
        Ok(())
    }

    /// None of `kept` is dropped to make room.
    fn load_or_build(&self, tables: &mut Tables, tier: &Tier, kept: &[Slice], memory: u64) -> Result<(), Error> {
        if tables.holds(tier.slices[0]) {
            return Ok(());
        }
        // Even a numbering takes memory, so a hopeless tier is refused before it is laid out.
        if tier.estimate > memory {
            return Err(Limit::Memory.into());
        }
        let path = self.path(tier);
        let label = format!("the table {} of {}", self.name(tier), self.id);
        let layout = TierLayout::new(self.tiering, &tier.slices)?;
        if let Some(path) = &path
            && let Some(bytes) = file::size(path)
        {
            if bytes > 2 * layout.size as u64 + (1 << 20) {
                return Err(file::damaged(path, "it is too long"));
            }
            self.meter.spend(0)?;
            self.make_room(tables, bytes, kept, memory)?;
            tables.add(TierTable::load(layout, path, &label)?);
            return Ok(());
        }
        let kept = [kept, &tier.needs].concat();
        self.load_needs(tables, tier, &kept, memory)?;
        self.make_room(tables, BUILDING_BYTES * layout.size as u64, &kept, memory)?;
        let cells = self.build(tables, tier, &layout)?;
        let table = TierTable::new(layout, cells.into_iter().map(|cell| TableValue(cell.into_inner())))?;
        if let Some(path) = &path {
            table.save(path, &label)?;
        }
        tables.add(table);
        Ok(())
    }

    fn build(&self, below: &Tables, tier: &Tier, layout: &TierLayout) -> Result<Vec<AtomicI16>, Limit> {
        let advance = self.progress_reporter(tier, layout);
        let builder = self.builder(below, layout, &advance);
        if below.is_scored { acyclic::build(&builder) } else { retrograde::build(&builder) }
    }

    fn builder<'b>(
        &'b self,
        below: &'b Tables,
        layout: &'b TierLayout,
        advance: &'b (dyn Fn(usize) + Sync),
    ) -> TierBuilder<'b> {
        let Self { game, tiering, meter, entry_cost, .. } = *self;
        TierBuilder { game, tiering, below, layout, meter, entry_cost, advance }
    }

    /// A function that hears how many more entries of `tier` are done, and tells the watcher.
    fn progress_reporter(&self, tier: &Tier, layout: &TierLayout) -> impl Fn(usize) + Sync {
        let name = self.name(tier);
        let earlier = self.done.load(Relaxed);
        let entries = AtomicU64::new(0);
        move |more: usize| {
            let entries_done = entries.fetch_add(more as u64, Relaxed) + more as u64;
            // The plan knows only the tier's estimate, so that is what the whole tier counts as.
            let share = entries_done as f64 / layout.size as f64;
            let now = earlier + (share * tier.estimate as f64) as u64;
            let done = self.done.fetch_max(now, Relaxed).max(now).min(self.planned);
            self.meter.watcher.progress(Progress::Building { tier: &name, done, planned: self.planned });
        }
    }
}

//! Retrograde analysis of a tier with cycles: backwards from the decided positions, one ply of distance at a time.
//!
//! A cell holds a [`TableValue`], or counts the children that are not yet known to be won for the other side.
//! Symmetric moves lead to one child, so children and parents both count once each.

use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicI16, AtomicU16, AtomicUsize};

use super::builder::{Scratch, TierBuilder};
use super::{Spot, TableValue};
use crate::solve::Limit;
use crate::support::cpu::prefetch;

/// A counting cell is this plus the count. It is negated if a move out of the tier loses, perhaps more slowly.
const COUNTING: i16 = 1 << 14;
/// Cells that share a mark of the next distance to be found among them.
const BLOCK: usize = 256;
const BLOCKS_PER_CHUNK: usize = 64;

#[inline]
fn is_counting(cell: i16) -> bool {
    cell != TableValue::VOID.0 && cell.abs() > COUNTING
}

/// Indices without repeats.
#[derive(Default)]
struct Distinct {
    indices: Vec<usize>,
    filter: [u64; 8],
}

impl Distinct {
    #[inline]
    fn clear(&mut self) {
        self.indices.clear();
        self.filter = [0; 8];
    }

    #[inline(always)]
    fn add(&mut self, index: usize) {
        let hash = (index as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 55;
        let word = &mut self.filter[hash as usize / 64];
        let mask = 1 << (hash % 64);
        if *word & mask == 0 || !self.indices.contains(&index) {
            self.indices.push(index);
        }
        *word |= mask;
    }
}

#[derive(Default)]
struct Lists<'a> {
    scratch: Scratch<'a>,
    neighbours: Distinct,
    parents: Vec<Spot>,
    /// How many values have been passed on.
    passed: usize,
}

struct Retrograde<'a, 'b> {
    builder: &'b TierBuilder<'a>,
    cells: Vec<AtomicI16>,
    /// For each block, no distance that is still to be passed on is less than this.
    marks: Vec<AtomicU16>,
}

impl<'a> Retrograde<'a, '_> {
    #[inline]
    fn mark(&self, index: usize, value: TableValue) {
        let mark = &self.marks[index / BLOCK];
        if let Some(plies) = value.plies()
            && plies < mark.load(SeqCst)
        {
            mark.fetch_min(plies, SeqCst);
        }
    }

    fn begin(&self, index: usize, lists: &mut Lists<'a>) {
        let spot = self.builder.layout.spot(index);
        if let Some(children) = spot.and_then(|spot| self.builder.tiering.inner_children(spot)) {
            return self.cells[index].store(COUNTING + children as i16, Relaxed);
        }
        lists.neighbours.clear();
        let exit = self.builder.look_ahead(spot, &mut lists.scratch, |child, _| lists.neighbours.add(child));
        let children = lists.neighbours.indices.len() as i16;
        let cell = match exit {
            // A win by leaving the tier stands until a quicker one is found.
            Some(value) if children == 0 || value > TableValue::DRAW => value.0,
            // The move that draws is counted too, and is never counted off.
            Some(TableValue::DRAW) => COUNTING + children + 1,
            Some(_) => -(COUNTING + children),
            None => COUNTING + children,
        };
        self.cells[index].store(cell, Relaxed);
        self.mark(index, TableValue(cell));
    }

    /// Tells the position at `index` that one of its moves is worth `offer`.
    fn update(&self, index: usize, offer: TableValue, scratch: &mut Scratch<'a>) {
        let mut updated = offer;
        let outcome = self.cells[index].fetch_update(SeqCst, SeqCst, |cell| {
            let is_win = offer > TableValue::DRAW;
            updated = if !is_counting(cell) {
                // Only a quicker win replaces a value.
                if !(is_win && (1..offer.0).contains(&cell)) {
                    return None;
                }
                offer
            } else if is_win || cell == COUNTING + 1 {
                offer
            } else if cell == -COUNTING - 1 {
                // The last move inside the tier loses too; one that leaves it may hold out longer.
                let exit = self.builder.look_ahead(self.builder.layout.spot(index), scratch, |_, _| {});
                exit.map_or(offer, |exit| exit.max(offer))
            } else {
                TableValue(cell - cell.signum())
            };
            Some(updated.0)
        });
        if outcome.is_ok() {
            self.mark(index, updated);
        }
    }

    /// Returns the number of parents.
    fn pass_on(&self, index: usize, value: TableValue, lists: &mut Lists<'a>) -> usize {
        let TierBuilder { layout, tiering, .. } = self.builder;
        let Some(spot) = layout.spot(index) else { return 0 };
        tiering.parents(spot, &mut lists.parents);
        lists.neighbours.clear();
        for parent in lists.parents.drain(..) {
            if let Some(index) = layout.part(parent.slice).map(|part| part.index(parent)) {
                prefetch(&self.cells[index]);
                lists.neighbours.add(index);
            }
        }
        for &parent in &lists.neighbours.indices {
            self.update(parent, value.before(0, false, false), &mut lists.scratch);
        }
        lists.neighbours.indices.len()
    }

    /// The least distance that is still to be passed on.
    fn next_distance(&self) -> Option<u16> {
        let least = self.marks.iter().map(|mark| mark.load(Relaxed)).min()?;
        (least < u16::MAX).then_some(least)
    }

    /// Passes on the values at distance `plies` in one block; returns the work.
    fn sweep(&self, block: usize, plies: u16, lists: &mut Lists<'a>) -> usize {
        self.marks[block].store(u16::MAX, SeqCst);
        let mut work = 0;
        let mut next = u16::MAX;
        for index in block * BLOCK..self.cells.len().min((block + 1) * BLOCK) {
            let value = TableValue(self.cells[index].load(SeqCst));
            let distance = value.plies().unwrap_or(u16::MAX);
            if distance == plies {
                work += self.pass_on(index, value, lists);
                lists.passed += 1;
            }
            next = next.min(if distance > plies { distance } else { u16::MAX });
        }
        self.marks[block].fetch_min(next, SeqCst);
        work
    }
}

pub fn build(builder: &TierBuilder<'_>) -> Result<Vec<AtomicI16>, Limit> {
    let marks = (0..builder.layout.size.div_ceil(BLOCK)).map(|_| u16::MAX.into()).collect();
    let analysis = Retrograde { builder, cells: builder.cells(0)?, marks };
    // A cell is half done after its forward step, and done once it is passed on or left as a draw.
    let halves = AtomicUsize::new(0);
    let advance = |more: usize| {
        let before = halves.fetch_add(more, Relaxed);
        (builder.advance)((before + more) / 2 - before / 2);
    };
    TierBuilder { advance: &advance, ..*builder }.for_each_index(|index, lists| analysis.begin(index, lists))?;
    while let Some(plies) = analysis.next_distance() {
        builder.meter.for_each_chunk(analysis.marks.len(), BLOCKS_PER_CHUNK, &|blocks| {
            let mut lists = Lists::default();
            let mut work = 0;
            for block in blocks {
                if analysis.marks[block].load(SeqCst) == plies {
                    work += analysis.sweep(block, plies, &mut lists);
                }
            }
            if lists.passed > 0 {
                advance(lists.passed);
            }
            work as u64 / 2
        })?;
    }
    advance((2 * builder.layout.size).saturating_sub(halves.load(Relaxed)));
    let mut cells = analysis.cells;
    // Neither side can force an end from what is left.
    for cell in cells.iter_mut().map(AtomicI16::get_mut) {
        if is_counting(*cell) {
            *cell = TableValue::DRAW.0;
        }
    }
    Ok(cells)
}

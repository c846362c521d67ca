//! Building a tier in which no position recurs: each value straight from its children's.

use std::sync::atomic::AtomicI16;
use std::sync::atomic::Ordering::Relaxed;

use super::builder::{Builder, Scratch};
use super::{Entry, Link};
use crate::solve::Limit;
use crate::support::cpu::prefetch;

const UNSET: i16 = i16::MAX;

#[derive(Default)]
struct Stacks<'a> {
    scratch: Scratch<'a>,
    children: Vec<(usize, Link)>,
}

/// Two threads may work out one value; they store the same.
fn value<'a>(builder: &Builder<'a>, cells: &[AtomicI16], index: usize, stacks: &mut Stacks<'a>) -> Entry {
    let known = cells[index].load(Relaxed);
    if known != UNSET {
        return Entry(known);
    }
    let listed = stacks.children.len();
    let mut best = builder.look_ahead(index, &mut stacks.scratch, |child, link| {
        prefetch(&cells[child]);
        stacks.children.push((child, link));
    });
    for place in listed..stacks.children.len() {
        let (child, link) = stacks.children[place];
        let entry = value(builder, cells, child, stacks);
        best = best.max(Some(entry.before(link.score, link.keeps_turn, builder.below.is_scored)));
    }
    stacks.children.truncate(listed);
    let entry = best.unwrap_or(Entry::VOID);
    cells[index].store(entry.0, Relaxed);
    entry
}

pub fn build<'a>(builder: &Builder<'a>) -> Result<Vec<AtomicI16>, Limit> {
    let cells = builder.cells(UNSET)?;
    builder.for_each_index(|index, stacks: &mut Stacks<'a>| {
        value(builder, &cells, index, stacks);
    })?;
    Ok(cells)
}

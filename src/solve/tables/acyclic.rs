//! Building a tier in which no position recurs: each value straight from its children's.

use std::sync::atomic::AtomicI16;
use std::sync::atomic::Ordering::Relaxed;

use super::builder::{Scratch, TierBuilder};
use super::{TableLink, TableValue};
use crate::solve::Limit;
use crate::support::cpu::prefetch;

const UNSET: i16 = i16::MAX;

#[derive(Default)]
struct Stacks<'a> {
    scratch: Scratch<'a>,
    children: Vec<(usize, TableLink)>,
}

/// Two threads may work out one value; they store the same.
fn value<'a>(builder: &TierBuilder<'a>, cells: &[AtomicI16], index: usize, stacks: &mut Stacks<'a>) -> TableValue {
    let known = cells[index].load(Relaxed);
    if known != UNSET {
        return TableValue(known);
    }
    let listed = stacks.children.len();
    let mut best = builder.look_ahead(builder.layout.spot(index), &mut stacks.scratch, |child, link| {
        prefetch(&cells[child]);
        stacks.children.push((child, link));
    });
    for place in listed..stacks.children.len() {
        let (child, link) = stacks.children[place];
        let child_value = value(builder, cells, child, stacks);
        best = best.max(Some(builder.move_value(link, child_value)));
    }
    stacks.children.truncate(listed);
    let best = best.unwrap_or(TableValue::VOID);
    cells[index].store(best.0, Relaxed);
    best
}

pub fn build<'a>(builder: &TierBuilder<'a>) -> Result<Vec<AtomicI16>, Limit> {
    let cells = builder.cells(UNSET)?;
    builder.for_each_index(|index, stacks: &mut Stacks<'a>| {
        value(builder, &cells, index, stacks);
    })?;
    Ok(cells)
}

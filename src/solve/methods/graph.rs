//! Backward analysis of just the positions that can be reached. It needs no index and no un-moves.

use std::collections::BinaryHeap;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::solve::meter::{Meter, Stint};
use crate::solve::rules::{Code, Order, Rules};
use crate::solve::tables::{Entry, Tables};
use crate::solve::{Limit, Proved};

/// The end of a list of edges.
const NONE: u32 = u32::MAX;

/// A move, in the list of those that lead to one position.
struct Edge {
    parent: u32,
    next: u32,
    keeps_turn: bool,
}

#[derive(Clone, Copy)]
struct Vertex {
    /// The best of the moves whose values are known.
    best: Entry,
    /// The moves whose values are not.
    open: u16,
    first_edge: u32,
}

/// The values of all positions that can follow one, short of finished games and tables.
#[derive(Default)]
pub struct Graph<C> {
    codes: IndexSet<C, FxBuildHasher>,
    values: Vec<Entry>,
}

/// The most bytes that sets and vectors with these contents take: they double, and the old and new overlap meanwhile.
pub fn peak_bytes<C>(positions: usize, edges: usize) -> u64 {
    5 * (positions as u64 * (size_of::<C>() as u64 + 32) + edges as u64 * 12) / 2
}

impl<C: Code> Graph<C> {
    pub fn positions(&self) -> u64 {
        self.values.len() as u64
    }

    pub fn bytes(&self) -> u64 {
        peak_bytes::<C>(self.values.len(), 0) / 2
    }

    pub fn get(&self, code: &C) -> Option<Proved> {
        self.codes.get_index_of(code).map(|index| self.values[index].proved(false))
    }

    /// `root` must be unfinished, and the game one of wins and losses.
    pub fn new(root: &C, rules: &dyn Rules<C>, tables: &Tables, stint: &Stint<'_>, memory: u64) -> Result<Self, Limit> {
        let unseen = Vertex { best: Entry::VOID, open: 0, first_edge: NONE };
        let (mut codes, mut vertices, mut edges) = (IndexSet::default(), vec![unseen], Vec::new());
        let (mut ticker, mut children, mut parent) = (stint.ticker(), Vec::new(), 0);
        codes.insert(*root);
        while let Some(code) = codes.get_index(parent) {
            rules.expand(code, tables, Order::Any, &mut children);
            ticker.tick(2 * children.len()).ok_or(Limit::Time)?;
            for child in children.drain(..) {
                if let Some(entry) = Entry::of(child.proved) {
                    vertices[parent].best = vertices[parent].best.max(entry);
                    continue;
                }
                let (index, _) = codes.insert_full(child.code);
                vertices.resize(codes.len(), unseen);
                vertices[parent].open += 1;
                let next = std::mem::replace(&mut vertices[index].first_edge, edges.len() as u32);
                edges.push(Edge { parent: parent as u32, next, keeps_turn: child.keeps_turn });
            }
            if peak_bytes::<C>(codes.len(), edges.len()) > memory || edges.len() > NONE as usize / 2 {
                return Err(Limit::Memory);
            }
            parent += 1;
        }
        Ok(Graph { codes, values: back_up(vertices, &edges) })
    }
}

/// Settles wins and losses in the order of their distance. What is never settled is a draw.
fn back_up(mut vertices: Vec<Vertex>, edges: &[Edge]) -> Vec<Entry> {
    let urgency = |vertex: Vertex| {
        (vertex.best > Entry::DRAW || vertex.open == 0 && vertex.best < Entry::DRAW).then(|| vertex.best.0.abs())
    };
    let mut values = vec![Entry::DRAW; vertices.len()];
    let mut due: BinaryHeap<(i16, u32)> =
        vertices.iter().zip(0..).filter_map(|(&vertex, index)| Some((urgency(vertex)?, index))).collect();
    while let Some((_, index)) = due.pop() {
        let Vertex { best, mut first_edge, .. } = vertices[index as usize];
        if std::mem::replace(&mut values[index as usize], best) != Entry::DRAW {
            continue;
        }
        while let Some(edge) = edges.get(first_edge as usize) {
            first_edge = edge.next;
            let parent = &mut vertices[edge.parent as usize];
            let before = urgency(*parent);
            parent.best = parent.best.max(best.before(0, edge.keeps_turn, false));
            parent.open -= 1;
            due.extend(urgency(*parent).filter(|&now| Some(now) != before).map(|now| (now, edge.parent)));
        }
    }
    values
}

/// The positions that can follow `root`, itself and finished ones included, without regard to symmetry.
pub fn count<C: Code>(root: &C, rules: &dyn Rules<C>, meter: &Meter<'_>, memory: u64) -> Result<u64, Limit> {
    // A code may leave out whose turn it is, so each side has its own set.
    let mut seen = [FxHashSet::from_iter([*root]), FxHashSet::default()];
    let (stint, mut waiting) = (meter.stint(u64::MAX), vec![(*root, 0)]);
    let mut ticker = stint.ticker();
    while let Some((code, side)) = waiting.pop() {
        rules.for_each_child(&code, &mut |child, keeps_turn| {
            let side = if keeps_turn { side } else { 1 - side };
            ticker.nodes += 1;
            if seen[side].insert(child) {
                waiting.push((child, side));
            }
        });
        ticker.tick(0).ok_or(Limit::Time)?;
        let slots = 2 * (seen[0].capacity() + seen[1].capacity() + waiting.capacity());
        if slots as u64 * (size_of::<C>() as u64 + 8) > memory {
            return Err(Limit::Memory);
        }
    }
    Ok((seen[0].len() + seen[1].len()) as u64)
}

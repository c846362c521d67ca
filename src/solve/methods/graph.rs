//! Retrograde analysis of just the positions that can be reached. It needs no index and no un-moves.

use std::collections::BinaryHeap;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::solve::meter::{Meter, Quota};
use crate::solve::rules::{Code, CodeRules, Order};
use crate::solve::tables::{TableValue, Tables};
use crate::solve::{Limit, Proved};

/// The end of a list of edges.
const NONE: u32 = u32::MAX;

/// A move, in the list of those that lead to one position.
struct GraphEdge {
    parent: u32,
    next: u32,
    keeps_turn: bool,
}

#[derive(Clone, Copy)]
struct GraphNode {
    /// The best of the moves whose values are known.
    best: TableValue,
    /// The moves whose values are not.
    open: u16,
    first_edge: u32,
}

impl GraphNode {
    /// Once it is known to be won or lost: the sooner the end, the higher.
    fn urgency(self) -> Option<i16> {
        let is_won = self.best > TableValue::DRAW;
        let is_lost = self.open == 0 && self.best < TableValue::DRAW;
        (is_won || is_lost).then(|| self.best.0.abs())
    }
}

/// The values of all positions that can follow one, short of finished games and tables.
#[derive(Default)]
pub struct Graph<C> {
    codes: IndexSet<C, FxBuildHasher>,
    values: Vec<TableValue>,
}

/// The most bytes that sets and vectors with these contents take: they double, and the old and new overlap meanwhile.
#[inline]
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
    pub fn new(
        root: &C,
        rules: &dyn CodeRules<C>,
        tables: &Tables,
        quota: &Quota<'_>,
        memory: u64,
    ) -> Result<Self, Limit> {
        let unseen = GraphNode { best: TableValue::VOID, open: 0, first_edge: NONE };
        let mut codes = IndexSet::default();
        codes.insert(*root);
        let mut nodes = vec![unseen];
        let mut edges = Vec::new();
        let mut ticker = quota.ticker();
        let mut children = Vec::new();
        let mut parent = 0;
        while let Some(code) = codes.get_index(parent) {
            rules.expand(code, tables, Order::Any, &mut children);
            ticker.tick(2 * children.len()).ok_or(Limit::Time)?;
            for child in children.drain(..) {
                if let Some(value) = TableValue::of(child.proved) {
                    nodes[parent].best = nodes[parent].best.max(value);
                    continue;
                }
                let (index, _) = codes.insert_full(child.code);
                nodes.resize(codes.len(), unseen);
                nodes[parent].open += 1;
                let next = std::mem::replace(&mut nodes[index].first_edge, edges.len() as u32);
                edges.push(GraphEdge { parent: parent as u32, next, keeps_turn: child.keeps_turn });
            }
            if peak_bytes::<C>(codes.len(), edges.len()) > memory || edges.len() > NONE as usize / 2 {
                return Err(Limit::Memory);
            }
            parent += 1;
        }
        Ok(Graph { codes, values: back_up(nodes, &edges) })
    }
}

/// Settles wins and losses in the order of their distance. What is never settled is a draw.
fn back_up(mut nodes: Vec<GraphNode>, edges: &[GraphEdge]) -> Vec<TableValue> {
    let mut values = vec![TableValue::DRAW; nodes.len()];
    let mut due: BinaryHeap<(i16, u32)> =
        nodes.iter().zip(0..).filter_map(|(node, index)| Some((node.urgency()?, index))).collect();
    while let Some((_, index)) = due.pop() {
        let GraphNode { best, first_edge, .. } = nodes[index as usize];
        let was_settled = values[index as usize] != TableValue::DRAW;
        values[index as usize] = best;
        if was_settled {
            continue;
        }
        let mut next_edge = first_edge;
        while let Some(edge) = edges.get(next_edge as usize) {
            next_edge = edge.next;
            let parent = &mut nodes[edge.parent as usize];
            let before = parent.urgency();
            parent.best = parent.best.max(best.before(0, edge.keeps_turn, false));
            parent.open -= 1;
            if let Some(urgency) = parent.urgency()
                && Some(urgency) != before
            {
                due.push((urgency, edge.parent));
            }
        }
    }
    values
}

/// The positions that can follow `root`, itself and finished ones included, without regard to symmetry.
pub fn count<C: Code>(root: &C, rules: &dyn CodeRules<C>, meter: &Meter<'_>, memory: u64) -> Result<u64, Limit> {
    // A code may leave out whose turn it is, so each side has its own set.
    let mut seen = [FxHashSet::from_iter([*root]), FxHashSet::default()];
    let mut waiting = vec![(*root, 0)];
    let quota = meter.quota(u64::MAX);
    let mut ticker = quota.ticker();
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

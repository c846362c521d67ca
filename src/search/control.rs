//! What all the threads of one search read and count: its limits, its clock, its table and its totals.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::clock::Budget;
use super::tt::TranspositionTable;
use crate::game::limits::{Limits, Signals};
use crate::game::settings::Settings;

pub struct SearchControl<'a> {
    pub limits: Limits,
    pub signals: &'a Signals,
    pub tt: &'a TranspositionTable,
    pub multi_pv: usize,
    pub(super) budget: Budget,
    totals: SearchTotals,
}

/// What the threads write, on a cache line of its own.
#[derive(Default)]
#[repr(align(64))]
struct SearchTotals {
    nodes: AtomicU64,
    tablebase_hits: AtomicU64,
    is_finished: AtomicBool,
}

impl<'a> SearchControl<'a> {
    pub fn new(limits: Limits, signals: &'a Signals, tt: &'a TranspositionTable, settings: &Settings) -> Self {
        let budget = Budget::new(&limits, settings.move_overhead);
        SearchControl { limits, signals, tt, multi_pv: settings.multi_pv, budget, totals: SearchTotals::default() }
    }

    /// The deepest iteration, from 1 to `ceiling`. `go mate N` gives up `mate_slack` plies beyond depth 2N.
    pub fn last_depth(&self, ceiling: u32, mate_slack: u32) -> u32 {
        let mut last = ceiling;
        if let Some(depth) = self.limits.depth {
            last = last.min(depth);
        }
        if let Some(moves) = self.limits.mate {
            last = last.min(moves.saturating_mul(2).saturating_add(mate_slack));
        }
        last.max(1)
    }

    /// Adds a thread's new nodes to the total of all threads, and returns that.
    pub fn add_nodes(&self, nodes: u64) -> u64 {
        self.totals.nodes.fetch_add(nodes, Relaxed) + nodes
    }

    /// The nodes that the threads have added so far.
    pub fn nodes(&self) -> u64 {
        self.totals.nodes.load(Relaxed)
    }

    /// How many nodes the limit allows beyond `searched`.
    pub fn nodes_left(&self, searched: u64) -> u64 {
        self.limits.nodes.unwrap_or(u64::MAX).saturating_sub(searched)
    }

    pub fn add_tablebase_hits(&self, hits: u64) {
        self.totals.tablebase_hits.fetch_add(hits, Relaxed);
    }

    pub fn tablebase_hits(&self) -> u64 {
        self.totals.tablebase_hits.load(Relaxed)
    }

    /// Whether the user or the clock has ended the search.
    pub fn is_interrupted(&self) -> bool {
        self.signals.is_stopped() || self.budget.is_spent(self.signals)
    }

    /// Whether the main thread has its answer, so that the helpers should stop.
    pub fn is_finished(&self) -> bool {
        self.totals.is_finished.load(Relaxed)
    }

    pub(super) fn finish(&self) {
        self.totals.is_finished.store(true, Relaxed);
    }
}

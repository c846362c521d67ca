//! The state of one searching thread, and what all the threads of a search share.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::level::Level;
use super::ordering::{MoveIndex, Ordering};
use super::path::Path;
use crate::game::Side;
use crate::game::limits::Signals;
use crate::game::score::MAX_PLY;
use crate::search::clock::Budget;
use crate::search::tt::Table;

/// Nodes between looks at the clock.
const CHECK_INTERVAL: u64 = 256;

pub(super) struct Shared<'a> {
    pub table: &'a Table,
    pub signals: &'a Signals,
    pub budget: Budget,
    pub max_nodes: u64,
    pub level: Level,
    pub counts_material_only: bool,
    /// The side that zeka plays, where it plays with [`super::Strategy::ambition`].
    pub ambitious: Option<Side>,
    /// False when every move must be searched in full, to be sure of a mate.
    pub is_selective: bool,
    /// Set when the main thread has its answer.
    pub is_finished: AtomicBool,
    /// The nodes that the threads have declared so far.
    pub nodes: AtomicU64,
}

pub(super) struct Worker<'a> {
    pub shared: &'a Shared<'a>,
    pub ordering: &'a mut Ordering,
    pub path: Path,
    pub deepest_ply: usize,
    /// Once set, every value that the search returns is meaningless.
    pub is_aborted: bool,
    /// The best line from each ply of the path.
    lines: Vec<Vec<MoveIndex>>,
    undeclared_nodes: u64,
    next_check: u64,
}

impl<'a> Worker<'a> {
    pub fn new(shared: &'a Shared<'a>, ordering: &'a mut Ordering, path: Path) -> Worker<'a> {
        let (lines, next_check) = (vec![Vec::new(); MAX_PLY + 1], shared.max_nodes.min(CHECK_INTERVAL));
        Worker { shared, ordering, path, deepest_ply: 0, is_aborted: false, lines, undeclared_nodes: 0, next_check }
    }

    /// Counts a move that is about to be made, unless a limit forbids it.
    #[inline]
    pub fn may_move(&mut self) -> bool {
        if self.undeclared_nodes >= self.next_check {
            self.check_limits();
        }
        self.undeclared_nodes += u64::from(!self.is_aborted);
        !self.is_aborted
    }

    #[cold]
    fn check_limits(&mut self) {
        let shared = self.shared;
        let nodes_left = shared.max_nodes.saturating_sub(self.declare_nodes());
        self.next_check = nodes_left.min(CHECK_INTERVAL);
        self.is_aborted |= nodes_left == 0
            || shared.is_finished.load(Relaxed)
            || shared.signals.is_stopped()
            || shared.budget.is_spent(shared.signals);
    }

    /// Adds this thread's nodes to the total, and returns the total.
    pub fn declare_nodes(&mut self) -> u64 {
        let nodes = std::mem::take(&mut self.undeclared_nodes);
        self.next_check = self.next_check.saturating_sub(nodes);
        self.shared.nodes.fetch_add(nodes, Relaxed) + nodes
    }

    pub fn line(&self, ply: usize) -> &[MoveIndex] {
        &self.lines[ply]
    }

    #[inline]
    pub fn clear_line(&mut self, ply: usize) {
        self.lines[ply].clear();
    }

    /// Makes the line from `ply` the move `first`, followed by the line of the node that it led to.
    pub fn extend_line(&mut self, ply: usize, first: MoveIndex) {
        let (above, below) = self.lines.split_at_mut(ply + 1);
        above[ply].clear();
        above[ply].push(first);
        above[ply].extend_from_slice(&below[0]);
    }
}

//! The state of one searching thread, and what all the threads of a search share.

use std::any::Any;

use super::movepick::{MoveIndex, MoveOrdering};
use super::repetition::KeyHistory;
use crate::boards::learned::{Accumulator, Evaluator};
use crate::game::Side;
use crate::game::score::{MAX_PLY, Value};
use crate::search::control::SearchControl;
use crate::search::eval_cache::EvalCache;
use crate::search::levels::Handicap;
use crate::solve::ending_cache::EndingCache;
use crate::solve::tables::Tables;

/// Nodes between two looks at the clock and the signals.
const POLL_INTERVAL: u64 = 256;

/// What judges a position.
#[derive(Clone, Copy)]
pub enum Judge<'a> {
    Material,
    Handwritten,
    Learned(&'a Evaluator),
}

pub struct BoardShared<'a> {
    pub control: SearchControl<'a>,
    pub handicap: Option<Handicap>,
    pub judge: Judge<'a>,
    pub tables: Option<&'a Tables>,
    /// The pruning margins are multiples of it.
    pub swing: Value,
    /// The side that zeka plays, where it plays with contempt: see [`super::Strategy::contempt`].
    pub contempt_side: Option<Side>,
    /// False when every move must be searched in full, to be sure of a mate.
    pub is_selective: bool,
}

impl BoardShared<'_> {
    #[inline(always)]
    pub fn counts_material(&self) -> bool {
        matches!(self.judge, Judge::Material)
    }
}

/// What a thread keeps from one search to the next.
pub(super) struct BoardMemory {
    pub ordering: MoveOrdering,
    pub keys: KeyHistory,
    pub accumulator: Accumulator,
    eval_cache: EvalCache,
    ending_cache: EndingCache,
    own_memory: Option<Box<dyn Any + Send>>,
    /// The best line from each ply.
    pv_table: Vec<Vec<MoveIndex>>,
}

impl Default for BoardMemory {
    fn default() -> BoardMemory {
        BoardMemory {
            ordering: MoveOrdering::default(),
            keys: KeyHistory::default(),
            accumulator: Accumulator::default(),
            eval_cache: EvalCache::default(),
            ending_cache: EndingCache::default(),
            own_memory: None,
            pv_table: vec![Vec::new(); MAX_PLY + 1],
        }
    }
}

pub struct BoardWorker<'a> {
    pub shared: &'a BoardShared<'a>,
    pub(super) ordering: &'a mut MoveOrdering,
    pub keys: &'a mut KeyHistory,
    pub(super) accumulator: &'a mut Accumulator,
    pub(super) eval_cache: &'a mut EvalCache,
    pub(super) ending_cache: &'a mut EndingCache,
    /// What a game with a search of its own keeps from one search to the next.
    pub own_memory: &'a mut Option<Box<dyn Any + Send>>,
    pub selective_depth: usize,
    /// Once set, every value that the search returns is meaningless.
    pub is_stopped: bool,
    pv_table: &'a mut [Vec<MoveIndex>],
    unshared_nodes: u64,
    next_poll: u64,
}

impl<'a> BoardWorker<'a> {
    pub(super) fn new(shared: &'a BoardShared<'a>, memory: &'a mut BoardMemory) -> Self {
        let BoardMemory { ordering, keys, accumulator, eval_cache, ending_cache, own_memory, pv_table } = memory;
        BoardWorker {
            shared,
            ordering,
            keys,
            accumulator,
            eval_cache,
            ending_cache,
            own_memory,
            selective_depth: 0,
            is_stopped: false,
            pv_table,
            unshared_nodes: 0,
            next_poll: shared.control.nodes_left(0).min(POLL_INTERVAL),
        }
    }

    /// Counts a move that is about to be made, unless a limit forbids it.
    #[inline]
    pub fn may_move(&mut self) -> bool {
        if self.unshared_nodes >= self.next_poll {
            self.poll();
        }
        self.unshared_nodes += u64::from(!self.is_stopped);
        !self.is_stopped
    }

    /// Counts moves that were made at one go. If a limit lay among them, the search ends there.
    #[inline]
    pub fn add_moves(&mut self, moves: u64) {
        if self.unshared_nodes + moves <= self.next_poll {
            self.unshared_nodes += moves;
            return;
        }
        let nodes_left = self.shared.control.nodes_left(self.share_nodes());
        self.unshared_nodes = moves.min(nodes_left);
        self.is_stopped |= moves > nodes_left;
        self.poll();
    }

    #[cold]
    fn poll(&mut self) {
        let control = &self.shared.control;
        let nodes_left = control.nodes_left(self.share_nodes());
        self.next_poll = nodes_left.min(POLL_INTERVAL);
        self.is_stopped |= nodes_left == 0 || control.is_finished() || control.is_interrupted();
    }

    /// Adds this thread's new nodes to the total of all threads, and returns that.
    pub fn share_nodes(&mut self) -> u64 {
        let nodes = std::mem::take(&mut self.unshared_nodes);
        self.next_poll = self.next_poll.saturating_sub(nodes);
        self.shared.control.add_nodes(nodes)
    }

    pub fn pv(&self, ply: usize) -> &[MoveIndex] {
        &self.pv_table[ply]
    }

    #[inline]
    pub fn clear_pv(&mut self, ply: usize) {
        self.pv_table[ply].clear();
    }

    /// Makes the line from `ply` the move `first`, followed by the line of the node that it led to.
    pub fn update_pv(&mut self, ply: usize, first: MoveIndex) {
        let (above, below) = self.pv_table.split_at_mut(ply + 1);
        above[ply].clear();
        above[ply].push(first);
        above[ply].extend_from_slice(&below[0]);
    }
}

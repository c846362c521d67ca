//! The root's moves, and one pass over them.

use super::node::{Node, Window};
use super::worker::Worker;
use crate::chess::{Move, Position, Variant};
use crate::game::Game;
use crate::game::score::{Bound, INFINITE, Value};
use crate::search::tt::Entry;
use crate::support::cpu::Cpu;

/// A legal move at the root, and the latest word on it.
#[derive(Clone)]
pub(super) struct RootMove {
    /// Begins with the move.
    pub line: Vec<Move>,
    pub value: Value,
    pub bound: Bound,
    /// The iteration that gave the line.
    pub depth: i32,
    pub selective_depth: usize,
    /// Spent on this move in all iterations.
    pub nodes: u64,
}

impl RootMove {
    pub fn unsearched(mv: Move, value: Value) -> RootMove {
        RootMove { line: vec![mv], value, bound: Bound::Exact, depth: 0, selective_depth: 0, nodes: 0 }
    }
}

impl<V: Variant, C: Cpu> Worker<'_, V, C> {
    /// Searches `moves` within a window, and brings each new best one to the front. Returns the best value.
    pub(super) fn search_root(&mut self, position: &Position<V>, moves: &mut [RootMove], window: Window) -> Value {
        self.cpu.run(
            #[inline(always)]
            || self.pass_over(position, moves, window),
        )
    }

    #[inline(always)]
    fn pass_over(&mut self, position: &Position<V>, moves: &mut [RootMove], window: Window) -> Value {
        if self.enter::<true>(0) {
            return 0;
        }
        let mut node = self.root_node(position, window);
        let context = self.context(position, 0);
        self.order_after_first(position, moves);
        let mut best = -INFINITE;
        for index in 0..moves.len() {
            let (mv, nodes_before) = (moves[index].line[0], self.nodes);
            let candidate = self.candidate(position, mv, context, index as i32 + 1);
            let value = self.search_move::<true>(&node, candidate, 0, best);
            moves[index].nodes += self.nodes - nodes_before;
            if self.is_stopped {
                break;
            }
            best = best.max(value);
            if value > node.window.alpha {
                self.extend_line(mv, 0);
                let bound = if value >= window.beta { Bound::Lower } else { Bound::Exact };
                let (line, depth, selective_depth) = (self.lines[0].to_vec(), self.root_depth, self.selective_depth);
                moves[index] = RootMove { line, value, bound, depth, selective_depth, nodes: moves[index].nodes };
                moves[..=index].rotate_right(1);
                if value >= window.beta {
                    break;
                }
                node.window.alpha = value;
            }
        }
        best
    }

    #[inline(always)]
    fn root_node<'p>(&mut self, position: &'p Position<V>, window: Window) -> Node<'p, V> {
        let eval = self.static_value(position, 0);
        self.frame(0).eval = eval;
        self.frame(2).cutoffs = 0;
        let (table_move, excluded) = (Move::NONE, Move::NONE);
        Node { position, window, stored: None, table_move, excluded, was_pv: true, eval, is_improving: true }
    }

    /// Moves that were once best come first, then those that were hardest to refute, then captures.
    fn order_after_first(&self, position: &Position<V>, moves: &mut [RootMove]) {
        let context = self.context(position, 0);
        moves[1..].sort_by_cached_key(|root_move| {
            let mv = root_move.line[0];
            let is_good_capture = position.is_noisy(mv) && super::see::wins(position, mv, 0);
            let recent_depth = if root_move.depth + 2 >= self.root_depth { root_move.depth } else { 0 };
            let history = self.candidate(position, mv, context, 0).history;
            std::cmp::Reverse((recent_depth, is_good_capture, root_move.nodes.max(16).ilog2(), history))
        });
    }

    /// Leaves the best move in the table, for a later search of this position.
    pub(super) fn store_root(&self, position: &Position<V>, best: &RootMove) {
        let (value, depth) = (best.value, best.depth);
        let entry = Entry { best: best.line[0].code(), value, depth, bound: Bound::Lower, was_pv: true };
        self.table.store(position.key(), 0, entry);
    }
}

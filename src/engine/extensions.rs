//! Extensions: singular, double, triple and negative ones, and multi-cut, which all come from one singular search.

use super::pvs::NodeInfo;
use super::worker::SearchWorker;
use crate::chess::{Move, Variant};
use crate::game::Game;
use crate::game::score::{Bound, NO_VALUE, Value, is_decided};
use crate::search::window::Window;
use crate::support::cpu::Cpu;

const SINGULAR_DEPTH: i32 = 5;
const DOUBLE_EXTENSION_MARGIN: Value = 14;
const TRIPLE_EXTENSION_MARGIN: Value = 60;

pub(super) enum Extension {
    Plies(i32),
    /// Several moves fail high, so the node can return this at once.
    MultiCut(Value),
}

impl<V: Variant, C: Cpu> SearchWorker<'_, V, C> {
    #[inline(always)]
    pub(super) fn extension<const PV: bool>(&mut self, node: &NodeInfo<'_, V>, mv: Move) -> Extension {
        let Window { depth, ply, .. } = node.window;
        let may_extend = (ply as i32) < 2 * self.thread.root_depth && !self.thread.is_exhaustive;

        // One-reply extension, for a capture in antichess that leaves no choice.
        if V::FORCED_CAPTURE && may_extend && node.eval == NO_VALUE && node.position.count_moves() == 1 {
            return Extension::Plies(1);
        }

        if depth >= SINGULAR_DEPTH + i32::from(node.tt_pv)
            && mv == node.tt_move
            && may_extend
            && let Some(entry) = node.tt_entry
            && entry.depth >= depth - 3
            && matches!(entry.bound, Bound::Lower | Bound::Exact)
            && !is_decided(entry.value)
        {
            return self.singular_extension::<PV>(node, entry.value);
        }
        Extension::Plies(0)
    }

    /// Searches every move but the TT move, to learn whether that is the only good one.
    #[inline(always)]
    fn singular_extension<const PV: bool>(&mut self, node: &NodeInfo<'_, V>, tt_value: Value) -> Extension {
        let Window { beta, depth, ply, cut_node, .. } = node.window;
        let singular_beta = tt_value - depth * (3 + 2 * i32::from(node.tt_pv && !PV)) / 4;
        let window = Window { alpha: singular_beta - 1, beta: singular_beta, depth: (depth - 1) / 2, ply, cut_node };
        // The TT move comes first, so this ply's move buffer is still free for the search to use.
        self.thread.at_mut(ply).excluded = node.tt_move;
        let value = self.search::<false>(node.position, window);
        self.thread.at_mut(ply).excluded = Move::NONE;

        // Singular extension, and a longer one where the others are far behind. The depth that is left must not grow
        // without bound, or the iteration would never end.
        if value < singular_beta {
            let margin = DOUBLE_EXTENSION_MARGIN + i32::from(PV) * 100;
            let is_double = depth < self.thread.root_depth && value < singular_beta - margin;
            let is_triple = !PV
                && is_double
                && value < singular_beta - TRIPLE_EXTENSION_MARGIN
                && !node.position.is_noisy(node.tt_move);
            return Extension::Plies(1 + i32::from(is_double) + i32::from(is_triple));
        }

        // Multi-cut.
        if !PV && value >= beta && !is_decided(value) {
            return Extension::MultiCut(value);
        }

        // Negative extension.
        Extension::Plies(if tt_value >= beta || cut_node { -2 } else { 0 })
    }
}

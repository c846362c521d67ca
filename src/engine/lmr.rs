//! Late move reductions (LMR).

use std::sync::LazyLock;

use super::params;
use super::pvs::{MoveInfo, NodeInfo};
use super::worker::SearchWorker;
use crate::chess::{Move, Position, Variant};
use crate::game::score::NO_VALUE;
use crate::search::window::Window;
use crate::support::cpu::Cpu;

/// Reductions are summed in these parts of a ply.
pub const ONE_PLY: i32 = 1_024;

/// By depth and move number, the product of their logarithms.
pub struct LmrTable([[i16; 64]; 64]);

impl LmrTable {
    pub fn get() -> &'static LmrTable {
        // libm gives the same logarithms on every platform, and so the same node counts.
        static TABLE: LazyLock<LmrTable> = LazyLock::new(|| {
            let logs: [f64; 64] = std::array::from_fn(|index| libm::log(index.max(1) as f64));
            LmrTable(logs.map(|depth| logs.map(|number| (f64::from(ONE_PLY) * depth * number) as i16)))
        });
        &TABLE
    }

    /// The reduction before any adjustment, in parts of [`ONE_PLY`].
    #[inline(always)]
    pub fn base(&self, depth: i32, number: i32) -> i32 {
        let logs = i32::from(self.0[(depth as usize).min(63)][(number as usize).min(63)]);
        params::base_reduction() + params::reduction_growth() * logs / ONE_PLY
    }
}

impl<V: Variant, C: Cpu> SearchWorker<'_, V, C> {
    /// The plies by which to reduce a move; `next` is the position after it.
    #[inline(always)]
    pub(super) fn late_move_reduction<const PV: bool>(
        &self,
        node: &NodeInfo<'_, V>,
        info: MoveInfo,
        next: &Position<V>,
    ) -> i32 {
        let Window { depth, ply, cut_node, .. } = node.window;
        if depth < 2 || info.number <= 1 + i32::from(ply == 0) || self.thread.is_exhaustive {
            return 0;
        }
        let has_noisy_tt_move = node.tt_move != Move::NONE && node.position.is_noisy(node.tt_move);
        let children_cut_often = self.thread.at(ply + 1).cutoffs > 3;
        let mut reduction = self.thread.lmr_table.base(depth, info.number);

        // Less for moves and nodes that are likely to matter.
        reduction -= info.history * params::history_relief() / 8_192;
        reduction -= i32::from(!info.is_quiet) * params::noisy_relief();
        reduction -= i32::from(PV) * params::principal_relief();
        if node.tt_pv {
            let is_deep = node.tt_entry.is_some_and(|entry| entry.depth >= depth);
            let is_promising = node.tt_entry.is_some_and(|entry| entry.value > node.window.alpha);
            reduction -= ONE_PLY / 2 + (i32::from(is_deep) + i32::from(is_promising)) * params::tt_relief();
        }
        reduction -= i32::from(next.is_check() || info.is_forcing) * params::check_relief();

        if node.eval != NO_VALUE {
            reduction -= self.thread.at(ply).correction * params::correction_relief();
        }

        // More where a late move is unlikely to be the best.
        reduction += i32::from(cut_node) * params::cut_node_reduction();
        reduction += i32::from(cut_node && node.tt_move == Move::NONE) * (ONE_PLY * 3 / 4);
        reduction += i32::from(!node.improving) * params::worsening_reduction();
        reduction += i32::from(has_noisy_tt_move && info.is_quiet) * params::noisy_tt_reduction();
        reduction += i32::from(children_cut_often) * params::cutoffs_reduction();

        reduction / ONE_PLY
    }
}

//! Where the search spends less or more than the nominal depth: pruning, reductions and extensions.
//!
//! Margins are in centipawns.

use once_cell::sync::Lazy;

use super::history::{Context, PieceTo};
use super::knobs;
use super::node::{Node, Window};
use super::picker::Picker;
use super::see;
use super::worker::Worker;
use crate::chess::{Move, Position, Role, Variant};
use crate::game::Game;
use crate::game::score::{Bound, NO_VALUE, Value, WIN_BOUND, is_decided};
use crate::support::cpu::Cpu;

const REVERSE_FUTILITY_DEPTH: i32 = 8;
/// From this depth a null move's cut-off is verified, for fear of zugzwang.
const NULL_VERIFIED_DEPTH: i32 = 12;
const FUTILITY_DEPTH: i32 = 8;
const FORCING_EXCHANGE_MARGIN: Value = 200;
const SINGULAR_DEPTH: i32 = 6;
const DOUBLE_EXTENSION_MARGIN: Value = 14;
/// Reductions are summed in these parts of a ply.
const PLY: i32 = 1_024;

/// The base reduction by depth and move number: a table of their logarithms, multiplied.
pub(super) struct Reductions([[i16; 64]; 64]);

impl Reductions {
    pub fn get() -> &'static Reductions {
        // libm gives the same logarithms on every platform, and so the same node counts.
        static TABLE: Lazy<Reductions> = Lazy::new(|| {
            let logs: [f64; 64] = std::array::from_fn(|index| libm::log(index.max(1) as f64));
            Reductions(logs.map(|depth| logs.map(|number| (f64::from(PLY) * depth * number) as i16)))
        });
        &TABLE
    }

    #[inline(always)]
    fn base(&self, depth: i32, number: i32) -> i32 {
        let logs = i32::from(self.0[(depth as usize).min(63)][(number as usize).min(63)]);
        knobs::base_reduction() + knobs::reduction_growth() * logs / PLY
    }
}

/// A move about to be searched.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub mv: Move,
    /// Its place in the order, from 1.
    pub number: i32,
    pub is_quiet: bool,
    pub is_forcing: bool,
    pub history: i32,
}

pub(super) enum Extension {
    Plies(i32),
    /// Several moves fail high, so the node can return this at once.
    Cut(Value),
}

impl<V: Variant, C: Cpu> Worker<'_, V, C> {
    #[inline(always)]
    pub(super) fn candidate(&self, position: &Position<V>, mv: Move, context: Context, number: i32) -> Candidate {
        let is_quiet = !position.is_noisy(mv);
        let history = if is_quiet {
            self.history.quiet_score(position, mv, context)
        } else {
            self.history.noisy_score(position, mv)
        };
        Candidate { mv, number, is_quiet, is_forcing: context.forcing.includes(position, mv), history }
    }

    /// A value for a node whose evaluation is so far outside the window that its moves need no search.
    #[inline(always)]
    pub(super) fn prune_node(&mut self, node: &Node<'_, V>) -> Option<Value> {
        let Window { alpha, beta, depth, ply, .. } = node.window;
        if node.eval == NO_VALUE || node.excluded != Move::NONE || is_decided(beta) || self.is_exhaustive {
            return None;
        }
        let searched =
            node.stored.filter(|entry| entry.bound.decides(entry.value, node.eval) && !is_decided(entry.value));
        let estimate = searched.map_or(node.eval, |entry| entry.value);
        if depth <= REVERSE_FUTILITY_DEPTH
            && estimate - knobs::reverse_futility_margin() * (depth - i32::from(node.is_improving)) >= beta
        {
            return Some((estimate + beta) / 2);
        }
        // In antichess a quiet move can change everything, and having to move is often the trouble.
        if V::FORCED_CAPTURE {
            return None;
        }
        if depth <= 4 && estimate + knobs::razor_margin() * depth < alpha {
            let value = self.quiesce::<false>(node.position, alpha, beta, ply);
            if value <= alpha {
                return Some(value);
            }
        }
        if depth >= 3 && estimate >= beta && node.eval >= beta - 12 * depth + knobs::null_move_margin() {
            self.try_null_move(node, estimate)
        } else {
            None
        }
    }

    /// If passing still fails high, a real move almost surely does.
    #[inline(always)]
    fn try_null_move(&mut self, node: &Node<'_, V>, estimate: Value) -> Option<Value> {
        let (position, window) = (node.position, node.window);
        let (board, ply, beta) = (position.board(), window.ply, window.beta);
        let has_pieces = board.side(position.turn()).meets(!board.role(Role::Pawn) & !board.role(Role::King));
        if !has_pieces || ply < self.null_barred_until || self.earlier(ply, 1).played == PieceTo::NONE {
            return None;
        }
        let depth = window.depth - 4 - window.depth / 3 - ((estimate - beta) / 130).min(3);
        let next = self.make_null(position, ply);
        let value = -self.search::<false>(&next, window.probing(beta - 1, depth, !window.expects_cut));
        self.unmake();
        if value < beta {
            return None;
        }
        if window.depth >= NULL_VERIFIED_DEPTH && self.null_barred_until == 0 {
            self.null_barred_until = ply + 1 + depth.max(0) as usize * 3 / 4;
            let verified = self.search::<false>(position, Window { depth, expects_cut: false, ..window });
            self.null_barred_until = 0;
            if verified < beta {
                return None;
            }
        }
        Some(if is_decided(value) { beta } else { value })
    }

    /// Whether to skip a move. It may also tell `picker` to skip the remaining quiet ones.
    #[inline(always)]
    pub(super) fn prunes_move(
        &self,
        node: &Node<'_, V>,
        candidate: Candidate,
        best: Value,
        picker: &mut Picker,
    ) -> bool {
        // Until one move avoids mate, every move counts.
        if best <= -WIN_BOUND || self.is_exhaustive {
            return false;
        }
        let (position, Window { alpha, depth, ply, .. }) = (node.position, node.window);
        if self.shared.handicap.is_some_and(|handicap| handicap.overlooks(position, candidate.mv, ply)) {
            return true;
        }
        if candidate.is_forcing {
            return !see::wins(position, candidate.mv, -FORCING_EXCHANGE_MARGIN * depth);
        }
        let sixteenths = knobs::late_move_base() + knobs::late_move_growth() * depth * depth;
        if candidate.number >= sixteenths / if node.is_improving { 16 } else { 32 } {
            picker.skips_quiet = true;
        }
        if !candidate.is_quiet {
            let threshold = -knobs::noisy_exchange_margin() * depth - candidate.history / 128;
            return !picker.is_at_good_noisy() && !see::wins(position, candidate.mv, threshold);
        }
        let reduction = self.reductions.base(depth, candidate.number) - candidate.history / 8;
        let reduced = (depth - reduction / PLY).max(0);
        let is_futile = node.eval != NO_VALUE
            && reduced <= FUTILITY_DEPTH
            && node.eval + knobs::futility_base() + knobs::futility_margin() * reduced <= alpha;
        if (is_futile && !is_decided(alpha))
            || (depth <= 4 && candidate.history < -knobs::history_pruning_margin() * depth)
        {
            picker.skips_quiet = true;
            return true;
        }
        !see::wins(position, candidate.mv, -knobs::quiet_exchange_margin() * reduced * reduced)
    }

    /// Extends the table's move if every other one is clearly worse, and in antichess a capture that leaves no choice.
    #[inline(always)]
    pub(super) fn extension<const PV: bool>(&mut self, node: &Node<'_, V>, mv: Move) -> Extension {
        let Window { beta, depth, ply, expects_cut, .. } = node.window;
        let may_extend = (ply as i32) < 2 * self.root_depth && !self.is_exhaustive;
        if V::FORCED_CAPTURE && may_extend && node.eval == NO_VALUE && node.position.count_moves() == 1 {
            return Extension::Plies(1);
        }
        let is_worth_testing = depth >= SINGULAR_DEPTH && mv == node.table_move && may_extend;
        let Some(entry) = node.stored.filter(|entry| {
            is_worth_testing
                && entry.depth >= depth - 3
                && matches!(entry.bound, Bound::Lower | Bound::Exact)
                && !is_decided(entry.value)
        }) else {
            return Extension::Plies(0);
        };
        // The table's move comes first, so this ply's store is still free for the test to use.
        let bar = entry.value - depth * (3 + 2 * i32::from(node.was_pv && !PV)) / 4;
        self.frame(ply).excluded = mv;
        let others = self.search::<false>(
            node.position,
            Window { alpha: bar - 1, beta: bar, depth: (depth - 1) / 2, ply, expects_cut },
        );
        self.frame(ply).excluded = Move::NONE;
        if others < bar {
            Extension::Plies(1 + i32::from(!PV && others < bar - DOUBLE_EXTENSION_MARGIN))
        } else if !PV && others >= beta && !is_decided(others) {
            Extension::Cut(others)
        } else {
            Extension::Plies(if entry.value >= beta || expects_cut { -2 } else { 0 })
        }
    }

    /// The plies by which to reduce a late move; `next` is the position after it.
    #[inline(always)]
    pub(super) fn reduction<const PV: bool>(
        &self,
        node: &Node<'_, V>,
        candidate: Candidate,
        next: &Position<V>,
    ) -> i32 {
        let Window { depth, ply, expects_cut, .. } = node.window;
        if depth < 2 || candidate.number <= 1 + i32::from(ply == 0) || self.is_exhaustive {
            return 0;
        }
        let has_noisy_table_move = node.table_move != Move::NONE && node.position.is_noisy(node.table_move);
        let adjustments = [
            (!candidate.is_quiet, -knobs::noisy_relief()),
            (PV, -knobs::principal_relief()),
            (node.was_pv, -PLY / 2),
            (next.is_check() || candidate.is_forcing, -knobs::check_relief()),
            (expects_cut, knobs::cut_node_reduction()),
            (!node.is_improving, knobs::worsening_reduction()),
            (has_noisy_table_move && candidate.is_quiet, PLY * 3 / 4),
            (self.earlier(ply + 1, 0).cutoffs > 3, PLY * 3 / 4),
        ];
        let adjustment: i32 = adjustments.into_iter().map(|(applies, plies)| i32::from(applies) * plies).sum();
        let relief = candidate.history * knobs::history_relief() / 8_192;
        (self.reductions.base(depth, candidate.number) + adjustment - relief) / PLY
    }
}

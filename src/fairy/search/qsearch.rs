//! Quiescence search (qsearch): captures, promotions and forced moves, until the evaluation can be trusted.

use super::FairyWorker;
use super::movepick::MovePicker;
use super::pvs::Node;
use crate::boards::search::{MAX_EVALUATION, Strategy, is_final, plain_eval, value_of};
use crate::fairy::movegen::Wanted;
use crate::fairy::squares::count;
use crate::game::Game;
use crate::game::score::{Bound, INFINITE, NO_VALUE, Value};
use crate::search::tt::tt_adjusted_eval;
use crate::search::window::Window;

/// Later captures are tried only if they take back.
const FREE_CAPTURES: i32 = 2;
/// Threats can answer threats without end.
const MOST_PLIES: i32 = 16;
/// A side with more pieces is taken to have a move.
const FEW_PIECES: i32 = 5;

impl FairyWorker<'_, '_> {
    #[inline(never)]
    pub(super) fn qsearch(&mut self, node: &Node<'_>) -> Value {
        let position = node.position;
        let Window { mut alpha, beta, depth, ply, .. } = node.window;
        if depth <= -MOST_PLIES {
            return plain_eval(self.base, position);
        }
        let is_forced = node.eval == NO_VALUE;
        if !is_forced && count(position.sides[position.turn]) <= FEW_PIECES && position.is_over() {
            return value_of(position, position.result(), ply);
        }

        // Stand pat. Captures alone overrate a fail high.
        let towards_beta = |value: Value| if is_final(value) || is_final(beta) { value } else { (value + beta) / 2 };
        let stand_pat = if is_forced { -INFINITE } else { tt_adjusted_eval(node.eval, node.entry) };
        if stand_pat >= beta {
            return towards_beta(stand_pat);
        }

        let mut picker = MovePicker::new(None, self.previous(ply));
        let wanted = if is_forced { Wanted::All } else { Wanted::Noisy };
        picker.generate(position, wanted, node.entry.map_or(0, |entry| entry.best_move));
        if is_forced && picker.moves.is_empty() {
            return value_of(position, position.result(), ply);
        }
        let (mut best, mut best_move, mut tried) = (stand_pat, None, 0);
        let most = FREE_CAPTURES + i32::from(!position.values_material());
        alpha = alpha.max(stand_pat);
        while let Some(picked) = picker.next(position, &self.memory.histories) {
            let mv = picked.mv;
            if best >= -MAX_EVALUATION {
                if picker.is_at_bad_noisy() {
                    break;
                }
                // Late move pruning (LMP), futility (delta) pruning and SEE pruning.
                let is_recapture = self.earlier(ply, 1).played % 128 == u16::from(mv.to);
                let needed = if is_forced { 0 } else { (alpha - stand_pat - self.margin(180)).max(0) };
                if (tried >= most && !is_recapture)
                    || (position.values_material() && position.gain(mv) < needed)
                    || !position.wins_at_least(mv, needed.min(1))
                {
                    continue;
                }
            }
            tried += 1;
            let Some(next) = self.make_move(position, mv, ply) else { return 0 };
            let window = Window { alpha: -beta, beta: -alpha, depth: depth - 1, ply: ply + 1, cut_node: false };
            let value = -self.search(&next, window);
            if self.base.is_stopped {
                return 0;
            }
            best = best.max(value);
            picker.skips_quiets |= best >= -MAX_EVALUATION;
            if value > alpha {
                (alpha, best_move) = (value, Some(mv));
            }
            if value >= beta {
                best = towards_beta(best);
                break;
            }
        }
        self.store(node, best, if best >= beta { Bound::Lower } else { Bound::Upper }, best_move);
        best
    }
}

//! Quiescence: captures, promotions and answers to check, until the evaluation can be trusted.

use super::forcing::Forcing;
use super::history::{Context, PieceTo};
use super::knobs;
use super::picker::Picker;
use super::see;
use super::worker::{Worker, outcome_value};
use crate::chess::{Bitboard, Move, Position, Variant};
use crate::game::Game;
use crate::game::score::{Bound, INFINITE, NO_VALUE, Value, WIN_BOUND, is_decided};
use crate::search::tt::Entry;
use crate::support::cpu::Cpu;

/// Later captures are tried only if they take back, which keeps boards full of queens in bounds.
const FREE_CAPTURES: i32 = 2;

impl<V: Variant, C: Cpu> Worker<'_, V, C> {
    pub(super) fn quiesce<const PV: bool>(
        &mut self,
        position: &Position<V>,
        alpha: Value,
        beta: Value,
        ply: usize,
    ) -> Value {
        self.cpu.run(
            #[inline(always)]
            || self.settle::<PV>(position, alpha, beta, ply),
        )
    }

    #[inline(always)]
    fn settle<const PV: bool>(&mut self, position: &Position<V>, alpha: Value, beta: Value, ply: usize) -> Value {
        if self.enter::<PV>(ply) {
            return 0;
        }
        if let Some(value) = self.value_by_rule(position, ply) {
            return value;
        }
        let eval = self.static_value(position, ply);
        let stored = self.table.probe(position.key(), ply).filter(|entry| self.is_within_reach(entry.value));
        if let Some(entry) = stored.filter(|entry| !PV && entry.bound.decides(entry.value, beta)) {
            return entry.value;
        }
        let was_pv = stored.is_some_and(|entry| entry.was_pv);
        let mut entry = Entry { best: 0, value: -INFINITE, depth: 0, bound: Bound::Upper, was_pv };
        if eval != NO_VALUE {
            let searched = stored.filter(|entry| entry.bound.decides(entry.value, eval) && !is_decided(entry.value));
            entry.value = searched.map_or(eval, |entry| entry.value);
            if entry.value >= beta {
                return entry.value;
            }
        }
        let table_move = stored.map_or(Move::NONE, |entry| Move::from_code(entry.best));
        self.try_noisy_moves::<PV>(position, table_move, (alpha, beta), ply, &mut entry);
        if self.is_stopped {
            return 0;
        }
        if entry.value == -INFINITE {
            return outcome_value(V::without_moves(position), position, ply);
        }
        entry.bound = if entry.value >= beta { Bound::Lower } else { Bound::Upper };
        self.table.store(position.key(), ply, entry);
        entry.value
    }

    /// Raises `found`, which holds the value of standing pat, by the moves worth trying.
    #[inline(always)]
    fn try_noisy_moves<const PV: bool>(
        &mut self,
        position: &Position<V>,
        table_move: Move,
        (mut alpha, beta): (Value, Value),
        ply: usize,
        found: &mut Entry,
    ) {
        let (standing, must_move) = (found.value, found.value == -INFINITE);
        alpha = alpha.max(standing);
        let is_usable =
            table_move != Move::NONE && (must_move || position.is_noisy(table_move)) && position.is_legal(table_move);
        let mut picker = Picker::noisy(if is_usable { table_move } else { Move::NONE }, must_move);
        let last_move = self.earlier(ply, 1).played;
        let context = Context {
            threats: Bitboard::EMPTY,
            previous: [last_move, self.earlier(ply, 2).played, PieceTo::NONE],
            forcing: Forcing::NONE,
        };
        let mut tried = 0;
        while let Some(mv) = picker.next(position, &mut self.stores[ply], self.history, context) {
            if found.value > -WIN_BOUND {
                let needed = if must_move { 0 } else { (alpha - standing - knobs::capture_futility_margin()).max(0) };
                let is_late = tried >= FREE_CAPTURES + i32::from(V::FORCED_CAPTURE) && !last_move.lands_on(mv.to());
                let is_overlooked = self.shared.handicap.is_some_and(|handicap| handicap.overlooks(position, mv, ply));
                if is_late
                    || is_overlooked
                    || !see::wins(position, mv, needed.min(1))
                    || (!V::FORCED_CAPTURE && see::gain(position, mv) < needed)
                {
                    continue;
                }
            }
            tried += 1;
            let next = self.make(position, mv, ply);
            let value = -self.quiesce::<PV>(&next, -beta, -alpha, ply + 1);
            self.unmake();
            found.value = found.value.max(value);
            picker.skips_quiet |= found.value > -WIN_BOUND;
            if value > alpha {
                (alpha, found.best) = (value, mv.code());
                if PV {
                    self.extend_line(mv, ply);
                }
            }
            if value >= beta || self.is_stopped {
                break;
            }
        }
    }
}

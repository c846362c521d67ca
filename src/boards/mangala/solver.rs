//! Mangala for the solver. The stores do not affect the play, so codes and tables leave them out.

use std::sync::Arc;

use arrayvec::ArrayVec;

use super::tables::ByStones;
use super::{Geometry, MOST_PITS, Mangala, Pit, total};
use crate::boards::kit::*;
use crate::solve::Solvable;
use crate::solve::rules::Kind;
use crate::solve::tables::{Spot, Symmetries, Tables, Tiering};
use crate::support::cpu::{Cpu, with_best_cpu};

/// So few stones are soon searched to the end, even without tables.
const FEW_STONES: u64 = 14;
const DEEPEST_LOOKAHEAD: u64 = 9;
/// Chains of extra turns can make even one turn endless, and a look ahead heeds no limit of time.
const LONGEST_LOOKAHEAD: u64 = 1 << 18;
const UNBOUNDED: Value = 1 << 20;

impl<S: Size<Geometry>> Mangala<S> {
    #[inline(always)]
    fn stones_in_pits(&self) -> u64 {
        total(self.rows[0] + self.rows[1]).into()
    }

    /// The mover's likely final lead, in hundredths of a stone, by a search of `turns` whole turns.
    fn look_ahead(&self, turns: u64, mut alpha: Value, beta: Value, nodes: &mut u64) -> Value {
        with_best_cpu!(cpu => cpu.run(#[inline(always)] || {
            let mut moves = ArrayVec::new();
            self.moves(&mut moves);
            if moves.is_empty() {
                return self.material();
            }
            *nodes += 1;
            if *nodes > LONGEST_LOOKAHEAD {
                return self.material();
            }
            // The likeliest first: extra turns, then by the rival's value.
            let mut children: ArrayVec<(Value, Self), MOST_PITS> = ArrayVec::new();
            for &mv in moves.iter().rev() {
                let child = self.after(mv);
                if child.turn == self.turn {
                    children.add((-UNBOUNDED, child));
                    continue;
                }
                let value = if child.is_over() { child.material() } else { child.weighed() };
                if turns > 1 {
                    children.add((value, child));
                } else if -value >= beta {
                    return -value;
                } else {
                    alpha = alpha.max(-value);
                }
            }
            children.sort_by_key(|&(value, _)| value);
            for (_, child) in &children {
                let value = if child.turn == self.turn {
                    child.look_ahead(turns, alpha, beta, nodes)
                } else {
                    -child.look_ahead(turns - 1, -beta, -alpha, nodes)
                };
                alpha = alpha.max(value);
                if alpha >= beta {
                    break;
                }
            }
            alpha
        }))
    }
}

impl<S: Size<Geometry>> Solvable for Mangala<S> {
    type Code = [u64; 2];
    const KIND: Kind = Kind::Scored;
    const ENTRY_COST: u64 = 4;

    #[inline(always)]
    fn encode(&self) -> [u64; 2] {
        self.rows
    }

    #[inline(always)]
    fn decode(&self, rows: &[u64; 2]) -> Self {
        Mangala { rows: *rows, stores: [0, 0], turn: Side::White, ..*self }
    }

    fn is_finished(&self) -> bool {
        self.is_over()
    }

    #[inline(always)]
    fn priority(&self, mv: Pit, child: &Self) -> i32 {
        if child.turn == self.turn { 10_000 + i32::from(mv.0) } else { -child.evaluate() }
    }

    /// Once a move looks good enough, it matters more that it shortens the game and leaves few quiet replies.
    #[inline(always)]
    fn priority_for(&self, _mv: Pit, child: &Self, target: i16, tables: &Tables, nodes: &mut u64) -> i32 {
        let geometry = self.size.geometry();
        let keeps_turn = child.turn == self.turn;
        let left = self.stones_in_pits();
        // The search ends at the tables, or where the stones that are left cannot decide the matter.
        let horizon = tables.highest.max(FEW_STONES).max(self.banked().abs_diff(target).into());
        let depth = (left.saturating_sub(horizon + 4) / 3).min(DEEPEST_LOOKAHEAD);
        let mut spent = 0;
        let value =
            if depth > 0 { child.look_ahead(depth, -UNBOUNDED, UNBOUNDED, &mut spent) } else { child.weighed() };
        *nodes += spent;
        let surplus = (if keeps_turn { value } else { -value }) - 100 * i32::from(target);
        let rival = child.rows[usize::from(keeps_turn)];
        let replies = geometry.holding(rival, geometry.ones);
        let banking = geometry.holding(rival, geometry.to_store);
        surplus - (surplus - 200).max(0) * 3 / 4
            + 100 * (left - child.stones_in_pits()) as i32
            + 250 * i32::from(keeps_turn)
            - 50 * count(replies)
            + 35 * count(banking)
    }

    #[inline(always)]
    fn banked(&self) -> i16 {
        i16::from(self.stores[0]) - i16::from(self.stores[1])
    }

    #[inline(always)]
    fn range(&self) -> (i16, i16) {
        let stones = self.stones_in_pits() as i16;
        (-stones, stones)
    }

    #[inline(always)]
    fn spot(&self) -> Option<Spot> {
        (!self.is_over()).then(|| Spot { slice: self.stones_in_pits(), pieces: self.rows })
    }

    #[inline(always)]
    fn at(&self, spot: Spot) -> Option<Self> {
        Some(self.decode(&spot.pieces)).filter(|position| !position.is_over())
    }

    fn tiering(&self, _symmetries: &Arc<Symmetries>) -> Option<Box<dyn Tiering>> {
        Some(Box::new(ByStones(self.size)))
    }
}

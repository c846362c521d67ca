//! Reversi and Othello for the solver. No position recurs, so alpha-beta solves them.

use std::sync::Arc;

use once_cell::sync::Lazy;

use super::eval::OTHELLO;
use super::{Discs, Geometry};
use crate::boards::kit::*;
use crate::boards::learned::Evaluator;
use crate::boards::search::POINT;
use crate::solve::Solvable;
use crate::solve::ending_cache::EndingCache;
use crate::solve::rules::Kind;
use crate::solve::tables::Tables;
use crate::support::cpu::{Cpu, with_best_cpu};

/// With so few empty squares, the evaluation and the shared table cost more than they save.
const LAST_SQUARES: i32 = 11;
/// A move that seems to reach the target by this much is nearly sure to, so more counts for little.
const SAFE_LEAD: Value = 2 * POINT;
/// With no more discs than this, symmetric positions are common.
const SYMMETRIC_DISCS: i32 = 14;
const UNBOUNDED: Value = 1 << 20;

impl<S: Size<Geometry>, const LONG_RUNS: bool> Discs<S, LONG_RUNS> {
    /// Only the learned tables are in discs.
    const GUESSES_DISCS: bool = LONG_RUNS && S::IS_ALWAYS_FULL;

    /// How good the move to this position seems for a proof: the fewer replies, the smaller that is. A likely margin
    /// beyond `enough` counts for little.
    #[inline(always)]
    fn promise(&self, enough: Value) -> i32 {
        let geometry = self.geometry();
        let replies = self.placements();
        let mobility = count(replies) + count(replies & geometry.corners);
        let frontier = count(geometry.beside(self.board.enemy) & self.empty());
        let (margin, per_reply) = match count(self.empty()) {
            ..=15 => (-self.guess(), 120),
            empties => (-self.look_ahead(((empties - 12) / 4).min(6), -UNBOUNDED, UNBOUNDED), 80),
        };
        margin.min(enough) + (margin - enough).max(0) / 4 - per_reply * mobility - 30 * frontier
    }

    /// The likely margin: by the learned tables where there are some, and else by the terms.
    #[inline(never)]
    fn guess(&self) -> Value {
        static TABLES: Lazy<Arc<Evaluator>> = Lazy::new(|| Evaluator::embedded(&OTHELLO));
        with_best_cpu!(cpu => cpu.run(#[inline(always)] || match self.view() {
            Some(view) if LONG_RUNS => TABLES.by_tables(&view),
            _ => self.weighed(),
        }))
    }

    /// The likely margin after `depth` more plies.
    fn look_ahead(&self, depth: i32, mut alpha: Value, beta: Value) -> Value {
        with_best_cpu!(cpu => cpu.run(#[inline(always)] || {
            if depth == 0 {
                return self.guess();
            }
            let mut moves = <Self as Game>::Moves::default();
            self.moves(&mut moves);
            if moves.is_empty() {
                return self.guess();
            }
            if depth > 1 {
                self.sort_by_guesses(&mut moves);
            }
            for &mv in moves.iter() {
                let child = self.after(mv);
                let reply = if depth == 1 { child.guess() } else { child.look_ahead(depth - 1, -beta, -alpha) };
                alpha = alpha.max(-reply);
                if alpha >= beta {
                    break;
                }
            }
            alpha
        }))
    }

    /// An insertion sort, best first.
    #[inline(always)]
    fn sort_by_guesses(&self, moves: &mut [Move]) {
        let mut replies = [0; 64];
        for index in 0..moves.len() {
            let mv = moves[index];
            let reply = self.after(mv).guess();
            let mut slot = index;
            while slot > 0 && replies[slot - 1] > reply {
                replies[slot] = replies[slot - 1];
                moves[slot] = moves[slot - 1];
                slot -= 1;
            }
            replies[slot] = reply;
            moves[slot] = mv;
        }
    }
}

impl<S: Size<Geometry>, const LONG_RUNS: bool> Solvable for Discs<S, LONG_RUNS> {
    type Code = [u64; 2];
    const KIND: Kind = Kind::Scored;

    #[inline(always)]
    fn encode(&self) -> [u64; 2] {
        [self.board.own, self.board.enemy]
    }

    fn decode(&self, &[own, enemy]: &[u64; 2]) -> Self {
        Discs { board: Board::new(own, enemy, Side::White), ..*self }
    }

    fn symmetries(&self) -> Symmetries {
        Symmetries::of_square(&self.geometry().grid)
    }

    #[inline(always)]
    fn canonical(&self, symmetries: &Symmetries) -> [u64; 2] {
        let discs = count(self.board.own | self.board.enemy);
        if discs <= SYMMETRIC_DISCS { symmetries.least(self.encode()) } else { self.encode() }
    }

    fn is_finished(&self) -> bool {
        self.is_over()
    }

    fn priority(&self, _mv: Move, child: &Self) -> i32 {
        child.promise(UNBOUNDED)
    }

    #[inline(always)]
    fn priority_for(&self, _mv: Move, child: &Self, target: i16, _tables: &Tables, _nodes: &mut u64) -> i32 {
        child.promise(if Self::GUESSES_DISCS { POINT * Value::from(target) + SAFE_LEAD } else { UNBOUNDED })
    }

    fn likely_score(&self) -> Option<i16> {
        // This keeps the guess to a small share of the proof, and short where there will be none.
        let depth = match count(self.empty()) {
            empties @ ..=32 => ((empties - 8) / 2).clamp(1, 8),
            _ => 1,
        };
        let value = Self::GUESSES_DISCS.then(|| self.look_ahead(depth, -UNBOUNDED, UNBOUNDED))?;
        Some(2 * (value + POINT).div_euclid(2 * POINT) as i16)
    }

    #[inline(always)]
    fn range(&self) -> (i16, i16) {
        let geometry = self.geometry();
        let most = |rival: Bitboard| (geometry.squares - 2 * count(geometry.stable(rival))) as i16;
        (-most(self.board.own), most(self.board.enemy))
    }

    #[inline(always)]
    fn finish(&self, target: i16, cache: &mut EndingCache, nodes: &mut u64) -> Option<i16> {
        if count(self.empty()) > LAST_SQUARES {
            return None;
        }
        Some(self.play_out(target.into(), cache, nodes) as i16)
    }

    #[inline(always)]
    fn is_deep(&self) -> bool {
        count(self.empty()) > LAST_SQUARES + 1
    }
}

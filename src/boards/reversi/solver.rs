//! Reversi and Othello for the solver. No position recurs, so alpha-beta solves them.

use std::sync::Arc;

use once_cell::sync::Lazy;

use super::eval::OTHELLO;
use super::{Discs, Geometry};
use crate::boards::kit::*;
use crate::boards::learned::{Accumulator, Evaluator};
use crate::boards::search::POINT;
use crate::solve::Solvable;
use crate::solve::rules::Kind;
use crate::support::cpu::{Cpu, with_best_cpu};

/// With so few empty squares, the transposition table costs more than it saves.
const LAST_SQUARES: i32 = 10;
/// With no more discs than this, symmetric positions are common.
const SYMMETRIC_DISCS: i32 = 14;
const UNBOUNDED: Value = 1 << 20;

impl<S: Size<Geometry>, const LONG_RUNS: bool> Discs<S, LONG_RUNS> {
    /// The likely margin: by the learned tables where there are some, and else by the terms.
    #[inline(always)]
    fn guess(&self) -> Value {
        static TABLES: Lazy<Arc<Evaluator>> = Lazy::new(|| Evaluator::embedded(&OTHELLO));
        if LONG_RUNS && let Some(view) = self.view() {
            return TABLES.evaluate(&view, &[], &mut Accumulator::default());
        }
        self.weighed()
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

    /// The fewer replies, the smaller the proof; far from the end it matters more that the move is good.
    #[inline(always)]
    fn priority(&self, mv: Move, child: &Self) -> i32 {
        let corners = self.geometry().corners;
        let replies = child.placements();
        let mobility = count(replies) + count(replies & corners);
        match count(self.empty()) {
            ..=11 => 4 * count(mv.to() & corners) + 2 * count(mv.to() & self.odd_quadrants()) - 4 * mobility,
            12..=15 => -child.look_ahead(0, -UNBOUNDED, UNBOUNDED) - 150 * mobility,
            empties => -child.look_ahead(((empties - 13) / 3).min(6), -UNBOUNDED, UNBOUNDED) - 100 * mobility,
        }
    }

    /// Only the learned tables are in discs.
    fn likely_score(&self) -> i16 {
        if !(LONG_RUNS && S::IS_ALWAYS_FULL) {
            return 0;
        }
        let value = self.look_ahead(((count(self.empty()) - 5) / 2).clamp(0, 10), -UNBOUNDED, UNBOUNDED);
        2 * (value + POINT).div_euclid(2 * POINT) as i16
    }

    #[inline(always)]
    fn range(&self) -> (i16, i16) {
        let geometry = self.geometry();
        let most = |rival: Bitboard| (geometry.squares - 2 * count(geometry.stable(rival))) as i16;
        (-most(self.board.own), most(self.board.enemy))
    }

    #[inline(always)]
    fn finish(&self, target: i16, nodes: &mut u64) -> Option<i16> {
        if count(self.empty()) > LAST_SQUARES {
            return None;
        }
        Some(self.play_out(target.into(), nodes) as i16)
    }

    #[inline(always)]
    fn is_deep(&self) -> bool {
        count(self.empty()) >= 12
    }
}

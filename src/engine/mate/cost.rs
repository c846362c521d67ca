//! What a move costs the attacker: about the logarithm of the odds against its leading to mate.

use crate::chess::{Bitboard, Chess, Move, Role, Square, attacks};
use crate::engine::forcing::checking_squares;
use crate::game::Game;

/// The cost of a move that halves the chances.
pub(super) const BIT: i32 = 16;
const LEAST_COST: i32 = 2;
const THREAT_RELIEF: i32 = 36;

/// What a quiet move of this cost comes to if it threatens mate.
#[inline(always)]
pub(super) fn with_threat(cost: i32) -> i32 {
    (cost - THREAT_RELIEF).max(LEAST_COST)
}

/// `BIT` times the binary logarithm, with straight lines between the powers of two.
#[inline(always)]
fn bits(count: usize) -> i32 {
    let whole = count.max(1).ilog2();
    BIT * whole as i32 + ((BIT * count.max(1) as i32) >> whole) - BIT
}

/// The enemy king, and the ways to check it.
pub(super) struct Target {
    king: Square,
    /// By role, the squares from which a man gives check.
    checks: [Bitboard; 6],
    /// The men whose move may discover a check.
    shields: Bitboard,
}

impl Target {
    #[inline(always)]
    pub fn of(position: &Chess) -> Target {
        let board = position.board();
        let us = position.turn();
        let king = board.pieces(!us, Role::King).lowest();
        let mut shields = Bitboard::EMPTY;
        for sniper in board.snipers(us, king) {
            let between = attacks::between(king, sniper) & board.occupied();
            if !between.has_several() {
                shields |= between;
            }
        }
        Target { king, checks: checking_squares(board, !us, king), shields }
    }

    /// True of every check, and of a few other moves.
    #[inline(always)]
    pub fn may_check(&self, position: &Chess, mv: Move) -> bool {
        self.checks[position.mover(mv).role()].has(mv.to()) || self.shields.has(mv.from()) || !mv.is_normal()
    }

    /// The part of the cost of a move without check that is known before it is made. It is one of `choices`.
    #[inline(always)]
    pub fn opening_cost(&self, position: &Chess, mv: Move, choices: usize) -> i32 {
        let board = position.board();
        let piece = position.mover(mv);
        let by_role = match piece.role() {
            Role::King => 6 * (i32::from(mv.to().distance(self.king)) - i32::from(mv.from().distance(self.king))),
            Role::Pawn => BIT * i32::from(mv.promotion().is_some_and(|role| role != Role::Queen)) - 10,
            role => {
                let reach = attacks::of(piece, mv.to(), board.occupied() ^ mv.from().bit());
                let prepares_check = reach.meets(self.checks[role] & !board.side(piece.side()));
                BIT * i32::from(!prepares_check)
            }
        };
        BIT / 2 + bits(choices) / 4 + by_role - 6 * i32::from(position.is_noisy(mv))
    }

    /// The whole cost of the move that leads to `next`, which has `replies`.
    #[inline(always)]
    pub fn cost(&self, next: &Chess, opening_cost: i32, replies: usize) -> i32 {
        if next.is_check() {
            return LEAST_COST + bits(replies);
        }
        let board = next.board();
        let danger = board.attacked_by(!next.turn(), board.occupied());
        let flights = attacks::king(self.king) & !danger & !board.side(next.turn());
        (opening_cost + (bits(replies) + bits(1 + flights.len() as usize)) / 2).max(LEAST_COST)
    }
}

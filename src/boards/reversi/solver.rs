//! Reversi and Othello for the solver. No position recurs, so alpha-beta solves them.

use super::{Discs, Geometry};
use crate::boards::kit::*;
use crate::solve::Solvable;
use crate::solve::rules::Kind;
use crate::solve::tables::Symmetries;
use crate::support::cpu::{Cpu, with_best_cpu};

/// With so few empty squares, listing and ordering the moves costs more than it saves.
const LAST_SQUARES: i32 = 6;
/// With no more discs than this, symmetric positions are common.
const SYMMETRIC_DISCS: i32 = 14;
const UNBOUNDED: Value = 1 << 20;

impl<S: Size<Geometry>, const LONG_RUNS: bool> Discs<S, LONG_RUNS> {
    /// The sum of the terms after `depth` more plies.
    fn look_ahead(&self, depth: i32, mut alpha: Value, beta: Value) -> Value {
        with_best_cpu!(cpu => cpu.run(#[inline(always)] || {
            if depth == 0 {
                return self.weighed();
            }
            let mut moves = <Self as Game>::Moves::default();
            self.moves(&mut moves);
            if moves.is_empty() {
                return self.weighed();
            }
            if depth > 1 {
                self.sort_by_terms(&mut moves);
            }
            for &mv in moves.iter() {
                let child = self.after(mv);
                let reply = if depth == 1 { child.weighed() } else { child.look_ahead(depth - 1, -beta, -alpha) };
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
    fn sort_by_terms(&self, moves: &mut [Move]) {
        let mut replies = [0; 64];
        for index in 0..moves.len() {
            let mv = moves[index];
            let reply = self.after(mv).weighed();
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

    /// Parity: the squares of the quadrants in which whoever begins also has the last move.
    #[inline(always)]
    fn odd_quadrants(&self) -> Bitboard {
        let mut odd = 0;
        for quadrant in self.geometry().quadrants {
            odd |= if count(self.empty() & quadrant) % 2 == 1 { quadrant } else { 0 };
        }
        odd
    }

    /// Alpha-beta over the last few squares, straight from the bitboards.
    fn fill(self, cpu: impl Cpu, target: i32, has_passed: bool, nodes: &mut u64) -> i32 {
        cpu.run(
            #[inline(always)]
            || {
                let open = self.placements();
                if open == 0 {
                    return if has_passed {
                        self.final_margin()
                    } else {
                        -self.flipped().fill(cpu, 1 - target, true, nodes)
                    };
                }
                let odd = self.odd_quadrants();
                let mut best = i32::MIN;
                let mut left = open;
                while left != 0 {
                    let choice = if left & odd == 0 { left } else { left & odd };
                    let square = choice.trailing_zeros() as Point;
                    left ^= bit(square);
                    *nodes += 1;
                    let child = self.after(Move::place(square));
                    let rest = self.empty() ^ bit(square);
                    let is_last = rest & rest.wrapping_sub(1) == 0;
                    let reply = if is_last { child.fill_last(rest) } else { child.fill(cpu, 1 - target, false, nodes) };
                    best = best.max(-reply);
                    if best >= target {
                        break;
                    }
                }
                best
            },
        )
    }

    /// The score where `empty` is one square or none.
    #[inline(always)]
    fn fill_last(self, empty: Bitboard) -> i32 {
        let lead = self.board.lead();
        match count(self.turned(empty)) {
            0 => match count(self.flipped().turned(empty)) {
                0 => lead + lead.signum() * count(empty),
                turned => lead - 2 * turned - 1,
            },
            turned => lead + 2 * turned + 1,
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
        Some(with_best_cpu!(cpu => self.fill(cpu, target.into(), false, nodes)) as i16)
    }

    #[inline(always)]
    fn is_deep(&self) -> bool {
        count(self.empty()) >= 12
    }
}

//! The last empty squares, by null-window alpha-beta straight from the bitboards. Play and the solver both end in it.

use super::{Discs, Geometry};
use crate::boards::kit::*;
use crate::support::cpu::{Cpu, with_best_cpu};

/// The most empty squares that it takes.
const MOST_SQUARES: usize = 16;
/// With so few, sorting the moves costs more than it saves.
const UNSORTED_SQUARES: i32 = 6;
const NO_MOVE: i32 = i32::MIN;

struct Ending<S, C, const LONG_RUNS: bool> {
    size: S,
    cpu: C,
    nodes: u64,
}

impl<S: Size<Geometry>, const LONG_RUNS: bool> Discs<S, LONG_RUNS> {
    /// A bound on the final margin that says whether it reaches `target`.
    pub(super) fn play_out(&self, target: i32, nodes: &mut u64) -> i32 {
        with_best_cpu!(cpu => {
            let mut ending = Ending::<S, _, LONG_RUNS> { size: self.size, cpu, nodes: 0 };
            let bound = ending.sorted(self.board.own, self.board.enemy, target);
            *nodes += ending.nodes;
            bound
        })
    }

    /// Parity: the squares of the quadrants in which whoever begins also has the last move.
    #[inline(always)]
    pub(super) fn odd_quadrants(&self) -> Bitboard {
        let mut odd = 0;
        for quadrant in self.geometry().quadrants {
            odd |= quadrant & (count(self.empty() & quadrant) as u64 % 2).wrapping_neg();
        }
        odd
    }
}

impl<S: Size<Geometry>, C: Cpu, const LONG_RUNS: bool> Ending<S, C, LONG_RUNS> {
    #[inline(always)]
    fn discs(&self, own: Bitboard, enemy: Bitboard) -> Discs<S, LONG_RUNS> {
        Discs { board: Board::new(own, enemy, Side::White), size: self.size }
    }

    /// Fastest first: the moves that leave the fewest replies.
    fn sorted(&mut self, own: Bitboard, enemy: Bitboard, target: i32) -> i32 {
        self.cpu.run(
            #[inline(always)]
            move || {
                let discs = self.discs(own, enemy);
                let geometry = discs.geometry();
                let empties = count(discs.empty());
                if empties <= UNSORTED_SQUARES {
                    return self.unsorted(own, enemy, target, false);
                }
                if target > 2 * empties && geometry.squares - 2 * count(enemy) < target {
                    let most = geometry.squares - 2 * count(geometry.stable(enemy));
                    if most < target {
                        return most;
                    }
                }
                let open = discs.placements_with(self.cpu);
                if open == 0 {
                    let is_over = discs.flipped().placements_with(self.cpu) == 0;
                    return if is_over { discs.final_margin() } else { -self.sorted(enemy, own, 1 - target) };
                }

                // Each rank holds its move's place in `turns` at the low end.
                let mut ranks = [0; MOST_SQUARES];
                let mut turns = [(0, 0); MOST_SQUARES];
                let mut length = 0;
                let odd = discs.odd_quadrants();
                for square in points(open) {
                    let turned = discs.turned_at(square);
                    let child = self.discs(enemy ^ turned, own | turned | bit(square));
                    let replies = child.placements_with(self.cpu);
                    let frontier = count(spread(&geometry.lines, child.board.enemy) & child.empty());
                    let merit = 8 * count(bit(square) & geometry.corners) + 3 * count(bit(square) & odd)
                        - 8 * (count(replies) + count(replies & geometry.corners))
                        - 2 * frontier;
                    ranks[length % MOST_SQUARES] = merit * MOST_SQUARES as i32 + length as i32;
                    turns[length % MOST_SQUARES] = (child.board.own, child.board.enemy);
                    length += 1;
                }
                let mut best = NO_MOVE;
                for _ in 0..length {
                    let place =
                        ranks[..length].iter().fold(NO_MOVE, |most, &rank| most.max(rank)) as usize % MOST_SQUARES;
                    ranks[place] = NO_MOVE;
                    self.nodes += 1;
                    best = best.max(-self.sorted(turns[place].0, turns[place].1, 1 - target));
                    if best >= target {
                        break;
                    }
                }
                best
            },
        )
    }

    /// The squares of odd quadrants first. Each is simply tried, which is quicker than finding the legal ones.
    fn unsorted(&mut self, own: Bitboard, enemy: Bitboard, target: i32, has_passed: bool) -> i32 {
        self.cpu.run(
            #[inline(always)]
            move || {
                let discs = self.discs(own, enemy);
                let has_two_after = count(discs.empty()) == 3;
                let odd = discs.odd_quadrants();
                let mut best = NO_MOVE;
                let mut left = discs.empty();
                while left != 0 {
                    let square = first(if left & odd == 0 { left } else { left & odd });
                    left ^= bit(square);
                    let turned = discs.turned_at(square);
                    if turned == 0 {
                        continue;
                    }
                    self.nodes += 1;
                    let (next, moved) = (enemy ^ turned, own | turned | bit(square));
                    let reply = if has_two_after {
                        self.last_two(next, moved, 1 - target)
                    } else {
                        self.unsorted(next, moved, 1 - target, false)
                    };
                    best = best.max(-reply);
                    if best >= target {
                        break;
                    }
                }
                match best {
                    NO_MOVE if has_passed => discs.final_margin(),
                    NO_MOVE => -self.unsorted(enemy, own, 1 - target, true),
                    bound => bound,
                }
            },
        )
    }

    #[inline(always)]
    fn last_two(&mut self, own: Bitboard, enemy: Bitboard, target: i32) -> i32 {
        match self.place_on_two(own, enemy, target) {
            NO_MOVE => match self.place_on_two(enemy, own, 1 - target) {
                NO_MOVE => self.discs(own, enemy).final_margin(),
                bound => -bound,
            },
            bound => bound,
        }
    }

    #[inline(always)]
    fn place_on_two(&mut self, own: Bitboard, enemy: Bitboard, target: i32) -> i32 {
        let discs = self.discs(own, enemy);
        let [low, high] = [first(discs.empty()), (discs.empty() | 1).ilog2() as Point];
        let best = self.place_before_last(discs, low, high);
        if best >= target { best } else { best.max(self.place_before_last(discs, high, low)) }
    }

    #[inline(always)]
    fn place_before_last(&mut self, discs: Discs<S, LONG_RUNS>, square: Point, last: Point) -> i32 {
        let turned = discs.turned_at(square);
        if turned == 0 {
            return NO_MOVE;
        }
        self.nodes += 1;
        -self.last_one(discs.board.enemy ^ turned, discs.board.own | turned | bit(square), last)
    }

    #[inline(always)]
    fn last_one(&self, own: Bitboard, enemy: Bitboard, square: Point) -> i32 {
        let discs = self.discs(own, enemy);
        let lead = discs.board.lead();
        let ours = discs.count_last(square);
        let theirs = discs.flipped().count_last(square);
        let after_pass = if theirs == 0 { lead + lead.signum() } else { lead - 2 * theirs - 1 };
        if ours == 0 { after_pass } else { lead + 2 * ours + 1 }
    }
}

//! The last empty squares, by null-window alpha-beta straight from the bitboards. Play and the solver both end in it.

use std::hint::select_unpredictable;

use super::{Discs, Geometry};
use crate::boards::kit::*;
use crate::solve::ending_cache::{EndingCache, EndingNote};
use crate::support::cpu::{Cpu, with_best_cpu};

/// The most empty squares that it takes.
const MOST_SQUARES: usize = 16;
/// With so few, sorting the moves and caching the result cost more than they save.
const UNSORTED_SQUARES: i32 = 6;
/// These are all played in one function.
const UNROLLED_SQUARES: i32 = 4;
const NO_MOVE: i32 = i32::MIN;

struct Ending<'a, S, C, const LONG_RUNS: bool> {
    size: S,
    cpu: C,
    cache: &'a mut EndingCache,
    nodes: u64,
}

impl<S: Size<Geometry>, const LONG_RUNS: bool> Discs<S, LONG_RUNS> {
    /// A bound on the final margin that says whether it reaches `target`.
    pub(super) fn play_out(&self, target: i32, cache: &mut EndingCache, nodes: &mut u64) -> i32 {
        with_best_cpu!(cpu => {
            let mut ending = Ending::<S, _, LONG_RUNS> { size: self.size, cpu, cache, nodes: 0 };
            let bound = ending.sorted(self.board.own, self.board.enemy, self.placements(), target);
            *nodes += ending.nodes;
            bound
        })
    }

    /// Parity: the squares of the quadrants in which whoever begins also has the last move.
    #[inline(always)]
    fn odd_quadrants(&self) -> Bitboard {
        let mut odd = 0;
        for quadrant in self.geometry().quadrants {
            odd |= quadrant & (count(self.empty() & quadrant) as u64 % 2).wrapping_neg();
        }
        odd
    }
}

/// Those of `squares` that are `wanted`, or all if none is.
#[inline(always)]
fn preferring(squares: Bitboard, wanted: Bitboard) -> Bitboard {
    select_unpredictable(squares & wanted == 0, squares, squares & wanted)
}

impl<S: Size<Geometry>, C: Cpu, const LONG_RUNS: bool> Ending<'_, S, C, LONG_RUNS> {
    #[inline(always)]
    fn discs(&self, own: Bitboard, enemy: Bitboard) -> Discs<S, LONG_RUNS> {
        Discs { board: Board::new(own, enemy, Side::White), size: self.size }
    }

    /// `open` has the mover's placements.
    fn sorted(&mut self, own: Bitboard, enemy: Bitboard, open: Bitboard, target: i32) -> i32 {
        self.cpu.run(
            #[inline(always)]
            move || {
                let discs = self.discs(own, enemy);
                let geometry = discs.geometry();
                let empties = count(discs.empty());
                if (UNROLLED_SQUARES..=UNSORTED_SQUARES).contains(&empties) {
                    return self.unsorted(own, enemy, target, discs.odd_quadrants());
                }
                if target > 2 * empties && geometry.squares - 2 * count(enemy) < target {
                    let most = geometry.squares - 2 * count(geometry.stable(enemy));
                    if most < target {
                        return most;
                    }
                }
                if open == 0 {
                    return match discs.flipped().placements_with(self.cpu) {
                        0 => discs.final_margin(),
                        replies => -self.sorted(enemy, own, replies, 1 - target),
                    };
                }
                let note = self.cache.get([own, enemy]);
                if i32::from(note.low) >= target {
                    return note.low.into();
                }
                if i32::from(note.high) < target {
                    return note.high.into();
                }
                let (bound, square) = self.fastest_first(discs, open, target, note.hint);
                let note = if bound >= target {
                    EndingNote { low: bound as i8, hint: square, ..note }
                } else {
                    EndingNote { high: bound as i8, ..note }
                };
                self.cache.put([own, enemy], note);
                bound
            },
        )
    }

    /// Begins with the moves that leave the fewest replies. Returns the bound, and the last square tried.
    #[inline(always)]
    fn fastest_first(&mut self, discs: Discs<S, LONG_RUNS>, open: Bitboard, target: i32, hint: Point) -> (i32, Point) {
        let geometry = discs.geometry();
        let (odd, holes) = (discs.odd_quadrants(), discs.holes());
        // Each rank holds its move's place in `children` at the low end.
        let mut ranks = [NO_MOVE; MOST_SQUARES];
        let mut children = [(0, 0, 0); MOST_SQUARES];
        for (place, square) in points(open).enumerate() {
            let turned = discs.turned_at(square);
            let child = self.discs(discs.board.enemy ^ turned, discs.board.own | turned | bit(square));
            let replies = child.placements_with(self.cpu);
            let is_in = |squares: Bitboard| (squares >> square & 1) as i32;
            let merit =
                1_000 * i32::from(square == hint) + 6 * (is_in(geometry.corners) + is_in(holes)) + 4 * is_in(odd)
                    - 6 * is_in(geometry.x_squares(discs.empty()))
                    - 16 * (count(replies) + count(replies & geometry.corners))
                    - 3 * count(geometry.beside(child.board.enemy) & child.empty());
            ranks[place % MOST_SQUARES] = merit * MOST_SQUARES as i32 + place as i32;
            children[place % MOST_SQUARES] = (turned, replies, square);
        }
        let mut best = NO_MOVE;
        let mut left = count(open);
        loop {
            let place = ranks.iter().fold(NO_MOVE, |most, &rank| most.max(rank)) as usize % MOST_SQUARES;
            ranks[place] = NO_MOVE;
            let (turned, replies, square) = children[place];
            self.nodes += 1;
            let moved = discs.board.own | turned | bit(square);
            best = best.max(-self.sorted(discs.board.enemy ^ turned, moved, replies, 1 - target));
            left -= 1;
            if best >= target || left == 0 {
                return (best, square);
            }
        }
    }

    fn unsorted(&mut self, own: Bitboard, enemy: Bitboard, target: i32, odd: Bitboard) -> i32 {
        self.cpu.run(
            #[inline(always)]
            move || {
                if count(self.discs(own, enemy).empty()) > UNROLLED_SQUARES {
                    return self.by_parity(own, enemy, target, odd, Self::unsorted);
                }
                self.by_parity(own, enemy, target, odd, Self::last_three)
            },
        )
    }

    #[inline(always)]
    fn last_three(&mut self, own: Bitboard, enemy: Bitboard, target: i32, odd: Bitboard) -> i32 {
        self.by_parity(
            own,
            enemy,
            target,
            odd,
            #[inline(always)]
            |ending, own, enemy, _, _| ending.last_two(own, enemy),
        )
    }

    /// Begins with the `odd` quadrants, and there with holes and corners. `reply` searches after a placement.
    #[inline(always)]
    fn by_parity(
        &mut self,
        own: Bitboard,
        enemy: Bitboard,
        mut target: i32,
        odd: Bitboard,
        reply: impl Fn(&mut Self, Bitboard, Bitboard, i32, Bitboard) -> i32,
    ) -> i32 {
        let mut discs = self.discs(own, enemy);
        let mut open = discs.placements_with(self.cpu);
        let mut sign = 1;
        if open == 0 {
            (discs, target, sign) = (discs.flipped(), 1 - target, -1);
            open = discs.placements_with(self.cpu);
            if open == 0 {
                return -discs.final_margin();
            }
        }
        let geometry = discs.geometry();
        let sound = discs.holes() | geometry.corners;
        let mut best = NO_MOVE;
        loop {
            let square = first(preferring(preferring(open, odd), sound));
            open ^= bit(square);
            let turned = discs.turned_at(square);
            self.nodes += 1;
            let (next, moved) = (discs.board.enemy ^ turned, discs.board.own | turned | bit(square));
            let odd = odd ^ geometry.quadrant_of[usize::from(square) % 64];
            best = best.max(-reply(self, next, moved, 1 - target, odd));
            if best >= target || open == 0 {
                return sign * best;
            }
        }
    }

    /// The exact margin: both orders cost less than a branch that is mispredicted.
    #[inline(always)]
    fn last_two(&mut self, own: Bitboard, enemy: Bitboard) -> i32 {
        match self.place_on_two(own, enemy) {
            NO_MOVE => match self.place_on_two(enemy, own) {
                NO_MOVE => self.discs(own, enemy).final_margin(),
                margin => -margin,
            },
            margin => margin,
        }
    }

    #[inline(always)]
    fn place_on_two(&mut self, own: Bitboard, enemy: Bitboard) -> i32 {
        let discs = self.discs(own, enemy);
        let [low, high] = [first(discs.empty()), (discs.empty() | 1).ilog2() as Point];
        self.nodes += 1;
        self.place_before_last(discs, low, high).max(self.place_before_last(discs, high, low))
    }

    #[inline(always)]
    fn place_before_last(&self, discs: Discs<S, LONG_RUNS>, square: Point, last: Point) -> i32 {
        let turned = discs.turned_at(square);
        let margin = -self.last_one(discs.board.enemy ^ turned, discs.board.own | turned | bit(square), last);
        select_unpredictable(turned == 0, NO_MOVE, margin)
    }

    #[inline(always)]
    fn last_one(&self, own: Bitboard, enemy: Bitboard, square: Point) -> i32 {
        let discs = self.discs(own, enemy);
        let lead = 2 * count(own) + 1 - discs.geometry().squares;
        let ours = discs.count_last(square);
        let theirs = discs.flipped().count_last(square);
        // The lead is odd, so the square goes to someone.
        let after_pass = select_unpredictable(theirs == 0, lead + (lead >> 31 | 1), lead - 2 * theirs - 1);
        select_unpredictable(ours == 0, after_pass, lead + 2 * ours + 1)
    }
}

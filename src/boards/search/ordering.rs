//! The order in which moves are tried: the table's move, then by promise, killers and history.

use super::strategy::SHARP;
use crate::game::Side;
use crate::game::score::MAX_PLY;

/// A move's place in the list of legal moves.
pub(super) type MoveIndex = u32;

const SLOTS: usize = 1 << 13;
const MAX_HISTORY: i32 = 4_096;
const KILLER_BONUS: i32 = 3_000;
const PROMISE_WEIGHT: i32 = 64;

/// A move that waits to be tried.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    rank: i32,
    pub index: MoveIndex,
    slot: u16,
    pub is_sharp: bool,
}

/// One node's part of the stack of candidates.
pub(super) struct Queue {
    start: usize,
    next: usize,
    side: Side,
    ply: usize,
}

impl Queue {
    /// How many moves have been handed out.
    #[inline]
    pub fn tried(&self) -> usize {
        self.next - self.start
    }
}

/// One thread's statistics, and the candidates of all the nodes on its path.
pub(super) struct Ordering {
    history: Box<[[i16; SLOTS]; 2]>,
    killers: [u16; MAX_PLY],
    stack: Vec<Candidate>,
}

impl Default for Ordering {
    fn default() -> Ordering {
        Ordering { history: Box::new([[0; SLOTS]; 2]), killers: [u16::MAX; MAX_PLY], stack: Vec::new() }
    }
}

impl Ordering {
    /// Queues a node's moves, given as slot and promise. Every queue must be closed, the newest first.
    #[inline(always)]
    pub fn open(&mut self, side: Side, ply: usize, moves: impl Iterator<Item = (u16, i32)>) -> Queue {
        let start = self.stack.len();
        let (history, killer) = (&self.history[side], self.killers[ply]);
        self.stack.extend(moves.enumerate().map(
            #[inline(always)]
            |(index, (slot, promise))| {
                let learned = i32::from(history[usize::from(slot) % SLOTS]) + KILLER_BONUS * i32::from(slot == killer);
                let rank = promise * PROMISE_WEIGHT + learned;
                Candidate { rank, index: index as MoveIndex, slot, is_sharp: promise >= SHARP }
            },
        ));
        Queue { start, next: start, side, ply }
    }

    /// Puts a move first, before any is handed out. An index from a false table hit may be out of range.
    #[inline]
    pub fn prefer(&mut self, queue: &Queue, index: MoveIndex) {
        if let Some(candidate) = self.stack.get_mut(queue.start + index as usize) {
            candidate.rank = i32::MAX;
        }
    }

    /// Hands out the best move that is left. Most nodes need only the first few, so nothing is sorted.
    pub fn next(&mut self, queue: &mut Queue) -> Option<Candidate> {
        let left = &mut self.stack[queue.next..];
        let (mut best, mut best_rank) = (0, left.first()?.rank);
        for (place, candidate) in left.iter().enumerate().skip(1) {
            if candidate.rank > best_rank {
                (best, best_rank) = (place, candidate.rank);
            }
        }
        left.swap(0, best);
        queue.next += 1;
        Some(left[0])
    }

    /// Rewards the move handed out last, which refuted the node, and punishes those before it.
    pub fn reward_last(&mut self, queue: &Queue, depth: i32) {
        let Some((best, failed)) = self.stack[queue.start..queue.next].split_last() else { return };
        if !best.is_sharp {
            self.killers[queue.ply] = best.slot;
        }
        let bonus = (depth * 96).min(MAX_HISTORY / 4);
        let history = &mut self.history[queue.side];
        let mut adjust = |candidate: &Candidate, change: i32| {
            let entry = &mut history[usize::from(candidate.slot) % SLOTS];
            *entry += (change - i32::from(*entry) * bonus / MAX_HISTORY) as i16;
        };
        adjust(best, bonus);
        failed.iter().for_each(|candidate| adjust(candidate, -bonus));
    }

    #[inline]
    pub fn close(&mut self, queue: Queue) {
        self.stack.truncate(queue.start);
    }
}

/// How many plies shallower the move after `tried` others is searched at first.
#[inline]
pub(super) fn reduction(depth: i32, tried: usize, is_pv: bool) -> i32 {
    /// Sixteen times the natural logarithm, for 1 and up.
    const LOGARITHMS: [u8; 32] = [
        0, 0, 11, 18, 22, 26, 29, 31, 33, 35, 37, 38, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 49, 50, 51, 52, 52, 53,
        53, 54, 54, 55,
    ];
    if depth < 3 || tried < 2 {
        return 0;
    }
    let logarithm = |number: usize| i32::from(LOGARITHMS[number.min(31)]);
    let plies = (logarithm(depth as usize) * logarithm(tried) + 300) / 560;
    (plies - i32::from(is_pv)).clamp(0, depth - 2)
}

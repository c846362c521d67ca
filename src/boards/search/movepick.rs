//! The order in which moves are tried: the TT move, then by static score, killers and history. Also LMR.

use super::strategy::{HistoryMove, NOISY};
use crate::game::Side;
use crate::game::score::MAX_PLY;
use crate::search::deepening::MoveCode;

/// A move's place in the list of legal moves.
pub(super) type MoveIndex = MoveCode;

const SLOTS: usize = 1 << 13;
const MAX_HISTORY: i32 = 4_096;
const KILLER_BONUS: i32 = 3_000;
const STATIC_SCORE_WEIGHT: i32 = 64;

/// A move that waits to be tried.
#[derive(Clone, Copy, Default)]
pub(super) struct QueuedMove {
    rank: i32,
    pub index: MoveIndex,
    slot: u16,
    pub is_tactical: bool,
}

/// One node's part of the stack of moves.
pub(super) struct MoveQueue {
    start: usize,
    next: usize,
    side: Side,
    ply: usize,
}

impl MoveQueue {
    /// How many moves have been handed out.
    #[inline]
    pub fn tried(&self) -> usize {
        self.next - self.start
    }
}

/// One thread's history and killers, and the moves of all the nodes on its path.
pub(super) struct MoveOrdering {
    history: Box<[[i16; SLOTS]; 2]>,
    killers: [u16; MAX_PLY],
    /// In use up to `top`.
    stack: Vec<QueuedMove>,
    top: usize,
}

impl Default for MoveOrdering {
    fn default() -> MoveOrdering {
        MoveOrdering { history: Box::new([[0; SLOTS]; 2]), killers: [u16::MAX; MAX_PLY], stack: Vec::new(), top: 0 }
    }
}

impl MoveOrdering {
    /// Queues a node's moves with their static scores. Every queue must be closed, the newest first.
    #[inline(always)]
    pub fn open<M: HistoryMove + Copy>(
        &mut self,
        side: Side,
        ply: usize,
        moves: &[M],
        score: impl Fn(M) -> i32,
    ) -> MoveQueue {
        let start = self.top;
        self.top += moves.len();
        if self.top > self.stack.len() {
            self.grow();
        }
        let history = &self.history[side];
        let killer = self.killers[ply];
        for (index, queued) in self.stack[start..][..moves.len()].iter_mut().enumerate() {
            let slot = moves[index].slot();
            let static_score = score(moves[index]);
            let learned = i32::from(history[usize::from(slot) % SLOTS]) + KILLER_BONUS * i32::from(slot == killer);
            let rank = static_score * STATIC_SCORE_WEIGHT + learned;
            *queued = QueuedMove { rank, index: index as MoveIndex, slot, is_tactical: static_score >= NOISY };
        }
        MoveQueue { start, next: start, side, ply }
    }

    #[cold]
    fn grow(&mut self) {
        self.stack.resize(2 * self.top, QueuedMove::default());
    }

    /// Puts a move first, before any is handed out. An index from a false TT hit may be out of range.
    #[inline]
    pub fn prefer(&mut self, queue: &MoveQueue, index: MoveIndex) {
        if let Some(queued) = self.stack[..self.top].get_mut(queue.start + index as usize) {
            queued.rank = i32::MAX;
        }
    }

    /// Hands out the best move that is left. Most nodes need only the first few, so nothing is sorted.
    #[inline]
    pub fn next(&mut self, queue: &mut MoveQueue) -> Option<QueuedMove> {
        let left = &mut self.stack[queue.next..self.top];
        let mut best = 0;
        let mut best_rank = left.first()?.rank;
        for (place, queued) in left.iter().enumerate() {
            if queued.rank > best_rank {
                best = place;
                best_rank = queued.rank;
            }
        }
        left.swap(0, best);
        queue.next += 1;
        Some(left[0])
    }

    /// Rewards the move handed out last, which refuted the node, and punishes those before it.
    pub fn update_history(&mut self, queue: &MoveQueue, depth: i32) {
        let Some((best, failed)) = self.stack[queue.start..queue.next].split_last() else { return };
        if !best.is_tactical {
            self.killers[queue.ply] = best.slot;
        }
        let bonus = (depth * 96).min(MAX_HISTORY / 4);
        let history = &mut self.history[queue.side];
        let mut adjust = |queued: &QueuedMove, change: i32| {
            let entry = &mut history[usize::from(queued.slot) % SLOTS];
            *entry += (change - i32::from(*entry) * bonus / MAX_HISTORY) as i16;
        };
        adjust(best, bonus);
        for queued in failed {
            adjust(queued, -bonus);
        }
    }

    #[inline]
    pub fn close(&mut self, queue: MoveQueue) {
        self.top = queue.start;
    }
}

/// Late move reduction (LMR): how many plies shallower the move after `tried` others is searched at first.
#[inline]
pub(super) fn late_move_reduction(depth: i32, tried: usize, is_pv: bool) -> i32 {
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

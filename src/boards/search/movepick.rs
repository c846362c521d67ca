//! The order in which moves are tried: the TT move, then by static score, killers, history and continuation history. Also LMR.

use super::strategy::NOISY;
use crate::game::Side;
use crate::game::score::MAX_PLY;
use crate::search::deepening::MoveCode;

/// A move's place in the list of legal moves.
pub type MoveIndex = MoveCode;

const SLOTS: usize = 1 << 13;
const CONTINUATION_SLOTS: usize = 1 << 16;
const MAX_HISTORY: i32 = 4_096;
const KILLER_BONUS: i32 = 3_000;
const STATIC_SCORE_WEIGHT: i32 = 64;

/// A move that waits to be tried.
#[derive(Clone, Copy, Default)]
pub(super) struct QueuedMove {
    rank: i32,
    pub index: MoveIndex,
    slot: u16,
    /// Its history and continuation history together.
    pub history: i16,
    pub is_tactical: bool,
}

/// One node's part of the stack of moves.
pub(super) struct MoveQueue {
    start: usize,
    next: usize,
    side: Side,
    ply: usize,
    /// Where the continuation history of the move before lies.
    context: u16,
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
    /// By a hash of two moves in a row.
    continuations: Box<[i16; CONTINUATION_SLOTS]>,
    killers: [u16; MAX_PLY],
    /// The slot of the move that led to each ply.
    played: [u16; MAX_PLY + 1],
    /// In use up to `top`.
    stack: Vec<QueuedMove>,
    top: usize,
}

impl Default for MoveOrdering {
    fn default() -> MoveOrdering {
        MoveOrdering {
            history: Box::new([[0; SLOTS]; 2]),
            continuations: Box::new([0; CONTINUATION_SLOTS]),
            killers: [u16::MAX; MAX_PLY],
            played: [0; MAX_PLY + 1],
            stack: Vec::new(),
            top: 0,
        }
    }
}

impl MoveOrdering {
    /// Begins an empty queue with room for a node's moves. Every queue must be closed, the newest first.
    #[inline(always)]
    pub fn open(&mut self, side: Side, ply: usize, room: usize) -> MoveQueue {
        if self.top + room > self.stack.len() {
            self.grow(room);
        }
        let context = (2 * self.played[ply] as u32 + side.index() as u32).wrapping_mul(0x9e37_79b9) >> 16;
        MoveQueue { start: self.top, next: self.top, side, ply, context: context as u16 }
    }

    /// Adds a move to the newest queue.
    #[inline(always)]
    pub fn push(&mut self, queue: &MoveQueue, index: usize, slot: u16, static_score: i32) {
        let history = self.history[queue.side][usize::from(slot) % SLOTS]
            + self.continuations[usize::from(queue.context.wrapping_add(slot))];
        let killer_bonus = KILLER_BONUS * i32::from(slot == self.killers[queue.ply]);
        let rank = static_score * STATIC_SCORE_WEIGHT + i32::from(history) + killer_bonus;
        let is_tactical = static_score >= NOISY;
        self.stack[self.top] = QueuedMove { rank, index: index as MoveIndex, slot, history, is_tactical };
        self.top += 1;
    }

    /// Adds to the rank of the waiting move at `place`, in the units of history.
    #[inline]
    pub fn promote(&mut self, queue: &MoveQueue, place: usize, bonus: i32) {
        self.stack[queue.next + place].rank += bonus;
    }

    /// Notes the move that is made at `ply`.
    #[inline(always)]
    pub fn play(&mut self, ply: usize, slot: u16) {
        self.played[ply + 1] = slot;
    }

    #[cold]
    fn grow(&mut self, room: usize) {
        self.stack.resize(2 * (self.top + room), QueuedMove::default());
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
            let continuation = &mut self.continuations[usize::from(queue.context.wrapping_add(queued.slot))];
            for entry in [&mut history[usize::from(queued.slot) % SLOTS], continuation] {
                *entry += (change - i32::from(*entry) * bonus / MAX_HISTORY) as i16;
            }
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
pub(super) fn late_move_reduction(depth: i32, tried: usize, is_pv: bool, history: i16) -> i32 {
    /// Sixteen times the natural logarithm, for 1 and up.
    const LOGARITHMS: [u8; 32] = [
        0, 0, 11, 18, 22, 26, 29, 31, 33, 35, 37, 38, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 49, 50, 51, 52, 52, 53,
        53, 54, 54, 55,
    ];
    if depth < 3 || tried < 2 {
        return 0;
    }
    let logarithm = |number: usize| i32::from(LOGARITHMS[number.min(31)]);
    let plies = (logarithm(depth as usize) * logarithm(tried) + 300 - i32::from(history) / 4) / 560;
    (plies - i32::from(is_pv)).clamp(0, depth - 2)
}

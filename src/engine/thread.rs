//! One thread's state in a search, and what the threads share. None of it depends on the variant.

use arrayvec::ArrayVec;

use super::eval::{Evaluator, Tracker};
use super::history::{ButterflySlot, Histories, PieceTo};
use super::lmr::LmrTable;
use super::movepick::MoveBuffer;
use super::syzygy::Tablebases;
use crate::chess::{Bitboard, Move, Position, Variant, attacks};
use crate::game::Game;
use crate::game::score::{MATE, MATE_BOUND, MAX_PLY, NO_VALUE, Value};
use crate::search::control::SearchControl;
use crate::search::eval_cache::EvalCache;
use crate::search::levels::Handicap;
use crate::search::tt::TranspositionTable;
use crate::support::zobrist::mix;

/// Nodes between two looks at the clock and the signals.
const POLL_INTERVAL: u64 = 512;
/// Stack entries before the root, so that looking back needs no check.
const LOOK_BACK: usize = 5;

/// The key under which a position is in the TT. As the fifty-move rule nears, the counter counts: coarsely at first.
#[inline(always)]
pub(super) fn tt_key<V: Variant>(position: &Position<V>) -> u64 {
    match position.halfmove_clock() {
        _ if V::DROPS => position.key(),
        0..40 => position.key(),
        clock @ 40..80 => position.key() ^ mix(u64::from(clock / 8)),
        clock => position.key() ^ mix(clock.into()),
    }
}

pub(super) struct SharedData<'a> {
    pub control: SearchControl<'a>,
    pub evaluator: &'a Evaluator,
    pub tablebases: Option<&'a Tablebases>,
    /// White's lead at the root, in pawns.
    pub root_lead: Value,
    pub handicap: Option<Handicap>,
    pub thread_count: usize,
    /// Tells suicide from antichess and giveaway, whose search it shares.
    pub is_stalemate_by_count: bool,
}

/// What the search remembers about one ply of the present line.
#[derive(Clone, Copy)]
pub(super) struct StackEntry {
    pub eval: Value,
    /// How far correction history has moved it, either way.
    pub correction: Value,
    pub occupied: Bitboard,
    /// The move being searched from here; none for a null move.
    pub played: PieceTo,
    /// The same, if it is a quiet move of the main search.
    pub quiet: Option<ButterflySlot>,
    /// Its place in the order, from 1.
    pub move_number: i32,
    /// By how many plies LMR has reduced it.
    pub reduction: i32,
    pub killer: Move,
    /// Left out during a singular search.
    pub excluded: Move,
    /// Cutoffs at this ply since the grandparent began.
    pub cutoffs: u32,
    pub plies_since_null: usize,
}

/// What a thread keeps from one search to the next.
pub(super) struct ThreadMemory {
    histories: Histories,
    eval_cache: EvalCache,
    buffers: PlyBuffers,
}

impl ThreadMemory {
    pub const BYTES: usize = Histories::BYTES + EvalCache::BYTES;

    pub fn new() -> ThreadMemory {
        ThreadMemory { histories: Histories::new(), eval_cache: EvalCache::default(), buffers: PlyBuffers::default() }
    }

    pub fn clear(&mut self) {
        self.histories.clear();
        self.eval_cache.clear();
    }
}

/// Setting these up anew would take a fifth of a search in self-play.
#[derive(Default)]
struct PlyBuffers {
    pv_table: Vec<ArrayVec<Move, MAX_PLY>>,
    moves: Vec<MoveBuffer>,
}

pub(super) struct ThreadData<'a> {
    pub shared: &'a SharedData<'a>,
    pub tt: &'a TranspositionTable,
    pub histories: &'a mut Histories,
    pub eval_cache: &'a mut EvalCache,
    pub lmr_table: &'static LmrTable,
    pub tracker: Tracker<'a>,
    stack: [StackEntry; LOOK_BACK + MAX_PLY + 2],
    /// The best line from each ply.
    pub pv_table: Vec<ArrayVec<Move, MAX_PLY>>,
    pub move_buffers: Vec<MoveBuffer>,
    /// Where those two go back when the search ends.
    buffers: &'a mut PlyBuffers,
    /// The plies that they and the tracker have room for.
    room: usize,
    /// The keys of the game's and the line's earlier positions.
    pub keys: Vec<u64>,
    pub nodes: u64,
    nodes_shared: u64,
    next_poll: u64,
    pub is_stopped: bool,
    pub root_depth: i32,
    pub selective_depth: usize,
    /// No move is pruned or reduced, so a mate within the depth is found.
    pub is_exhaustive: bool,
    /// No null move before this ply.
    pub nmp_min_ply: usize,
}

impl Drop for ThreadData<'_> {
    fn drop(&mut self) {
        self.buffers.pv_table = std::mem::take(&mut self.pv_table);
        self.buffers.moves = std::mem::take(&mut self.move_buffers);
    }
}

impl<'a> ThreadData<'a> {
    pub fn new(shared: &'a SharedData<'a>, memory: &'a mut ThreadMemory, earlier_keys: &[u64]) -> Self {
        let ThreadMemory { histories, eval_cache, buffers } = memory;
        let entry = StackEntry {
            eval: NO_VALUE,
            correction: 0,
            occupied: Bitboard::EMPTY,
            played: PieceTo::NONE,
            quiet: None,
            move_number: 0,
            reduction: 0,
            killer: Move::NONE,
            excluded: Move::NONE,
            cutoffs: 0,
            plies_since_null: earlier_keys.len(),
        };
        ThreadData {
            shared,
            tt: shared.control.tt,
            histories,
            eval_cache,
            lmr_table: LmrTable::get(),
            tracker: Tracker::new(shared.evaluator),
            stack: [entry; LOOK_BACK + MAX_PLY + 2],
            pv_table: std::mem::take(&mut buffers.pv_table),
            move_buffers: std::mem::take(&mut buffers.moves),
            buffers,
            room: 0,
            keys: earlier_keys.to_vec(),
            nodes: 0,
            nodes_shared: 0,
            next_poll: 0,
            is_stopped: false,
            root_depth: 0,
            selective_depth: 0,
            is_exhaustive: false,
            nmp_min_ply: 0,
        }
    }

    #[inline(always)]
    pub fn at(&self, ply: usize) -> &StackEntry {
        self.earlier(ply, 0)
    }

    #[inline(always)]
    pub fn at_mut(&mut self, ply: usize) -> &mut StackEntry {
        &mut self.stack[ply + LOOK_BACK]
    }

    /// The entry `back` plies before `ply`.
    #[inline(always)]
    pub fn earlier(&self, ply: usize, back: usize) -> &StackEntry {
        &self.stack[ply + LOOK_BACK - back]
    }

    /// The last two moves, latest first.
    #[inline(always)]
    pub fn previous_moves(&self, ply: usize) -> [PieceTo; 2] {
        [self.earlier(ply, 1).played, self.earlier(ply, 2).played]
    }

    /// The moves that continuation history goes by: those made one, two and four plies ago.
    #[inline(always)]
    pub fn continued_moves(&self, ply: usize) -> [PieceTo; 3] {
        [self.earlier(ply, 1).played, self.earlier(ply, 2).played, self.earlier(ply, 4).played]
    }

    /// Credits the quiet move that is being searched at `ply`, if it is one.
    #[inline(always)]
    pub fn reward_quiet(&mut self, ply: usize, butterfly_bonus: i32, continuation_bonus: i32) {
        let StackEntry { quiet: Some(slot), played, .. } = *self.at(ply) else { return };
        self.histories.update_butterfly(slot, butterfly_bonus);
        if continuation_bonus != 0 {
            self.histories.update_continuations(self.continued_moves(ply), played, continuation_bonus);
        }
    }

    /// Starts a node: room for its moves, an empty PV, and a look at the limits. True if the search must unwind.
    #[inline(always)]
    pub fn enter<const PV: bool>(&mut self, ply: usize) -> bool {
        if ply >= self.room {
            self.grow(ply);
        }
        if PV {
            self.pv_table[ply].clear();
            self.selective_depth = self.selective_depth.max(ply);
        }
        if self.nodes >= self.next_poll {
            self.poll();
        }
        self.is_stopped
    }

    /// Room comes a few plies at a time, which keeps the start of a tiny search cheap.
    #[cold]
    fn grow(&mut self, ply: usize) {
        self.room = (ply + 1).next_multiple_of(8);
        if self.move_buffers.len() < self.room {
            self.move_buffers.resize_with(self.room, MoveBuffer::default);
            self.pv_table.resize_with(self.room + 1, ArrayVec::new);
        }
        self.tracker.make_room(self.room);
    }

    #[cold]
    fn poll(&mut self) {
        let shared = self.shared;
        let total = self.share_nodes();
        let nodes_left = shared.control.nodes_left(total);
        self.next_poll = self.nodes + (nodes_left / shared.thread_count as u64).clamp(1, POLL_INTERVAL);
        // The first poll comes before any move is made; a few hundred nodes later there is a sensible one to play.
        let is_interrupted = self.nodes > 0 && shared.control.is_interrupted();
        let is_used_up = self.root_depth > 1 && shared.handicap.is_some_and(|handicap| handicap.is_used_up(total));
        self.is_stopped |= nodes_left == 0 || is_interrupted || is_used_up || shared.control.is_finished();
    }

    /// Adds this thread's new nodes to the total of all threads, and returns that.
    pub fn share_nodes(&mut self) -> u64 {
        let new = self.nodes - self.nodes_shared;
        self.nodes_shared = self.nodes;
        self.shared.control.add_nodes(new)
    }

    /// Makes `mv`, then the line found below it, this ply's best line.
    pub fn update_pv(&mut self, mv: Move, ply: usize) {
        let (own, below) = self.pv_table.split_at_mut(ply + 1);
        own[ply].clear();
        own[ply].push(mv);
        own[ply].extend(below[0].iter().copied().take(MAX_PLY - 1));
    }

    /// Inside the search a second occurrence is as good as a third: what was best once is best again.
    #[inline(always)]
    pub fn is_repetition(&self, key: u64, reversible_plies: usize, ply: usize) -> bool {
        let reach = reversible_plies.min(self.at(ply).plies_since_null).min(self.keys.len());
        let mut was_seen = false;
        let mut back = 4;
        while back <= reach {
            if self.keys[self.keys.len() - back] == key {
                if back < ply || was_seen {
                    return true;
                }
                was_seen = true;
            }
            back += 2;
        }
        false
    }

    /// Upcoming repetition: whether the mover can return to a position of this line, and so has a draw in hand.
    #[inline(always)]
    pub fn can_repeat<V: Variant>(&self, position: &Position<V>, ply: usize) -> bool {
        let occupied = position.board().occupied();
        let reach = position.reversible_plies().min(self.at(ply).plies_since_null).min(ply - 1);
        let mut back = 3;
        while back <= reach {
            let changed = occupied ^ self.earlier(ply, back).occupied;
            let left = changed & position.board().side(position.turn());
            if changed.len() == 2 && left.len() == 1 {
                let mv = Move::normal(left.lowest(), (changed ^ left).lowest());
                if position.likely_key_after(mv) == self.keys[self.keys.len() - back]
                    && attacks::of(position.mover(mv), mv.from(), occupied).has(mv.to())
                {
                    return true;
                }
            }
            back += 2;
        }
        false
    }

    /// Whether a TT value may stand in for a search. Stored mates feed on each other round cycles of moves and grow
    /// without end, and one that no line of this iteration can reach hides the real way to mate. One that was found
    /// with a lower counter may now come too late.
    #[inline(always)]
    pub fn is_within_reach<V: Variant>(&self, value: Value, position: &Position<V>, ply: usize) -> bool {
        if value.abs() < MATE_BOUND {
            return true;
        }
        let from_root = MATE - value.abs();
        let is_in_time = V::DROPS || from_root - ply as Value + position.halfmove_clock().min(100) as Value <= 100;
        from_root <= 2 * self.root_depth && is_in_time
    }
}

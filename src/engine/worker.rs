//! One thread's state in a search, and what the threads share.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use arrayvec::ArrayVec;

use super::eval::{Evaluator, Tracker, is_mating_progress};
use super::forcing::is_forced;
use super::history::{History, PieceTo};
use super::level::Handicap;
use super::picker::MoveStore;
use super::selection::Reductions;
use super::syzygy::{RootVerdict, Tablebases};
use crate::chess::{Move, Position, Variant};
use crate::game::score::{MATE, MATE_BOUND, MAX_PLY, NO_VALUE, Value, WIN_BOUND, mate_in, mated_in};
use crate::game::{Game, Outcome, Search};
use crate::search::clock::Budget;
use crate::search::tt::Table;
use crate::support::cpu::Cpu;

/// Nodes between two looks at the clock and the signals.
const POLL_INTERVAL: u64 = 512;
/// Frames before the root, so that looking back needs no check.
const LOOK_BACK: usize = 4;

pub(super) struct Shared<'a, V: Variant> {
    pub search: &'a Search<'a, Position<V>>,
    pub table: &'a Table,
    pub evaluator: &'a Evaluator,
    pub tablebases: Option<&'a Tablebases>,
    pub verdict: Option<RootVerdict>,
    pub handicap: Option<Handicap>,
    pub budget: Budget,
    pub multi_pv: usize,
    pub thread_count: usize,
    pub counts: Counts,
}

impl<V: Variant> Shared<'_, V> {
    #[inline(always)]
    fn misjudgement(&self, position: &Position<V>) -> Value {
        self.handicap.as_ref().map_or(0, |handicap| handicap.misjudgement(position.key()))
    }
}

/// What the threads write, on a cache line of its own.
#[derive(Default)]
#[repr(align(64))]
pub(super) struct Counts {
    pub nodes: AtomicU64,
    pub tablebase_hits: AtomicU64,
    pub is_over: AtomicBool,
}

/// What the search remembers about one ply of the present line.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub eval: Value,
    /// The move being searched from here; none for a null move.
    pub played: PieceTo,
    pub killer: Move,
    /// Left out while testing whether it is the only good move.
    pub excluded: Move,
    /// Cut-offs at this ply since the grandparent began.
    pub cutoffs: u32,
    pub plies_since_null: usize,
}

pub(super) type Line = ArrayVec<Move, MAX_PLY>;

pub(super) struct Worker<'a, V: Variant, C> {
    pub cpu: C,
    pub shared: &'a Shared<'a, V>,
    pub table: &'a Table,
    pub history: &'a mut History,
    pub reductions: &'static Reductions,
    tracker: Tracker<'a>,
    frames: [Frame; LOOK_BACK + MAX_PLY + 2],
    pub lines: Vec<Line>,
    pub stores: Vec<MoveStore>,
    /// The keys of the game's and the line's earlier positions.
    keys: Vec<u64>,
    pub nodes: u64,
    nodes_shared: u64,
    next_poll: u64,
    pub is_stopped: bool,
    pub root_depth: i32,
    pub selective_depth: usize,
    /// No move is pruned or reduced, so a mate within the depth is found.
    pub is_exhaustive: bool,
    /// No null move before this ply.
    pub null_barred_until: usize,
}

impl<'a, V: Variant, C: Cpu> Worker<'a, V, C> {
    pub fn new(cpu: C, shared: &'a Shared<'a, V>, history: &'a mut History) -> Self {
        let keys: Vec<u64> = shared.search.record.recent_keys().collect();
        let (killer, excluded) = (Move::NONE, Move::NONE);
        let frame =
            Frame { eval: NO_VALUE, played: PieceTo::NONE, killer, excluded, cutoffs: 0, plies_since_null: keys.len() };
        Worker {
            cpu,
            shared,
            table: shared.table,
            history,
            reductions: Reductions::get(),
            tracker: Tracker::new(shared.evaluator),
            frames: [frame; LOOK_BACK + MAX_PLY + 2],
            lines: Vec::new(),
            stores: Vec::new(),
            keys,
            nodes: 0,
            nodes_shared: 0,
            next_poll: 0,
            is_stopped: false,
            root_depth: 0,
            selective_depth: 0,
            is_exhaustive: false,
            null_barred_until: 0,
        }
    }

    #[inline(always)]
    pub fn frame(&mut self, ply: usize) -> &mut Frame {
        &mut self.frames[ply + LOOK_BACK]
    }

    /// The frame `back` plies before `ply`.
    #[inline(always)]
    pub fn earlier(&self, ply: usize, back: usize) -> &Frame {
        &self.frames[ply + LOOK_BACK - back]
    }

    /// Starts a node: room for its moves, an empty line, and a look at the limits. True if the search must unwind.
    #[inline(always)]
    pub fn enter<const PV: bool>(&mut self, ply: usize) -> bool {
        if ply >= self.stores.len() {
            self.grow(ply);
        }
        if PV {
            self.lines[ply].clear();
            self.selective_depth = self.selective_depth.max(ply);
        }
        if self.nodes >= self.next_poll {
            self.poll();
        }
        self.is_stopped
    }

    /// Room comes ply by ply, which keeps the start of a tiny search cheap.
    #[cold]
    fn grow(&mut self, ply: usize) {
        self.stores.resize_with(ply + 1, MoveStore::default);
        self.lines.resize_with(ply + 2, Line::new);
        self.tracker.make_room(ply + 1);
    }

    #[cold]
    fn poll(&mut self) {
        let shared = self.shared;
        let total = self.share_nodes();
        let ceiling = shared.search.limits.nodes.unwrap_or(u64::MAX);
        let nodes_left = ceiling.saturating_sub(total);
        self.next_poll = self.nodes + (nodes_left / shared.thread_count as u64).clamp(1, POLL_INTERVAL);
        // The first poll comes before any move is made; a few hundred nodes later there is a sensible one to play.
        let is_told =
            self.nodes > 0 && (shared.search.signals.is_stopped() || shared.budget.is_spent(shared.search.signals));
        let is_tired = self.root_depth > 1 && shared.handicap.is_some_and(|handicap| total >= handicap.nodes);
        self.is_stopped |= nodes_left == 0 || is_told || is_tired || shared.counts.is_over.load(Relaxed);
    }

    /// Adds this thread's new nodes to the total of all threads, and returns that.
    pub fn share_nodes(&mut self) -> u64 {
        let new = self.nodes - std::mem::replace(&mut self.nodes_shared, self.nodes);
        self.shared.counts.nodes.fetch_add(new, Relaxed) + new
    }

    #[inline(always)]
    pub fn make(&mut self, position: &Position<V>, mv: Move, ply: usize) -> Position<V> {
        self.table.prefetch(position.likely_key_after(mv));
        self.nodes += 1;
        self.keys.push(position.key());
        self.frame(ply).played = PieceTo::new(position.mover(mv), mv.to());
        self.frame(ply + 1).plies_since_null = self.frame(ply).plies_since_null + 1;
        self.tracker.note_move(position, mv, ply);
        let mut next = *position;
        next.play(mv);
        next
    }

    #[inline(always)]
    pub fn make_null(&mut self, position: &Position<V>, ply: usize) -> Position<V> {
        self.keys.push(position.key());
        self.frame(ply).played = PieceTo::NONE;
        self.frame(ply + 1).plies_since_null = 0;
        self.tracker.note_move(position, Move::NONE, ply);
        let mut next = *position;
        next.play_null();
        self.table.prefetch(next.key());
        next
    }

    #[inline(always)]
    pub fn unmake(&mut self) {
        self.keys.pop();
    }

    /// Makes `mv`, then the line found below it, this ply's best line.
    pub fn extend_line(&mut self, mv: Move, ply: usize) {
        let (own, below) = self.lines.split_at_mut(ply + 1);
        own[ply].clear();
        own[ply].push(mv);
        own[ply].extend(below[0].iter().copied().take(MAX_PLY - 1));
    }

    /// The value of a position that a rule settles without a look at its moves.
    #[inline(always)]
    pub fn value_by_rule(&mut self, position: &Position<V>, ply: usize) -> Option<Value> {
        if let Some(outcome) = V::early_end(position) {
            return Some(outcome_value(outcome, position, ply));
        }
        let is_dead = position.board().occupied().len() <= 4
            && !position.can_win(position.turn())
            && !position.can_win(!position.turn());
        if is_dead || position.has_made_no_progress() {
            return Some(value_when_drawn_by_rule(position, ply));
        }
        if self.is_repetition(position, ply) {
            return Some(0);
        }
        (ply >= MAX_PLY - 1).then(|| self.evaluate(position, ply))
    }

    /// Inside the search a second occurrence is as good as a third: what was best once is best again.
    #[inline(always)]
    fn is_repetition(&self, position: &Position<V>, ply: usize) -> bool {
        let reach = position.reversible_plies().min(self.earlier(ply, 0).plies_since_null).min(self.keys.len());
        let mut was_seen = false;
        let mut back = 4;
        while back <= reach {
            if self.keys[self.keys.len() - back] == position.key() {
                if back < ply || was_seen {
                    return true;
                }
                was_seen = true;
            }
            back += 2;
        }
        false
    }

    /// Whether a stored value may stand in for a search. Stored mates feed on each other round cycles of moves and grow
    /// without end, and one that no line of this iteration can reach hides the real way to mate.
    #[inline(always)]
    pub fn is_within_reach(&self, value: Value) -> bool {
        value.abs() < MATE_BOUND || MATE - value.abs() <= 2 * self.root_depth
    }

    /// The evaluator's own value.
    #[inline(always)]
    pub fn evaluate(&mut self, position: &Position<V>, ply: usize) -> Value {
        self.tracker.evaluate(self.cpu, position, ply) + self.shared.misjudgement(position)
    }

    /// The evaluation, adjusted by what the search has learned of its errors and by the nearness of the fifty-move
    /// rule. `NO_VALUE` where the mover is forced.
    #[inline(always)]
    pub fn static_value(&mut self, position: &Position<V>, ply: usize) -> Value {
        if is_forced(position) {
            return NO_VALUE;
        }
        let correction = self.history.correction(position, self.previous_moves(ply));
        let raw = self.tracker.evaluate(self.cpu, position, ply) + self.shared.misjudgement(position);
        // The steps towards a mate are small, and would drown in the adjustments to so large a value.
        if matches!(self.shared.evaluator, Evaluator::Material)
            || V::IS_STANDARD && is_mating_progress(position.board(), raw)
        {
            return raw;
        }
        let faded = if V::DROPS { raw } else { raw * (256 - position.halfmove_clock().min(100) as Value) / 256 };
        (faded + correction()).clamp(1 - WIN_BOUND, WIN_BOUND - 1)
    }

    /// The last two moves, latest first.
    #[inline(always)]
    pub fn previous_moves(&self, ply: usize) -> [PieceTo; 2] {
        [self.earlier(ply, 1).played, self.earlier(ply, 2).played]
    }
}

#[inline(always)]
pub(super) fn outcome_value<V: Variant>(outcome: Outcome, position: &Position<V>, ply: usize) -> Value {
    outcome.winner.map_or(0, |winner| if winner == position.turn() { mate_in(ply) } else { mated_in(ply) })
}

/// A mate on the hundredth ply is still a mate.
#[cold]
fn value_when_drawn_by_rule<V: Variant>(position: &Position<V>, ply: usize) -> Value {
    if position.count_moves() == 0 { outcome_value(position.result(), position, ply) } else { 0 }
}

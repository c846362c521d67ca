//! The search below the root. It has the methods of chess, since the kin of chess have many moves, few of them good.
//!
//! The root, the threads and the engine's settings are those of the [board games' search](crate::boards::search).

mod history;
mod movepick;
mod pruning;
mod pvs;
mod qsearch;

use self::history::{Histories, NO_MOVE};
use super::moves::Move;
use super::position::Fairy;
use crate::boards::search::{BoardWorker, MAX_EVALUATION, MovePlan, Strategy, plain_eval};
use crate::engine::lmr::LmrTable;
use crate::game::Game;
use crate::game::score::{MAX_PLY, NO_VALUE, Value};
use crate::search::eval_cache::EvalCache;
use crate::search::window::Window;
use crate::support::zobrist::mix;

/// Stack entries before the root, so that looking back needs no check.
const LOOK_BACK: usize = 4;

/// What the search remembers about one ply of the present line.
#[derive(Clone, Copy)]
struct StackEntry {
    /// `NO_VALUE` where the mover is forced.
    eval: Value,
    /// The slot of the move being searched from here.
    played: u16,
    /// The same move, if it is a quiet one of the main search.
    quiet: Option<Move>,
    /// By how many plies LMR has reduced it.
    reduction: i32,
    killer: Option<Move>,
    /// Cutoffs at this ply since the grandparent began.
    cutoffs: u32,
}

/// What a thread keeps from one search to the next.
struct Memory {
    histories: Histories,
    eval_cache: EvalCache,
    stack: [StackEntry; LOOK_BACK + MAX_PLY + 2],
}

impl Memory {
    fn new() -> Memory {
        let entry = StackEntry { eval: NO_VALUE, played: NO_MOVE, quiet: None, reduction: 0, killer: None, cutoffs: 0 };
        Memory { histories: Histories::new(), eval_cache: EvalCache::default(), stack: [entry; _] }
    }
}

struct FairyWorker<'w, 'a> {
    base: &'w mut BoardWorker<'a>,
    memory: &'w mut Memory,
    lmr_table: &'static LmrTable,
    root_depth: i32,
    /// The margins are in hundredths of this.
    swing: Value,
}

pub(super) fn search_root_move(base: &mut BoardWorker<'_>, root: &Fairy, mv: Move, plan: MovePlan) -> Value {
    let known = base.own_memory.take().and_then(|memory| memory.downcast::<Memory>().ok());
    let mut memory = known.unwrap_or_else(|| Box::new(Memory::new()));
    let bounds = plan.bounds;
    let swing = base.shared.swing.clamp(70, 160);
    let mut worker =
        FairyWorker { base, memory: &mut memory, lmr_table: LmrTable::get(), root_depth: bounds.depth, swing };
    worker.at_mut(0).eval = worker.static_eval(root, root.key(), 0);
    worker.at_mut(2).cutoffs = 0;
    let window = Window { alpha: bounds.alpha, beta: bounds.beta, depth: bounds.depth, ply: 0, cut_node: false };
    let value = match worker.make_move(root, mv, 0) {
        Some(next) => worker.search_child(&next, window, (!plan.is_first).then_some(plan.reduction), bounds.alpha),
        None => 0,
    };
    *base.own_memory = Some(memory);
    value
}

impl FairyWorker<'_, '_> {
    #[inline(always)]
    fn at(&self, ply: usize) -> &StackEntry {
        self.earlier(ply, 0)
    }

    #[inline(always)]
    fn at_mut(&mut self, ply: usize) -> &mut StackEntry {
        &mut self.memory.stack[ply + LOOK_BACK]
    }

    #[inline(always)]
    fn earlier(&self, ply: usize, back: usize) -> &StackEntry {
        &self.memory.stack[ply + LOOK_BACK - back]
    }

    /// The moves made one, two and four plies ago.
    #[inline(always)]
    fn previous(&self, ply: usize) -> [u16; 3] {
        [self.earlier(ply, 1).played, self.earlier(ply, 2).played, self.earlier(ply, 4).played]
    }

    /// A margin in centipawns of chess, as this variant's evaluation needs it.
    #[inline(always)]
    fn margin(&self, centipawns: Value) -> Value {
        centipawns * self.swing / 100
    }

    /// `None` once the search is stopped.
    #[inline(always)]
    fn make_move(&mut self, position: &Fairy, mv: Move, ply: usize) -> Option<Fairy> {
        let entry = self.at_mut(ply);
        (entry.played, entry.quiet, entry.reduction) = (history::slot(position.turn, mv), None, 0);
        self.base.may_move().then(|| position.after(mv))
    }

    /// With correction history. `NO_VALUE` where the mover is forced.
    #[inline(always)]
    fn static_eval(&mut self, position: &Fairy, key: u64, ply: usize) -> Value {
        if position.is_forced() {
            return NO_VALUE;
        }
        // The value fades as a counter runs.
        let key = key ^ mix(position.counter().map_or(0, |counter| u64::from(counter.plies / 4)));
        let raw = self.memory.eval_cache.get(key).unwrap_or_else(|| plain_eval(self.base, position));
        self.memory.eval_cache.put(key, raw);
        if self.base.shared.counts_material() {
            return raw;
        }
        (raw + self.memory.histories.correction(position, self.previous(ply))).clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }

    /// Credits the quiet move that is being searched at `ply`, if it is one.
    #[inline(always)]
    fn reward_quiet(&mut self, ply: usize, butterfly_bonus: i32, continuation_bonus: i32) {
        let StackEntry { quiet: Some(mv), played, .. } = *self.at(ply) else { return };
        let previous = self.previous(ply);
        self.memory.histories.update_quiet(mv, played, previous, [butterfly_bonus, continuation_bonus]);
    }
}

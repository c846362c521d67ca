//! The part of a search that is compiled for each variant and processor: making moves, the rules, the evaluation.

use super::eval::{Evaluator, is_book_ending, is_mating_progress};
use super::forcing::is_forced;
use super::history::{MoveContext, PieceTo};
use super::pvs::NodeInfo;
use super::see;
use super::thread::ThreadData;
use crate::chess::variants::{Giveaway, Suicide};
use crate::chess::{Move, Position, Variant};
use crate::game::score::{INFINITE, MAX_PLY, NO_VALUE, Value, WIN_BOUND, mate_in, mated_in};
use crate::game::{Game, Outcome};
use crate::search::window::Window;
use crate::support::cpu::{Cpu, with_best_cpu};

/// What the root needs of a [`SearchWorker`]. Moves are those of the root position.
pub(super) trait RootWorker<'a> {
    fn thread(&mut self) -> &mut ThreadData<'a>;

    /// The root's uncorrected evaluation.
    fn evaluate_root(&mut self) -> Value;

    fn exchange(&self, mv: Move) -> Exchange;

    fn history(&self, mv: Move) -> i32;

    /// Fills in the root's stack entry, before each pass over its moves.
    fn prepare_root(&mut self);

    /// Searches the move with this `number`, from 1, when the best value so far is `best`.
    fn search_root_move(&mut self, mv: Move, number: i32, window: Window, best: Value) -> Value;
}

/// What a move wins, without a search.
#[derive(Clone, Copy)]
pub(super) struct Exchange {
    pub is_noisy: bool,
    /// Whether it loses nothing by SEE.
    pub passes_see: bool,
    pub gain: Value,
}

pub(super) struct SearchWorker<'a, V: Variant, C> {
    pub cpu: C,
    pub thread: ThreadData<'a>,
    root: Position<V>,
    root_context: MoveContext,
}

/// The one way into the search's generic code, so that no caller compiles it again.
#[inline(never)]
pub(super) fn start<'a, V: Variant>(root: &Position<V>, thread: ThreadData<'a>) -> Box<dyn RootWorker<'a> + 'a> {
    if V::FORCED_CAPTURE {
        // Antichess and suicide differ from giveaway only in the castling rights, which the position carries, and in
        // the result of a stalemate.
        with_best_cpu!(cpu => SearchWorker::boxed(cpu, root.with_variant(Giveaway::default()), thread))
    } else {
        with_best_cpu!(cpu => SearchWorker::boxed(cpu, *root, thread))
    }
}

impl<'a, V: Variant, C: Cpu> RootWorker<'a> for SearchWorker<'a, V, C> {
    fn thread(&mut self) -> &mut ThreadData<'a> {
        &mut self.thread
    }

    fn evaluate_root(&mut self) -> Value {
        let root = self.root;
        self.evaluate_cold(&root, 0)
    }

    fn exchange(&self, mv: Move) -> Exchange {
        let root = &self.root;
        Exchange { is_noisy: root.is_noisy(mv), passes_see: see::at_least(root, mv, 0), gain: see::gain(root, mv) }
    }

    fn history(&self, mv: Move) -> i32 {
        self.thread.histories.score(&self.root, mv, self.root_context)
    }

    fn prepare_root(&mut self) {
        let root = self.root;
        self.thread.at_mut(0).eval = self.static_eval(&root, 0);
        self.thread.at_mut(2).cutoffs = 0;
    }

    fn search_root_move(&mut self, mv: Move, number: i32, window: Window, best: Value) -> Value {
        let root = self.root;
        let node = NodeInfo {
            position: &root,
            window,
            tt_entry: None,
            tt_move: Move::NONE,
            excluded: Move::NONE,
            tt_pv: true,
            eval: self.thread.at(0).eval,
            improving: true,
            range: (-INFINITE, INFINITE),
        };
        let info = self.move_info(&root, mv, self.root_context, number);
        self.search_move::<true>(&node, info, 0, best)
    }
}

impl<'a, V: Variant, C: Cpu> SearchWorker<'a, V, C> {
    fn boxed(cpu: C, root: Position<V>, thread: ThreadData<'a>) -> Box<dyn RootWorker<'a> + 'a> {
        let root_context = MoveContext::new(&root, &thread, 0);
        Box::new(SearchWorker { cpu, thread, root, root_context })
    }

    #[inline(always)]
    pub fn make_move(&mut self, position: &Position<V>, mv: Move, ply: usize) -> Position<V> {
        let thread = &mut self.thread;
        let likely_key = position.likely_key_after(mv);
        thread.tt.prefetch(likely_key);
        thread.eval_cache.prefetch(likely_key);
        // A node whose null-move or singular search was stopped still makes one move.
        thread.nodes += u64::from(!thread.is_stopped);
        thread.keys.push(position.key());
        thread.at_mut(ply).occupied = position.board().occupied();
        thread.at_mut(ply).played = PieceTo::new(position.mover(mv), mv.to());
        thread.at_mut(ply).quiet = None;
        thread.at_mut(ply + 1).plies_since_null = thread.at(ply).plies_since_null + 1;
        thread.tracker.note_move(position, mv, ply);
        let mut next = *position;
        next.play(mv);
        next
    }

    #[inline(always)]
    pub fn make_null_move(&mut self, position: &Position<V>, ply: usize) -> Position<V> {
        let thread = &mut self.thread;
        thread.keys.push(position.key());
        thread.at_mut(ply).played = PieceTo::NONE;
        thread.at_mut(ply).quiet = None;
        thread.at_mut(ply + 1).plies_since_null = 0;
        thread.tracker.note_move(position, Move::NONE, ply);
        let mut next = *position;
        next.play_null();
        thread.tt.prefetch(next.key());
        next
    }

    #[inline(always)]
    pub fn unmake_move(&mut self) {
        self.thread.keys.pop();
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
            return Some(self.value_when_drawn_by_rule(position, ply));
        }
        if self.thread.is_repetition(position.key(), position.reversible_plies(), ply) {
            return Some(0);
        }
        if ply >= MAX_PLY - 1 {
            return Some(self.evaluate_cold(position, ply));
        }
        None
    }

    /// A mate on the hundredth ply is still a mate.
    #[cold]
    fn value_when_drawn_by_rule(&self, position: &Position<V>, ply: usize) -> Value {
        if position.count_moves() == 0 { self.value_without_moves(position, ply) } else { 0 }
    }

    /// Checkmate or stalemate.
    #[inline(always)]
    pub fn value_without_moves(&self, position: &Position<V>, ply: usize) -> Value {
        let outcome = if V::FORCED_CAPTURE && self.thread.shared.is_stalemate_by_count {
            Suicide::without_moves(&position.with_variant(Suicide::default()))
        } else {
            V::without_moves(position)
        };
        outcome_value(outcome, position, ply)
    }

    /// The evaluator's own value, with a weak level's noise.
    #[inline(always)]
    fn evaluate(&mut self, position: &Position<V>, ply: usize) -> Value {
        let value = match self.thread.eval_cache.get(position.key()) {
            Some(known) => known,
            None => self.thread.tracker.evaluate(self.cpu, position, ply),
        };
        self.thread.eval_cache.put(position.key(), value);
        match &self.thread.shared.handicap {
            Some(handicap) => value + handicap.noise(position.key()),
            None => value,
        }
    }

    #[cold]
    #[inline(never)]
    fn evaluate_cold(&mut self, position: &Position<V>, ply: usize) -> Value {
        self.evaluate(position, ply)
    }

    /// The evaluation, adjusted by correction history and by the nearness of the fifty-move rule. `NO_VALUE` where
    /// the mover is forced.
    #[inline(always)]
    pub fn static_eval(&mut self, position: &Position<V>, ply: usize) -> Value {
        if is_forced(position) {
            return NO_VALUE;
        }
        let slots = self.thread.histories.correction.prefetch(position, self.thread.previous_moves(ply));
        let raw = self.evaluate(position, ply);
        // The steps towards a mate are small, and would drown in the adjustments to so large a value.
        if matches!(self.thread.shared.evaluator, Evaluator::Material)
            || (V::IS_STANDARD && is_mating_progress(position.board(), raw))
        {
            return raw;
        }
        let faded = if V::DROPS { raw } else { raw * (256 - position.halfmove_clock().min(100) as Value) / 256 };
        // What is learnt from the won positions of an ending would spill over to its book draws.
        let is_by_the_book = V::IS_STANDARD && is_book_ending(position.board());
        let correction = if is_by_the_book { 0 } else { self.thread.histories.correction.value(slots) };
        self.thread.at_mut(ply).correction = correction.abs();
        (faded + correction).clamp(1 - WIN_BOUND, WIN_BOUND - 1)
    }

    /// Whether a weak level fails to see `mv`.
    #[inline(always)]
    pub fn overlooks(&self, position: &Position<V>, mv: Move, ply: usize) -> bool {
        let Some(handicap) = &self.thread.shared.handicap else { return false };
        // Long and backward moves are the hardest to see, and those further down a line.
        let us = position.turn();
        let is_backward = mv.to().seen_by(us).rank() < mv.from().seen_by(us).rank();
        let difficulty = 4 + u64::from(mv.from().distance(mv.to())) + 2 * u64::from(is_backward) + ply.min(6) as u64;
        handicap.overlooks(u64::from(mv.code()) ^ u64::from(position.move_number()) << 16, difficulty)
    }
}

#[inline(always)]
fn outcome_value<V: Variant>(outcome: Outcome, position: &Position<V>, ply: usize) -> Value {
    match outcome.winner {
        Some(winner) if winner == position.turn() => mate_in(ply),
        Some(_) => mated_in(ply),
        None => 0,
    }
}

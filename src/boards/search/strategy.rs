//! What the search needs to know of a game beyond its rules.

use super::pvs::{self, MovePlan};
use super::worker::BoardWorker;
use crate::boards::learned::{Features, ListedInputs, View};
use crate::game::score::{Value, mate_in};
use crate::game::{Game, Outcome, Side};
use crate::solve::ending_cache::EndingCache;
use crate::solve::tables::Tables;
use crate::solve::{self, Request};

/// A move whose [`Strategy::order_score`] is at least this is tried early, and is never reduced or pruned.
pub const NOISY: i32 = 1_000;
/// A won game that is played for its margin is worth this, plus [`MARGIN_UNIT`] for each point of the lead.
pub const COUNT_WIN: Value = 20_000;
pub const MARGIN_UNIT: Value = 10;
/// Evaluations are cut off here, so that none passes for a finished game.
pub const MAX_EVALUATION: Value = 15_000;
/// A point of the margin, where the search weighs finished games and evaluations on one scale.
pub const POINT: Value = 100;
/// On that scale evaluations are cut off here, below the largest wins.
pub(super) const MAX_MARGIN_EVALUATION: Value = 60 * POINT;

/// A move that the search can keep statistics on.
pub trait HistoryMove {
    /// A number that moves of one idea share, in whatever position. Unlike moves may collide.
    fn slot(self) -> u16;
}

/// A game's evaluation and its hints for the search. Values are for the side to move; a piece is about 100.
///
/// Mark the methods `#[inline(always)]`, or they are compiled without the processor's bit instructions.
pub trait Strategy: Game<Move: HistoryMove> {
    /// Whether a larger lead at the end is better than a quicker win.
    const PLAYS_FOR_MARGIN: bool = false;
    /// The colour of the side that moves first.
    const FIRST_COLOUR: Side = Side::White;
    /// Whether [`Strategy::finish`] is there. A finished game then counts [`POINT`] for each point of its margin.
    const HAS_FINISH: bool = false;
    /// How far one ply is likely to move [`Strategy::evaluate`]. Learned weights bring their own.
    const SWING: Value = 100;

    /// The hand-written evaluation. It serves the solver, and the boards that have no learned one.
    fn evaluate(&self) -> Value;

    /// What a learned evaluation is made from, if the game has one at this size.
    #[inline(always)]
    fn features(&self) -> Option<&'static Features> {
        None
    }

    /// The position as [`Strategy::features`] describes it; `None` on a board that they do not fit.
    #[inline(always)]
    fn view(&self) -> Option<View> {
        None
    }

    /// The same, in a game with [`Features::listed`]: it also appends the active inputs.
    #[inline(always)]
    fn view_and_list(&self, _listed: &mut ListedInputs) -> Option<View> {
        self.view()
    }

    /// Searches one of the root's moves. Only a game with a search of its own overrides it.
    #[doc(hidden)]
    #[inline(always)]
    fn search_root_move(&self, worker: &mut BoardWorker<'_>, mv: Self::Move, plan: MovePlan) -> Value {
        pvs::search_move(worker, self, mv, plan)
    }

    /// The lead in pieces alone.
    fn material(&self) -> Value;

    /// Contempt: what it is worth to zeka that the game goes on from here, since its opponent may yet go wrong.
    /// It counts only in a timed search for one line, and is left out of the reported score.
    #[inline(always)]
    fn contempt(&self) -> Value {
        0
    }

    /// The static score for move ordering: how good a legal move looks before it is searched.
    /// A difference of 100 outweighs all history.
    fn order_score(&self, mv: Self::Move) -> i32;

    /// Whether there is no legal move. Override it where that is quicker to tell than their number.
    #[inline(always)]
    fn is_over(&self) -> bool {
        self.count_moves() == 0
    }

    /// Whether a capture or the like is due, so that the evaluation cannot be trusted until it is made.
    #[inline(always)]
    fn is_forced(&self) -> bool {
        false
    }

    /// Whether the other side would have to capture, were it to move. The quiescence search tries every answer.
    #[inline(always)]
    fn is_threatened(&self) -> bool {
        false
    }

    /// Appends the optional captures that the quiescence search tries. The game is not over.
    #[inline(always)]
    fn noisy_moves(&self, _out: &mut Self::Moves) {}

    /// The most choices that the game can still take. A search of this depth prunes nothing, and is exact.
    #[inline(always)]
    fn plies_left(&self) -> i32 {
        i32::MAX
    }

    /// With few plies left: a bound on the final margin that says whether it reaches `target`. Moves add to `nodes`.
    fn finish(&self, _target: i32, _cache: &mut EndingCache, _nodes: &mut u64) -> i32 {
        unreachable!("only a game with HAS_FINISH is asked")
    }

    /// Maps the endgame tables that the search looks positions up in; `None` if the game has none for that.
    fn open_tables(_request: &Request) -> Option<Result<Tables, solve::Error>> {
        None
    }

    /// The value by those tables.
    #[inline(always)]
    fn look_up(&self, _tables: &Tables) -> Option<Value> {
        None
    }

    /// Whatever bears on the value but is not in the key, such as a counter near its limit.
    #[inline(always)]
    fn extra_key(&self) -> u64 {
        0
    }
}

/// What a game that ended `ply` plies from the root is worth to `side`.
#[inline]
pub(super) fn outcome_value<G: Strategy>(outcome: Outcome, side: Side, ply: usize) -> Value {
    let Some(winner) = outcome.winner else { return 0 };
    let value = match (G::HAS_FINISH, G::PLAYS_FOR_MARGIN) {
        (true, _) => POINT * Value::from(outcome.margin),
        (false, true) => margin_score(outcome.margin.into()),
        (false, false) => mate_in(ply),
    };
    if winner == side { value } else { -value }
}

/// The score that is reported for a final margin.
#[inline]
pub(super) fn margin_score(margin: Value) -> Value {
    margin.signum() * COUNT_WIN + MARGIN_UNIT * margin
}

/// The final margin that a reported score stands for, if it is that of a game that is won or lost.
pub fn margin_in(score: Value) -> Option<Value> {
    (score.abs() >= COUNT_WIN).then(|| (score - score.signum() * COUNT_WIN) / MARGIN_UNIT)
}

/// Whether `value` comes from a finished game rather than from an evaluation.
#[inline(always)]
pub fn is_final(value: Value) -> bool {
    value.abs() > MAX_EVALUATION
}

//! One alpha-beta search for all the board games.
//!
//! Only what takes a position, from `pvs` down, and the thin [`AlphaBeta`] are compiled for each game. The rest knows
//! a move by its index in the list of legal moves. Iterative deepening, Lazy SMP, the TT and the levels are those of
//! [`crate::search`].

mod generation;
mod judging;
mod movepick;
mod pvs;
mod qsearch;
mod repetition;
mod root;
mod state;
mod strategy;
mod transposition;
mod worker;

use std::marker::PhantomData;
use std::sync::Arc;

pub(crate) use judging::plain_eval;
pub use judging::{evaluate_cold, view_cold};
pub(crate) use pvs::{MovePlan, value_by_rule, value_of};
pub use state::evaluator_for;
pub use strategy::{COUNT_WIN, HistoryMove, MARGIN_UNIT, NOISY, POINT, Strategy, margin_in};
pub(crate) use strategy::{MAX_EVALUATION, is_final};
pub(crate) use transposition::tt_key;
pub(crate) use worker::BoardWorker;

use crate::boards::learned::{Evaluator, Features, ListedInputs};
use crate::game::report::{Best, Report};
use crate::game::settings::{Notice, Settings};
use crate::game::{Game, Search, Searcher, after_cold};
use movepick::MoveIndex;
use root::BoardRoot;
use state::{BoardEngineState, BoardResources};

/// The engine of any game that has a [`Strategy`].
pub struct AlphaBeta<G> {
    state: BoardEngineState,
    features: Option<&'static Features>,
    game: PhantomData<G>,
}

impl<G: Strategy> Default for AlphaBeta<G> {
    fn default() -> Self {
        AlphaBeta::for_game(&G::start())
    }
}

impl<G> AlphaBeta<G> {
    /// Judges by weights that are in training, until it is next configured. They must be the game's.
    pub fn use_evaluator(&mut self, evaluator: Arc<Evaluator>) {
        self.state.use_evaluator(Some(evaluator));
    }
}

/// The moves that a line of indices stands for.
fn moves_of<G: Game>(mut position: G, line: &[MoveIndex]) -> Vec<G::Move> {
    let mut moves = Vec::with_capacity(line.len());
    for &index in line {
        let mv = position.legal_moves()[index as usize];
        moves.push(mv);
        position = after_cold(&position, mv);
    }
    moves
}

impl<G: Strategy> Searcher<G> for AlphaBeta<G> {
    fn for_game(start: &G) -> Self {
        AlphaBeta { state: BoardEngineState::default(), features: start.features(), game: PhantomData }
    }

    fn configure(&mut self, settings: &Settings) -> Vec<Notice> {
        self.state.configure(&BoardResources { features: self.features, open_tables: G::open_tables }, settings)
    }

    fn forget(&mut self) {
        self.state.forget();
    }

    #[inline(never)]
    fn think(&mut self, search: &Search<'_, G>, report: &mut dyn FnMut(&Report<G::Move>)) -> Best<G::Move> {
        let position = *search.record.position();
        let listed = position.legal_moves();
        // The list itself need not be `Sync`.
        let legal: &[G::Move] = &listed;
        let mut candidates = Vec::with_capacity(legal.len());
        for (index, mv) in legal.iter().enumerate() {
            if search.root_moves.contains(mv) {
                candidates.push((index as MoveIndex, position.order_score(*mv)));
            }
        }
        let root = BoardRoot {
            candidates,
            earlier_keys: search.record.recent_keys().collect(),
            key: position.key(),
            plies_left: position.plies_left(),
            turn: position.turn(),
            static_eval: judging::evaluate_as(&position, self.state.judge()),
            has_view: judging::view_cold(&position, &mut ListedInputs::new()).is_some(),
            has_finish: G::HAS_FINISH,
            swing: G::SWING,
            contempt: position.contempt(),
            search_move: &|worker, index, plan| position.search_root_move(worker, legal[index as usize], plan),
        };
        let mut decode = |found: &Report<MoveIndex>| report(&found.with_line(moves_of(position, &found.line)));
        let best = self.state.think(&root, search.limits, search.signals, &mut decode);
        Best { line: moves_of(position, &best.line), score: best.score, nodes: best.nodes }
    }

    fn describe_evaluation(&mut self, position: &G) -> String {
        let evaluation = judging::evaluate_as(position, self.state.judge());
        state::describe(position.turn(), G::FIRST_COLOUR, position.material(), evaluation)
    }
}

//! One alpha-beta search for all the board games.
//!
//! Only `pvs` and the thin [`AlphaBeta`] are compiled for each game. The rest knows a move by its index in the list
//! of legal moves. Iterative deepening, Lazy SMP, the TT and the levels are those of [`crate::search`].

mod movepick;
mod pvs;
mod repetition;
mod root;
mod state;
mod strategy;
mod worker;

use std::marker::PhantomData;

pub use pvs::evaluate_cold;
pub use strategy::{COUNT_WIN, HistoryMove, MARGIN_UNIT, NOISY, Strategy};

use crate::game::report::{Best, Report};
use crate::game::settings::{Notice, Settings};
use crate::game::{Game, Search, Searcher, after_cold};
use movepick::MoveIndex;
use root::BoardRoot;
use state::BoardEngineState;

/// The engine of any game that has a [`Strategy`].
pub struct AlphaBeta<G> {
    state: BoardEngineState,
    game: PhantomData<G>,
}

impl<G> Default for AlphaBeta<G> {
    fn default() -> Self {
        AlphaBeta { state: BoardEngineState::default(), game: PhantomData }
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
    fn configure(&mut self, settings: &Settings) -> Vec<Notice> {
        self.state.configure(settings)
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
            static_eval: evaluate_cold(&position),
            contempt: position.contempt(),
            search_move: &|worker, index, plan| pvs::search_move(worker, &position, legal[index as usize], plan),
        };
        let mut decode = |found: &Report<MoveIndex>| report(&found.with_line(moves_of(position, &found.line)));
        let best = self.state.think(&root, search.limits, search.signals, &mut decode);
        Best { line: moves_of(position, &best.line), score: best.score, nodes: best.nodes }
    }

    fn describe_evaluation(&mut self, position: &G) -> String {
        let evaluation = pvs::evaluate_as(position, self.state.evaluation());
        state::describe(position.turn(), G::FIRST_COLOUR, position.material(), evaluation)
    }
}

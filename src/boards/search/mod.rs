//! One alpha-beta search for all the board games.
//!
//! Only `node` and the thin [`AlphaBeta`] are compiled for each game. The rest knows a move by its
//! index in the list of legal moves.

mod deepen;
mod engine;
mod level;
mod node;
mod ordering;
mod path;
mod strategy;
mod worker;

use std::marker::PhantomData;

pub use strategy::{COUNT_WIN, MARGIN_UNIT, SHARP, Slotted, Strategy};

use crate::game::report::{Best, Report};
use crate::game::settings::{Notice, Settings};
use crate::game::{Game, Search, Searcher};
use deepen::Root;
use engine::Engine;
use ordering::MoveIndex;

/// The engine of any game that has a [`Strategy`].
pub struct AlphaBeta<G> {
    engine: Engine,
    game: PhantomData<G>,
}

impl<G> Default for AlphaBeta<G> {
    fn default() -> Self {
        AlphaBeta { engine: Engine::default(), game: PhantomData }
    }
}

/// The moves that a line of indices stands for.
fn moves_of<G: Game>(mut position: G, line: &[MoveIndex]) -> Vec<G::Move> {
    let mut moves = Vec::with_capacity(line.len());
    for &index in line {
        let mv = position.legal_moves()[index as usize];
        moves.push(mv);
        position = position.after(mv);
    }
    moves
}

impl<G: Strategy> Searcher<G> for AlphaBeta<G> {
    fn configure(&mut self, settings: &Settings) -> Vec<Notice> {
        self.engine.configure(settings)
    }

    fn forget(&mut self) {
        self.engine.forget();
    }

    fn think(&mut self, search: &Search<'_, G>, report: &mut dyn FnMut(&Report<G::Move>)) -> Best<G::Move> {
        let position = *search.record.position();
        let listed = position.legal_moves();
        // The list itself need not be `Sync`.
        let legal: &[G::Move] = &listed;
        let mut candidates = Vec::with_capacity(legal.len());
        for (index, mv) in legal.iter().enumerate() {
            if search.root_moves.contains(mv) {
                candidates.push((index as MoveIndex, position.promise(*mv)));
            }
        }
        let root = Root {
            candidates,
            earlier_keys: search.record.recent_keys().collect(),
            key: position.key(),
            plies_left: position.plies_left(),
            turn: position.turn(),
            static_value: position.evaluate(),
            ambition: position.ambition(),
            try_move: &|worker, index, trial| node::try_move(worker, &position, legal[index as usize], trial),
        };
        let mut spell = |found: &Report<MoveIndex>| report(&found.with_line(moves_of(position, &found.line)));
        let best = self.engine.think(&root, search.limits, search.signals, &mut spell);
        Best { line: moves_of(position, &best.line), score: best.score, nodes: best.nodes }
    }

    fn describe_evaluation(&mut self, position: &G) -> String {
        self.engine.describe(position.turn(), position.material(), position.evaluate())
    }
}

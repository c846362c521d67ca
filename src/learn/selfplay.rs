//! The self-play loop, for every game and every kind of learning. It knows a move by its index among the legal ones.

use super::targets::{Blend, Forecast, result_for};
use crate::game::chance::Scale;
use crate::game::limits::{Limits, Signals};
use crate::game::score::Value;
use crate::game::settings::{Notice, Settings};
use crate::game::{FenError, Game, Outcome, Record, Search, Searcher, Side, after_cold};
use crate::testing::matches::adjudication::{Adjudication, MoveScore};

/// A game in progress, with the engines that play it.
///
/// Unlike the catalogue's driver, it spells no move and asks no table: either would outweigh so short a search.
pub(super) trait Arena {
    fn load(&mut self, fen: &str) -> Result<(), FenError>;
    fn turn(&self) -> Side;
    fn outcome(&self) -> Option<Outcome>;
    fn move_count(&self) -> usize;
    fn play(&mut self, index: usize);
    /// See [`Searcher::forget`].
    fn forget(&mut self);
    /// Asks one of the engines for its move.
    fn search(&mut self, engine: usize, limits: &Limits) -> Choice;
}

/// Makes an arena with this many engines. It fails if a file that the settings name is refused.
pub(super) type NewArena = fn(&Settings, usize) -> anyhow::Result<Box<dyn Arena>>;

/// The move to make in a position.
#[derive(Clone, Copy, Debug)]
pub(super) struct Choice {
    pub index: usize,
    /// The position's value for the mover, if it was searched.
    pub score: Option<Value>,
    /// False if the search preferred another move.
    pub is_best: bool,
}

pub(super) struct PlayedGame {
    pub fen: String,
    pub choices: Vec<Choice>,
    /// For each choice, who made it and the score.
    pub scores: Vec<MoveScore>,
    pub winner: Option<Side>,
    pub is_adjudicated: bool,
}

/// Plays from `fen`, where the game must not be over, to the end. `choose` can abandon the game with `None`.
pub(super) fn play(
    arena: &mut dyn Arena,
    fen: String,
    adjudication: &Adjudication,
    choose: &mut dyn FnMut(&mut dyn Arena) -> Option<Choice>,
) -> Option<PlayedGame> {
    arena.load(&fen).ok()?;
    let mut choices = Vec::new();
    let mut scores = Vec::new();
    loop {
        let choice = choose(arena)?;
        choices.push(choice);
        scores.push(MoveScore { side: arena.turn(), value: choice.score });
        arena.play(choice.index);
        if let Some(outcome) = arena.outcome() {
            return Some(PlayedGame { fen, choices, scores, winner: outcome.winner, is_adjudicated: false });
        }
        if let Some(decision) = adjudication.by_scores(&scores) {
            return Some(PlayedGame { fen, choices, scores, winner: decision.winner(), is_adjudicated: true });
        }
    }
}

impl PlayedGame {
    /// Each position with the move made in it. `start` is that of the arena that played the game.
    pub fn replay<G: Game>(&self, start: G) -> impl Iterator<Item = (G, G::Move)> {
        let mut next = start.with_fen(&self.fen, &mut Vec::new()).expect("the arena has read this FEN");
        self.choices.iter().map(move |choice| {
            let position = next;
            let mv = position.legal_moves()[choice.index];
            next = after_cold(&position, mv);
            (position, mv)
        })
    }

    /// Gives each of `positions`, which has an entry for each move, its target. One that was not searched is dropped.
    /// A score times `factor` is in centipawns.
    pub fn with_targets<P>(&self, positions: Vec<Option<P>>, blend: Blend, factor: f32) -> Vec<(P, f32)> {
        let mut searched = Vec::new();
        let mut forecasts = Vec::new();
        for (index, position) in positions.into_iter().enumerate() {
            let MoveScore { side, value: Some(value) } = self.scores[index] else { continue };
            let share = Scale::NETWORK.chance_f32(value as f32 * factor);
            forecasts.push(Forecast { mover: side, share, is_followed: self.choices[index].is_best });
            searched.push(position);
        }
        if let Some(last) = forecasts.last_mut() {
            // Such a result knows no more than the last score.
            last.is_followed &= !self.is_adjudicated;
        }
        let targets = blend.targets(&forecasts, result_for(Side::White, self.winner));
        searched.into_iter().zip(targets).filter_map(|(position, target)| Some((position?, target))).collect()
    }
}

pub(super) struct GameArena<G: Game, S> {
    record: Record<G>,
    engines: Vec<S>,
}

impl<G: Game, S> GameArena<G, S> {
    /// `start` gives the size of the board, and the engines are configured.
    pub fn new(start: G, engines: Vec<S>) -> Self {
        GameArena { record: Record::new(start), engines }
    }
}

/// The work of a [`NewArena`]. `start` gives the size of the board.
pub(super) fn new_arena<G: Game, S: Searcher<G>>(
    start: G,
    settings: &Settings,
    count: usize,
) -> anyhow::Result<Box<dyn Arena>> {
    let mut engines = Vec::new();
    for _ in 0..count {
        let mut engine = S::default();
        refuse_errors(engine.configure(settings))?;
        engines.push(engine);
    }
    Ok(Box::new(GameArena::new(start, engines)))
}

fn refuse_errors(notices: Vec<Notice>) -> anyhow::Result<()> {
    for notice in notices {
        if let Notice::Error(error) = notice {
            anyhow::bail!(error);
        }
    }
    Ok(())
}

impl<G: Game, S: Searcher<G>> Arena for GameArena<G, S> {
    fn load(&mut self, fen: &str) -> Result<(), FenError> {
        self.record = Record::new(self.record.position().with_fen(fen, &mut Vec::new())?);
        Ok(())
    }

    fn turn(&self) -> Side {
        self.record.position().turn()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.record.outcome()
    }

    fn move_count(&self) -> usize {
        self.record.position().count_moves()
    }

    fn play(&mut self, index: usize) {
        self.record.play(self.record.position().legal_moves()[index]);
    }

    fn forget(&mut self) {
        self.engines.iter_mut().for_each(S::forget);
    }

    fn search(&mut self, engine: usize, limits: &Limits) -> Choice {
        let moves = self.record.position().legal_moves();
        let search = Search { record: &self.record, root_moves: &moves, limits, signals: &Signals::start() };
        let best = self.engines[engine].think(&search, &mut |_| {});
        let index = moves.iter().position(|&mv| mv == best.line[0]).expect("the best move is legal");
        Choice { index, score: Some(best.score.to_value()), is_best: true }
    }
}

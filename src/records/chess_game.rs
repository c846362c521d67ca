//! The moves and positions of a game of chess, in a variant that is chosen at run time.

use super::position::AnyPosition;
use super::rulings::PositionHistory;
use crate::catalogue::GameInfo;
use crate::chess::variants::{self, Visitor};
use crate::chess::{Move, Position, Variant};
use crate::game::{CastlingStyle, FenError, Game};

/// Room for most games.
const USUAL_PLIES: usize = 200;

pub struct ChessGame {
    /// One more than there are moves.
    positions: Box<dyn PositionStack>,
    moves: Vec<Option<Move>>,
}

/// A game without moves, and what had to be repaired in its FEN.
pub type StartedGame = Result<(ChessGame, Vec<String>), FenError>;

impl ChessGame {
    /// Starts from `fen`, or from the usual position. `None` for a game that is no kind of chess.
    pub fn start(game: &GameInfo, fen: Option<&str>) -> Option<StartedGame> {
        variants::visit(game.rules_id, Starter { fen, style: game.castling_style })
    }

    pub fn position(&self) -> &dyn AnyPosition {
        self.position_after(self.moves.len())
    }

    /// `plies` may not exceed the number of moves.
    pub fn position_after(&self, plies: usize) -> &dyn AnyPosition {
        self.positions.position(plies)
    }

    /// `None` is a null move.
    pub fn moves(&self) -> &[Option<Move>] {
        &self.moves
    }

    /// Plays a legal move or, for `None`, a null move.
    pub fn play(&mut self, mv: Option<Move>) {
        self.positions.play(mv);
        self.moves.push(mv);
    }

    /// Does nothing before the first move.
    pub fn take_back(&mut self) {
        if self.moves.pop().is_some() {
            self.positions.take_back();
        }
    }

    pub fn history(&self) -> PositionHistory {
        let mut history = PositionHistory::new(self.position_after(0));
        for plies in 1..=self.moves.len() {
            history.push(self.position_after(plies));
        }
        history
    }
}

/// Positions of one variant side by side, so that a move costs no allocation.
trait PositionStack {
    fn position(&self, index: usize) -> &dyn AnyPosition;
    fn play(&mut self, mv: Option<Move>);
    fn take_back(&mut self);
}

impl<V: Variant> PositionStack for Vec<Position<V>> {
    fn position(&self, index: usize) -> &dyn AnyPosition {
        &self[index]
    }

    fn play(&mut self, mv: Option<Move>) {
        let mut next = self[self.len() - 1];
        match mv {
            Some(mv) => next = Game::after(&next, mv),
            None => next.play_null(),
        }
        self.push(next);
    }

    fn take_back(&mut self) {
        self.pop();
    }
}

struct Starter<'a> {
    fen: Option<&'a str>,
    style: CastlingStyle,
}

impl Visitor for Starter<'_> {
    type Output = StartedGame;

    fn visit<V: Variant>(self) -> StartedGame {
        let (start, repairs) = Position::<V>::from_fen_with_repairs(self.fen.unwrap_or(V::START))?;
        let mut positions = Vec::with_capacity(USUAL_PLIES);
        positions.push(start.with_castling_style(self.style));
        let game = ChessGame { positions: Box::new(positions), moves: Vec::with_capacity(USUAL_PLIES) };
        Ok((game, repairs))
    }
}

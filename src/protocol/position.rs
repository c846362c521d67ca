//! The client's position: checked as it comes in, and asked about without disturbing a search.

use std::fmt::Write as _;

use super::command::{PositionSpec, Query};
use super::options::EngineOptions;
use crate::catalogue::Driver;
use crate::game::Side;
use crate::game::settings::Notice;

/// Sets up `spec` and returns what had to be repaired.
pub(super) fn place(driver: &mut dyn Driver, spec: &PositionSpec) -> Result<Vec<String>, String> {
    driver.reset();
    let repairs = match &spec.fen {
        Some(fen) => driver.load(fen).map_err(|error| error.to_string())?,
        None => Vec::new(),
    };
    for (text, number) in spec.moves.split_whitespace().zip(1..) {
        driver.play(text).map_err(|error| format!("at ply {number} of the move list, {error}"))?;
    }
    Ok(repairs)
}

pub(super) struct ClientPosition {
    driver: Box<dyn Driver>,
    /// The position on `driver`, or why the last one was refused.
    spec: Result<PositionSpec, String>,
    first_player: Side,
}

impl ClientPosition {
    /// The start of the game that `options` names.
    pub fn new(options: &EngineOptions) -> ClientPosition {
        let driver = options.game.driver();
        let mut position = ClientPosition { first_player: driver.turn(), driver, spec: Ok(PositionSpec::default()) };
        position.follow(options);
        position
    }

    pub fn follow(&mut self, options: &EngineOptions) {
        self.driver.set_castling_style(options.castling_style());
    }

    /// Takes a new position, and says what was refused or repaired.
    pub fn set(&mut self, spec: Result<PositionSpec, String>) -> Vec<Notice> {
        let repairs = match &spec {
            Ok(spec) => place(&mut *self.driver, spec),
            Err(error) => Err(error.clone()),
        };
        match repairs {
            Ok(repairs) => {
                self.spec = spec;
                repairs.into_iter().map(Notice::Warning).collect()
            }
            Err(error) => {
                self.spec = Err(error.clone());
                vec![Notice::Error(error)]
            }
        }
    }

    pub fn spec(&self) -> Result<PositionSpec, String> {
        self.spec.clone()
    }

    pub fn turn(&self) -> Side {
        self.driver.turn()
    }

    /// The side that UGI calls p1.
    pub fn first_player(&self) -> Side {
        self.first_player
    }

    pub fn drawing(&self) -> Result<String, String> {
        self.spec()?;
        let mut lines = format!("\n{}\nFen: {}\n", self.driver.drawing(), self.driver.fen());
        for (name, value) in self.driver.details() {
            let _ = writeln!(lines, "{name}: {value}");
        }
        Ok(lines)
    }

    pub fn answer(&self, query: Query) -> Result<String, String> {
        self.spec()?;
        let response = match query {
            Query::FirstPlayersTurn => (self.turn() == self.first_player).to_string(),
            Query::GameOver => self.driver.outcome().is_some().to_string(),
            Query::Result => self.result().to_owned(),
        };
        Ok(format!("response {response}\n"))
    }

    fn result(&self) -> &'static str {
        let Some(outcome) = self.driver.outcome() else { return "none" };
        match outcome.winner {
            None => "draw",
            Some(winner) if winner == self.first_player => "p1win",
            Some(_) => "p2win",
        }
    }

    /// What to say about the moves of `searchmoves` that cannot be searched.
    pub fn check_search_moves(&self, moves: &[String]) -> Option<Notice> {
        let errors: Vec<_> = moves.iter().filter_map(|text| self.driver.spell(text).err()).collect();
        match errors.first() {
            None if moves.is_empty() => Some(Notice::Error("searchmoves names no move".to_owned())),
            None => None,
            Some(first) if errors.len() == moves.len() => {
                Some(Notice::Error(format!("searchmoves names no legal move: {first}")))
            }
            Some(first) => Some(Notice::Warning(format!("searchmoves: {first}; searching the legal ones"))),
        }
    }
}

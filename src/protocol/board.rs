//! The client's position: checked as it comes in, and asked about without disturbing a search.

use std::fmt::Write as _;

use super::command::{Placement, Query};
use super::options::Options;
use crate::catalogue::Driver;
use crate::game::Side;
use crate::game::settings::Notice;

/// Sets up `placement` and returns what had to be repaired.
pub(super) fn place(driver: &mut dyn Driver, placement: &Placement) -> Result<Vec<String>, String> {
    driver.reset();
    let repairs = placement.fen.as_ref().map_or(Ok(Vec::new()), |fen| driver.load(fen));
    let repairs = repairs.map_err(|error| error.to_string())?;
    for (text, number) in placement.moves.split_whitespace().zip(1..) {
        driver.play(text).map_err(|error| format!("at ply {number} of the move list, {error}"))?;
    }
    Ok(repairs)
}

pub(super) struct Board {
    driver: Box<dyn Driver>,
    /// The position on `driver`, or why the last one was refused.
    placement: Result<Placement, String>,
    first_player: Side,
}

impl Board {
    /// The start of the game that `options` names.
    pub fn new(options: &Options) -> Board {
        let driver = options.game.driver();
        let mut board = Board { first_player: driver.turn(), driver, placement: Ok(Placement::default()) };
        board.follow(options);
        board
    }

    pub fn follow(&mut self, options: &Options) {
        self.driver.set_castling_style(options.castling_style());
    }

    /// Takes a new position, and says what was refused or repaired.
    pub fn set(&mut self, placement: Result<Placement, String>) -> Vec<Notice> {
        let placed = placement.and_then(|placement| Ok((place(&mut *self.driver, &placement)?, placement)));
        let notices = match &placed {
            Ok((repairs, _)) => repairs.iter().cloned().map(Notice::Warning).collect(),
            Err(error) => vec![Notice::Error(error.clone())],
        };
        self.placement = placed.map(|(_, placement)| placement);
        notices
    }

    pub fn placement(&self) -> Result<Placement, String> {
        self.placement.clone()
    }

    pub fn turn(&self) -> Side {
        self.driver.turn()
    }

    /// The side that UGI calls p1.
    pub fn first_player(&self) -> Side {
        self.first_player
    }

    pub fn drawing(&self) -> Result<String, String> {
        self.placement()?;
        let mut lines = format!("\n{}\nFen: {}\n", self.driver.drawing(), self.driver.fen());
        for (name, value) in self.driver.details() {
            let _ = writeln!(lines, "{name}: {value}");
        }
        Ok(lines)
    }

    pub fn answer(&self, query: Query) -> Result<String, String> {
        self.placement()?;
        let response = match query {
            Query::FirstPlayersTurn => (self.turn() == self.first_player).to_string(),
            Query::GameOver => self.driver.outcome().is_some().to_string(),
            Query::Result => match self.driver.outcome().map(|outcome| outcome.winner) {
                None => "none",
                Some(None) => "draw",
                Some(Some(winner)) if winner == self.first_player => "p1win",
                Some(Some(_)) => "p2win",
            }
            .to_owned(),
        };
        Ok(format!("response {response}\n"))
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

//! A board on which a record is replayed, whatever the game.

use super::MoveFormat;
use super::chess_board::ChessBoard;
use super::driver_board::DriverBoard;
use super::report::{FinalState, MovePlace, Problem};
use crate::catalogue::GameInfo;
use crate::game::{FenError, Side};
use crate::records::chess_game::ChessGame;
use crate::records::notation::Notation;
use crate::records::pdn;
use crate::records::rulings::{Rules, Ruling};

/// How far the later moves are tried behind each move that may have been meant.
pub(super) const LOOKAHEAD_PLIES: usize = 60;

pub(super) trait ReplayBoard {
    /// The move that is due.
    fn next(&self) -> MovePlace;
    fn fen(&self) -> String;
    /// A refused move changes nothing.
    fn play(&mut self, text: &str, notation: Notation) -> Result<(), Problem>;
    fn take_back(&mut self);
    /// Empty before the first move.
    fn last_move(&self, format: MoveFormat) -> String;
    /// Whether the last move, written as `text`, is marked as a capture and is none.
    fn lacks_capture(&self, text: &str) -> bool;
    /// The legal moves that a refused `text` may have meant.
    fn meant(&self, text: &str, notation: Notation) -> Vec<String>;
    /// How the game stands, and what happened on the way.
    fn standing(&self, rules: Rules, notation: Notation) -> FinalState;
    /// Here `side` is a colour, as it is in a ruling.
    fn flag_fall(&self, rules: Rules, side: Side) -> Ruling;

    /// `None` where a resignation always loses.
    fn resignation(&self, _rules: Rules, _side: Side) -> Option<Ruling> {
        None
    }

    /// Whether the only legal move is a pass, which a record may leave out.
    fn must_pass(&self) -> bool {
        false
    }

    /// The men of the side that moves first, and of the other.
    fn tally(&self) -> Option<[i32; 2]> {
        None
    }
}

impl dyn ReplayBoard + '_ {
    pub(super) fn take_back_plies(&mut self, plies: usize) {
        for _ in 0..plies {
            self.take_back();
        }
    }

    /// How many of `first` and the `following` moves can be played.
    pub(super) fn legal_plies(&mut self, first: &str, following: &[&str], notation: Notation) -> usize {
        let line = std::iter::once(first).chain(following.iter().copied());
        let plies = line.take_while(|text| self.play(text, notation).is_ok()).count();
        self.take_back_plies(plies);
        plies
    }

    /// Takes back every move.
    pub(super) fn rewind(&mut self) {
        self.take_back_plies(self.next().ply - 1);
    }
}

/// A board at `fen` or at the game's start, and what had to be repaired in the FEN.
pub(super) fn open(game: &GameInfo, fen: Option<&str>) -> Result<(Box<dyn ReplayBoard>, Vec<String>), FenError> {
    if let Some(started) = ChessGame::start(game, fen) {
        let (chess, repairs) = started?;
        return Ok((Box::new(ChessBoard(chess)), repairs));
    }
    let mut driver = game.driver();
    let repairs = match fen {
        Some(fen) => driver.load(&pdn::read_fen(game, fen))?,
        None => Vec::new(),
    };
    Ok((Box::new(DriverBoard::new(driver)), repairs))
}

/// The result when the flag of `side` falls in the position `fen`, and what had to be repaired in the FEN.
pub fn flag_fall(game: &GameInfo, fen: &str, rules: Rules, side: Side) -> Result<(Ruling, Vec<String>), FenError> {
    let (board, repairs) = open(game, Some(fen))?;
    Ok((board.flag_fall(rules, side), repairs))
}

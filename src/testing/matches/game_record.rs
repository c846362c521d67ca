//! A finished game.

use std::time::{Duration, SystemTime};

use super::schedule::Fixture;
use crate::catalogue::{GameInfo, Spelling};
use crate::game::{Ending, Outcome, Side};
use crate::records::read::GameResult;
use crate::testing::client::Info;

/// What went into an engine's move.
pub(super) struct MoveStats {
    pub info: Info,
    pub time: Duration,
    pub time_left: Duration,
}

pub(super) struct MatchMove {
    pub side: Side,
    pub spelling: Spelling,
    /// `None` for a move of the opening.
    pub stats: Option<MoveStats>,
}

/// An engine's failure.
pub struct Forfeit {
    pub side: Side,
    /// Goes on from the engine's name: "did not answer in time".
    pub cause: String,
    pub last_lines: Vec<String>,
}

/// How a game ended, in the words of cutechess-cli and fastchess.
pub struct Conclusion {
    pub winner: Option<Side>,
    /// The value of PGN's `Termination` tag.
    pub termination: &'static str,
    pub reason: String,
    pub forfeit: Option<Forfeit>,
}

pub struct GameRecord {
    pub(super) game: &'static GameInfo,
    pub fixture: Fixture,
    pub conclusion: Conclusion,
    /// `None` for the start position.
    pub(super) fen: Option<String>,
    pub(super) first_move_number: u32,
    pub(super) plies: Vec<MatchMove>,
    pub(super) started: SystemTime,
    pub(super) duration: Duration,
    pub last_fen: String,
    /// Each thing that was wrong with an engine's lines, in parts: what, the line, the position and the moves.
    pub warnings: Vec<[String; 4]>,
}

impl Conclusion {
    pub(super) fn by_rule(outcome: Outcome, game: &GameInfo) -> Conclusion {
        let is_chess = game.has_chess_pieces();
        let rule = match outcome.ending {
            Ending::Checkmate => "checkmate",
            Ending::Stalemate => "stalemate",
            Ending::InsufficientMaterial if is_chess => "insufficient mating material",
            Ending::InsufficientMaterial => "insufficient material",
            Ending::Repetition if is_chess => "3-fold repetition",
            Ending::Repetition => "repetition",
            Ending::NoProgress if is_chess => "fifty moves rule",
            Ending::NoProgress => "no progress",
            Ending::Rule(rule) => rule,
        };
        let reason = match outcome.winner.map(|side| game.colour(side)) {
            None => format!("Draw by {rule}"),
            Some(side) if outcome.ending == Ending::Checkmate => format!("{side} mates"),
            Some(side) if outcome.margin > 0 => format!("{side} wins by {}: {rule}", outcome.margin),
            Some(side) => format!("{side} wins: {rule}"),
        };
        Conclusion { winner: outcome.winner, termination: "normal", reason, forfeit: None }
    }

    /// `ground` follows the word "adjudication".
    pub(super) fn adjudicated(winner: Option<Side>, game: &GameInfo, ground: &str) -> Conclusion {
        let result = winner.map_or("Draw".to_owned(), |side| format!("{} wins", game.colour(side)));
        Conclusion {
            winner,
            termination: "adjudication",
            reason: format!("{result} by adjudication{ground}"),
            forfeit: None,
        }
    }
}

impl GameRecord {
    /// The result as PGN writes it.
    pub fn score_text(&self) -> &'static str {
        GameResult::of_winner(self.conclusion.winner.map(|side| self.game.colour(side))).text()
    }

    /// Who had the white pieces, and who the black.
    pub fn players_by_colour(&self) -> [usize; 2] {
        Side::BOTH.map(|colour| self.fixture.players[self.game.colour(colour)])
    }
}

//! The arbiter's rulings and chess notation, for a game of whatever variant.

use super::{Mistake, PlayedMove};
use crate::catalogue::GameInfo;
use crate::chess::Square;
use crate::chess::explain::Illegal;
use crate::game::Side;
use crate::game::messages::{Lang, Say};
use crate::records::chess_game::ChessGame;
use crate::records::notation::Notation;
use crate::records::resolve;
use crate::records::rulings::{Conduct, Rules, Ruling, Touches};

/// A game of chess as it stands, under one set of rules.
pub(super) struct ChessRules {
    game: ChessGame,
    rules: Rules,
}

fn touches(cells: &[String]) -> Touches {
    let mut touches = Touches::default();
    for square in cells.iter().filter_map(|cell| Square::parse(cell.as_bytes())) {
        touches.touch(square);
    }
    touches
}

impl ChessRules {
    /// `None` for a game that is not chess.
    pub fn replay(game: &GameInfo, start: Option<&str>, plies: &[PlayedMove], rules: Rules) -> Option<ChessRules> {
        let (mut game, _) = ChessGame::start(game, start)?.ok()?;
        for ply in plies {
            let mv = game.position().parse_move(&ply.spelling.text).ok()?;
            game.play(Some(mv));
        }
        Some(ChessRules { game, rules })
    }

    pub fn checked_king(&self) -> Option<String> {
        let position = self.game.position();
        let king = position.board().king(position.turn())?;
        position.is_check().then(|| king.to_string())
    }

    pub fn ending(&self) -> Option<Ruling> {
        self.rules.ending(self.game.position(), &self.game.history())
    }

    pub fn flag_fall(&self, side: Side) -> Ruling {
        self.rules.flag_fall(self.game.position(), side)
    }

    pub fn resignation(&self, side: Side) -> Ruling {
        self.rules.resignation(self.game.position(), side)
    }

    /// The protocols' spelling of a move that a person wrote. A null move is `None`.
    pub fn read(&self, text: &str, notation: Notation, lang: Lang) -> Result<Option<String>, Mistake> {
        let position = self.game.position();
        match resolve::resolve(position, text, notation) {
            Ok(found) => Ok(found.map(|mv| position.move_text(mv))),
            Err(refusal) if refusal.cause.is_illegal_move() => Err(self.illegal_move(refusal.say(lang), lang)),
            Err(refusal) => Err(Mistake::new(refusal.say(lang))),
        }
    }

    /// Why no piece can go from one cell to another, if none can.
    pub fn fault(&self, text: &str, lang: Lang) -> Option<Mistake> {
        let position = self.game.position();
        let fault = |text: &str| position.try_move(position.read_attempt(text)?).err();
        let illegal = match fault(text)? {
            // The board asks what a pawn becomes only once its move is found legal.
            Illegal::MustPromote => fault(&format!("{text}q"))?,
            illegal => illegal,
        };
        Some(self.illegal_move(illegal.say(lang), lang))
    }

    pub fn obligation(&self, touched: &[String], lang: Lang) -> Option<String> {
        let obligation = touches(touched).obligation(self.game.position())?;
        Some(obligation.say(lang))
    }

    /// Why touch-move rules out a legal move.
    pub fn forbids(&self, touched: &[String], text: &str, lang: Lang) -> Option<String> {
        let position = self.game.position();
        let mv = position.parse_move(text).ok()?;
        let obligation = touches(touched).permit(position, mv).err()?;
        Some(obligation.say(lang))
    }

    /// Only the school rules punish an illegal move here: elsewhere it is a slip of the mouse or the keys.
    fn illegal_move(&self, reason: String, lang: Lang) -> Mistake {
        if self.rules != Rules::School {
            return Mistake::new(reason);
        }
        let penalty = Conduct::default().illegal_move(self.rules, self.game.position());
        Mistake { text: format!("{reason}. {}", lang.capitalised(&penalty.say(lang))), is_penalised: true }
    }
}

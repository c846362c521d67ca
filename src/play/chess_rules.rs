//! The arbiter's rulings and chess notation, for a game of whatever variant.

use super::{Mistake, Ply};
use crate::catalogue::Entry;
use crate::chess::variants::{self, Visitor};
use crate::chess::{Position, Square, Variant};
use crate::game::messages::{Lang, Say};
use crate::game::{CastlingStyle, Game, Record, Side};
use crate::records::notation::Notation;
use crate::records::resolve;
use crate::records::rulings::{Conduct, History, Rules, Ruling, Touches};

pub(super) trait ChessRules {
    fn checked_king(&self) -> Option<String>;
    fn ending(&self, rules: Rules) -> Option<Ruling>;
    fn flag_fall(&self, rules: Rules, side: Side) -> Ruling;
    /// The protocols' spelling of a move that a person wrote. A null move is `None`.
    fn read(&self, text: &str, notation: Notation, rules: Rules, lang: Lang) -> Result<Option<String>, Mistake>;
    /// Why no piece can go from one cell to another, if none can.
    fn fault(&self, text: &str, rules: Rules, lang: Lang) -> Option<Mistake>;
    fn obligation(&self, touched: &[String], lang: Lang) -> Option<String>;
    /// Why touch-move rules out a legal move.
    fn forbids(&self, touched: &[String], text: &str, lang: Lang) -> Option<String>;
}

/// `None` for a game that is not chess.
pub(super) fn of(game: &Entry, start: Option<&str>, plies: &[Ply]) -> Option<Box<dyn ChessRules>> {
    variants::visit(game.id, Replay { style: game.castling_style, start, plies })?
}

struct Replay<'a> {
    style: CastlingStyle,
    start: Option<&'a str>,
    plies: &'a [Ply],
}

impl Visitor for Replay<'_> {
    type Output = Option<Box<dyn ChessRules>>;

    fn visit<V: Variant>(self) -> Self::Output {
        let start = Position::<V>::from_fen(self.start.unwrap_or(V::START)).ok()?;
        let mut record = Record::new(start.with_castling_style(self.style));
        for ply in self.plies {
            record.play(record.position().parse_move(&ply.spelling.text).ok()?);
        }
        Some(Box::new(record))
    }
}

fn touches(cells: &[String]) -> Touches {
    let mut touches = Touches::default();
    cells.iter().filter_map(|cell| Square::parse(cell.as_bytes())).for_each(|square| touches.touch(square));
    touches
}

/// Only the school rules punish an illegal move here: elsewhere it is a slip of the mouse or the keys.
fn mistake<V: Variant>(position: &Position<V>, reason: String, is_illegal: bool, rules: Rules, lang: Lang) -> Mistake {
    if is_illegal && rules == Rules::School {
        let penalty = Conduct::default().illegal_move(rules, position);
        Mistake { text: format!("{reason}. {}", lang.capitalised(&penalty.say(lang))), is_penalised: true }
    } else {
        Mistake::new(reason)
    }
}

impl<V: Variant> ChessRules for Record<Position<V>> {
    fn checked_king(&self) -> Option<String> {
        let position = self.position();
        position.board().king(position.turn()).filter(|_| position.is_check()).map(|square| square.to_string())
    }

    fn ending(&self, rules: Rules) -> Option<Ruling> {
        rules.ending(self.position(), &History::of(self))
    }

    fn flag_fall(&self, rules: Rules, side: Side) -> Ruling {
        rules.flag_fall(self.position(), side)
    }

    fn read(&self, text: &str, notation: Notation, rules: Rules, lang: Lang) -> Result<Option<String>, Mistake> {
        let position = self.position();
        match resolve::resolve(position, text, notation) {
            Ok(found) => Ok(found.map(|mv| position.move_text(mv))),
            Err(refusal) => Err(mistake(position, refusal.say(lang), refusal.why.is_illegal_move(), rules, lang)),
        }
    }

    fn fault(&self, text: &str, rules: Rules, lang: Lang) -> Option<Mistake> {
        let position = self.position();
        let fault = |text: &str| position.try_move(position.read_attempt(text)?).err();
        // The board asks what a pawn becomes only once its move is found legal.
        let illegal = fault(text).and_then(|plain| match plain {
            crate::chess::explain::Illegal::MustPromote => fault(&format!("{text}q")),
            _ => Some(plain),
        })?;
        Some(mistake(position, illegal.say(lang), true, rules, lang))
    }

    fn obligation(&self, touched: &[String], lang: Lang) -> Option<String> {
        touches(touched).obligation(self.position()).map(|obligation| obligation.say(lang))
    }

    fn forbids(&self, touched: &[String], text: &str, lang: Lang) -> Option<String> {
        let mv = self.position().parse_move(text).ok()?;
        touches(touched).permit(self.position(), mv).err().map(|obligation| obligation.say(lang))
    }
}

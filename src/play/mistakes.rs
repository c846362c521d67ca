//! Reading a move that a person typed or tried on the board, and saying why it is not legal.

use anyhow::anyhow;

use super::LiveGame;
use crate::catalogue::view::Act;
use crate::game::MoveError;
use crate::game::messages::{Lang, Say, Text};
use crate::records::board_moves::{self, begins_with};
use crate::records::notation::Notation;
use crate::support::text::quoted;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    pub text: String,
    /// Whether the rules in force punish it.
    pub is_penalised: bool,
}

impl Mistake {
    pub(super) fn new(text: String) -> Mistake {
        Mistake { text, is_penalised: false }
    }
}

impl LiveGame {
    /// The protocols' spelling of the legal move that `text` names. `notation` decides what a K is.
    pub fn read(&self, text: &str, notation: Notation, lang: Lang) -> Result<String, Mistake> {
        match self.chess_rules() {
            Some(chess) if !board_moves::is_pass(text) => {
                let notation = Notation::shown_by(text).or(Notation::hinted_by(text)).unwrap_or(notation);
                chess.read(text, notation, lang)?.ok_or_else(|| Mistake::new(Text::MayNotPass.say(lang)))
            }
            _ => board_moves::read(&self.view, &*self.driver, text).map_err(|why| Mistake::new(why.say(lang))),
        }
    }

    /// Why `text` cannot be played as the protocols spell moves, for someone who has followed a link.
    pub(super) fn refusal(&self, text: &str, error: &MoveError, lang: Lang) -> anyhow::Error {
        match (lang, self.read(text, Notation::English, lang)) {
            (Lang::English, _) => error.clone().into(),
            (_, Ok(legal)) => anyhow!(lang.fill(Text::UnreadableMove, &[&quoted(text), &legal])),
            (_, Err(mistake)) => anyhow!("{}: {}", quoted(text), mistake.text),
        }
    }

    /// What is wrong with touching `cells` in turn, after the pieces on `touched`. `None` for an idle touch.
    pub fn explain(&self, cells: &[String], touched: &[String], lang: Lang) -> Option<Mistake> {
        let (open, duty) = self.ways_after_touching(touched, lang);
        let ways = self.ways();
        let first = cells.first()?;
        let is_idle = self.scene().side_on(first) != Some(self.turn())
            && ways.iter().any(|way| way.legs.first().is_some_and(|leg| leg.act == Act::Pick));
        if (cells.len() == 1 && is_idle) || ways.is_empty() || open.iter().any(|way| begins_with(way, cells)) {
            return None;
        }
        let chess = self.chess_rules();
        if let Some(way) = ways.iter().find(|way| begins_with(way, cells)) {
            let particular = match chess {
                Some(chess) if cells.len() > 1 => chess.forbids(touched, &way.text, lang),
                _ => None,
            };
            return particular.or(duty).map(Mistake::new);
        }
        match (chess, cells) {
            (Some(chess), [from, to]) => {
                let text = match from.split_once('@') {
                    Some((_, kind)) => format!("{kind}@{to}"),
                    None => format!("{from}{to}"),
                };
                chess.fault(&text, lang)
            }
            (Some(chess), _) if chess.checked_king().is_some() => {
                Some(Mistake::new(lang.fill(Text::CannotEndCheck, &[first])))
            }
            _ => Some(Mistake::new(board_moves::wrong_cells(&self.view, &*self.driver, &ways, cells).say(lang))),
        }
    }
}

//! One game as it stands: its moves so far, the ways to go on, and how it has ended.

use serde::{Deserialize, Serialize};

use super::chess_rules::{self, ChessRules};
use crate::catalogue::{Driver, Entry, Spelling};
use crate::game::messages::{Lang, Say, Text};
use crate::game::{Ending, FenError, MoveError, Side};
use crate::play::view::{Change, Scene, View, Way};
use crate::records::notation::Notation;
use crate::records::rulings::{Reason, Rules, Ruling};

/// What ends a game that its board has not ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Why {
    Resignation,
    Flag,
    Agreement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stop {
    pub why: Why,
    /// Who resigned, ran out of time or made the offer.
    pub side: Side,
}

/// A move that was played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ply {
    pub number: u32,
    pub side: Side,
    pub spelling: Spelling,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub winner: Option<Side>,
    pub reason: String,
}

impl Verdict {
    pub fn score(&self) -> &'static str {
        self.winner.map_or("1/2-1/2", |side| side.pick("1-0", "0-1"))
    }
}

pub struct Sitting {
    pub game: &'static Entry,
    pub view: View,
    pub rules: Rules,
    pub stop: Option<Stop>,
    pub(super) driver: Box<dyn Driver>,
    /// The first position, unless it is the game's usual one.
    start: Option<String>,
    first_number: u32,
    plies: Vec<Ply>,
}

impl Sitting {
    /// A game from `fen` or from its usual start, and what had to be repaired in the FEN.
    pub fn new(game: &'static Entry, fen: Option<&str>, rules: Rules) -> Result<(Sitting, Vec<String>), FenError> {
        let (view, mut driver) = (View::of(game), game.driver());
        let usual = driver.fen();
        let repairs = fen.map_or(Ok(Vec::new()), |fen| driver.load(fen))?;
        let start = Some(driver.fen()).filter(|start| *start != usual);
        let numbered = start.as_ref().filter(|_| view.is_chess);
        let first_number = numbered.and_then(|fen| fen.rsplit(' ').next()?.parse().ok()).unwrap_or(1);
        Ok((Sitting { game, view, rules, stop: None, driver, start, first_number, plies: Vec::new() }, repairs))
    }

    /// The start of a new game, where it is drawn by lot.
    pub fn drawn_start(game: &Entry) -> Option<String> {
        let number = fastrand::u32(..960);
        (game.id == "chess960").then(|| crate::chess::chess960_fen(number, number))
    }

    pub fn start(&self) -> Option<&str> {
        self.start.as_deref()
    }

    pub fn plies(&self) -> &[Ply] {
        &self.plies
    }

    pub fn turn(&self) -> Side {
        self.driver.turn()
    }

    pub fn fen(&self) -> String {
        self.driver.fen()
    }

    pub fn scene(&self) -> Scene {
        self.view.scene(&self.fen())
    }

    /// The number of the move that is due. A side that moves twice running starts a new number.
    pub fn number(&self) -> u32 {
        let next =
            |last: &Ply| last.number.saturating_add((last.side == Side::Black || last.side == self.turn()).into());
        self.plies.last().map_or(self.first_number, next)
    }

    /// Plays a move in the protocols' spelling.
    pub fn play(&mut self, text: &str) -> Result<(), MoveError> {
        let ply = Ply { number: self.number(), side: self.turn(), spelling: self.driver.spell(text)? };
        self.driver.play(text)?;
        self.plies.push(ply);
        Ok(())
    }

    pub fn undo(&mut self) -> Option<Ply> {
        self.stop = None;
        self.driver.undo();
        self.plies.pop()
    }

    /// Every way to make each legal move.
    pub fn ways(&self) -> Vec<Way> {
        let (scene, mover) = (self.scene(), self.turn());
        self.driver.successors().iter().flat_map(|successor| self.view.ways(&scene, mover, successor)).collect()
    }

    /// The ways that touch-move leaves open after the pieces on `touched`, and the duty that closes the others.
    pub fn ways_after_touching(&self, touched: &[String], lang: Lang) -> (Vec<Way>, Option<String>) {
        let mut ways = self.ways();
        if self.rules != Rules::School || touched.is_empty() {
            return (ways, None);
        }
        if let Some(chess) = self.chess_rules() {
            ways.retain(|way| chess.forbids(touched, &way.text, lang).is_none());
            return (ways, chess.obligation(touched, lang));
        }
        let Some(cell) = touched.iter().find(|&cell| ways.iter().any(|way| way.origin() == Some(cell))) else {
            return (ways, None);
        };
        ways.retain(|way| way.origin() == Some(cell));
        (ways, Some(lang.fill(Text::MustMoveTouched, &[cell])))
    }

    /// What the last move did.
    pub fn last_change(&mut self) -> Option<Change> {
        let last = self.plies.last()?;
        self.driver.undo();
        let successor = self.driver.successors().into_iter().find(|successor| successor.spelling == last.spelling);
        let change = successor.map(|successor| self.view.change(&self.scene(), last.side, &successor));
        self.driver.play(&last.spelling.text).ok().and(change)
    }

    /// The cell of a king that is in check.
    pub fn check(&self) -> Option<String> {
        self.chess_rules()?.checked_king()
    }

    /// A move as a person reads it.
    pub fn written(&self, spelling: &Spelling, notation: Notation, lang: Lang) -> String {
        match spelling.text.as_str() {
            _ if self.view.is_chess => notation.respell(&spelling.notation),
            "0000" => Text::Pass.say(lang),
            _ => spelling.notation.clone(),
        }
    }

    /// Each legal move as a person reads it.
    pub fn legal(&self, notation: Notation, lang: Lang) -> Vec<String> {
        self.driver.successors().iter().map(|successor| self.written(&successor.spelling, notation, lang)).collect()
    }

    /// How the game has ended. Draws that could be claimed count at once.
    pub fn verdict(&self, lang: Lang) -> Option<Verdict> {
        let of_ruling = |ruling: Ruling| Verdict { winner: ruling.winner, reason: ruling.reason.say(lang) };
        let chess = self.chess_rules();
        if let Some(ruling) = chess.as_ref().and_then(|chess| chess.ending(self.rules)) {
            return Some(of_ruling(ruling));
        }
        if let Some(outcome) = self.driver.outcome() {
            let reason = match outcome.ending {
                Ending::Repetition => Reason::Threefold.say(lang),
                Ending::NoProgress if self.view.is_chess => Reason::FiftyMoves.say(lang),
                Ending::InsufficientMaterial if !self.view.is_chess => Text::OnePieceEach.say(lang),
                ending if outcome.margin > 0 => lang.fill(Text::ByMargin, &[&ending.say(lang), &outcome.margin]),
                ending => ending.say(lang),
            };
            return Some(Verdict { winner: outcome.winner, reason });
        }
        let Stop { why, side } = self.stop?;
        Some(match (why, chess) {
            (Why::Agreement, _) => of_ruling(Ruling::draw(Reason::Agreement)),
            (Why::Resignation, _) => Verdict { winner: Some(!side), reason: Text::Resignation.say(lang) },
            (Why::Flag, Some(chess)) => of_ruling(chess.flag_fall(self.rules, side)),
            (Why::Flag, None) => {
                Verdict { winner: self.driver.can_win(!side).then_some(!side), reason: Text::OutOfTime.say(lang) }
            }
        })
    }

    pub(super) fn chess_rules(&self) -> Option<Box<dyn ChessRules>> {
        chess_rules::of(self.game, self.start(), &self.plies)
    }
}

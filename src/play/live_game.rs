//! One game as it stands: its moves so far, the ways to go on, and how it has ended.

use serde::{Deserialize, Serialize};

use super::chess_rules::ChessRules;
use crate::catalogue::view::{Change, Scene, View, Way};
use crate::catalogue::{Driver, GameInfo, Spelling};
use crate::game::messages::{Lang, Say, Text};
use crate::game::{Ending, FenError, MoveError, Side};
use crate::records::notation::Notation;
use crate::records::read::GameResult;
use crate::records::rulings::{Reason, Rules, Ruling};

/// What ends a game that its board has not ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum TerminationKind {
    Resignation,
    Flag,
    Agreement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct Termination {
    #[serde(rename = "why")]
    pub kind: TerminationKind,
    /// Who resigned, ran out of time or made the offer.
    pub side: Side,
}

/// A move that was played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayedMove {
    pub number: u32,
    pub side: Side,
    pub spelling: Spelling,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct GameEnd {
    pub winner: Option<Side>,
    /// As PGN writes it, by the real colours.
    pub score: &'static str,
    pub reason: String,
}

pub struct LiveGame {
    pub game: &'static GameInfo,
    pub view: View,
    pub rules: Rules,
    pub termination: Option<Termination>,
    pub(super) driver: Box<dyn Driver>,
    /// The first position, unless it is the game's usual one.
    start: Option<String>,
    first_number: u32,
    plies: Vec<PlayedMove>,
}

impl LiveGame {
    /// A game from `fen` or from its usual start, and what had to be repaired in the FEN.
    pub fn new(game: &'static GameInfo, fen: Option<&str>, rules: Rules) -> Result<(LiveGame, Vec<String>), FenError> {
        let mut driver = game.driver();
        let usual = driver.fen();
        let repairs = match fen {
            Some(fen) => driver.load(fen)?,
            None => Vec::new(),
        };
        let start = Some(driver.fen()).filter(|start| *start != usual);
        let first_number = game.move_number(&driver.fen());
        let view = View::of(game);
        Ok((LiveGame { game, view, rules, termination: None, driver, start, first_number, plies: Vec::new() }, repairs))
    }

    /// The start of a new game, where it is drawn by lot.
    pub fn drawn_start(game: &GameInfo) -> Option<String> {
        game.drawn_start(fastrand::u32(..960), &mut fastrand::Rng::new())
    }

    pub fn start(&self) -> Option<&str> {
        self.start.as_deref()
    }

    pub fn plies(&self) -> &[PlayedMove] {
        &self.plies
    }

    pub fn turn(&self) -> Side {
        self.driver.turn()
    }

    pub fn fen(&self) -> String {
        self.driver.fen()
    }

    pub fn scene(&self) -> Scene {
        self.driver.scene()
    }

    /// The number of the move that is due. A side that moves twice running starts a new number.
    pub fn number(&self) -> u32 {
        match self.plies.last() {
            None => self.first_number,
            Some(last) if last.side == Side::Black || last.side == self.turn() => last.number.saturating_add(1),
            Some(last) => last.number,
        }
    }

    /// Plays a move in the protocols' spelling.
    pub fn play(&mut self, text: &str) -> Result<(), MoveError> {
        let ply = PlayedMove { number: self.number(), side: self.turn(), spelling: self.driver.spell(text)? };
        self.driver.play(text)?;
        self.plies.push(ply);
        Ok(())
    }

    pub fn undo(&mut self) -> Option<PlayedMove> {
        self.termination = None;
        self.driver.undo();
        self.plies.pop()
    }

    /// Takes back the moves after the first `plies`, if there are any.
    pub fn go_back_to(&mut self, plies: usize) {
        while self.plies.len() > plies {
            self.undo();
        }
    }

    /// Every way to make each legal move.
    pub fn ways(&self) -> Vec<Way> {
        self.view.all_ways(&*self.driver)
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

    /// See [`crate::catalogue::view::Setup::switches`].
    pub fn switches(&self) -> Vec<bool> {
        self.driver.switches()
    }

    /// What a side is called.
    pub fn side_name(&self, side: Side, lang: Lang) -> String {
        self.view.look.colours[side].say(lang)
    }

    /// What the last move did.
    pub fn last_change(&mut self) -> Option<Change> {
        let last = self.plies.last()?;
        self.driver.undo();
        let successor = self.driver.successors().into_iter().find(|successor| successor.spelling == last.spelling);
        let change = successor.map(|successor| self.view.change(&self.scene(), last.side, &successor));
        self.driver.play(&last.spelling.text).ok()?;
        change
    }

    /// The cell of a king that is in check.
    pub fn check(&self) -> Option<String> {
        if let Some(chess) = self.chess_rules() {
            return chess.checked_king();
        }
        self.plies.last().filter(|ply| self.view.is_chess && ply.spelling.notation.ends_with(['+', '#']))?;
        let mut men = self.driver.scene().men.into_iter();
        men.find(|(_, man)| man.side == self.driver.turn() && man.kind == 'k').map(|(cell, _)| cell)
    }

    /// A move as a person reads it.
    pub fn written(&self, spelling: &Spelling, notation: Notation, lang: Lang) -> String {
        match spelling.text.as_str() {
            _ if self.view.has_chess_pieces => notation.respell(&spelling.notation),
            "0000" => Text::Pass.say(lang),
            _ => spelling.notation.clone(),
        }
    }

    /// Each legal move as a person reads it.
    pub fn legal(&self, notation: Notation, lang: Lang) -> Vec<String> {
        self.driver.successors().iter().map(|successor| self.written(&successor.spelling, notation, lang)).collect()
    }

    /// How the game has ended. Draws that could be claimed count at once.
    pub fn verdict(&self, lang: Lang) -> Option<GameEnd> {
        let end = |winner: Option<Side>, reason: String| GameEnd {
            winner,
            score: GameResult::of_winner(winner.map(|side| self.game.colour(side))).text(),
            reason,
        };
        let of_ruling = |ruling: Ruling| end(ruling.winner, ruling.reason.say(lang));
        let chess = self.chess_rules();
        if let Some(chess) = &chess
            && let Some(ruling) = chess.ending()
        {
            return Some(of_ruling(ruling));
        }
        if let Some(outcome) = self.driver.outcome() {
            let reason = match outcome.ending {
                Ending::Repetition => Reason::Threefold.say(lang),
                Ending::NoProgress if self.view.has_chess_pieces => Reason::FiftyMoves.say(lang),
                Ending::InsufficientMaterial if !self.view.is_chess => Text::OnePieceEach.say(lang),
                ending if outcome.margin > 0 => lang.fill(Text::ByMargin, &[&ending.say(lang), &outcome.margin]),
                ending => ending.say(lang),
            };
            return Some(end(outcome.winner, reason));
        }
        let Termination { kind, side } = self.termination?;
        Some(match (kind, chess) {
            (TerminationKind::Agreement, _) => of_ruling(Ruling::draw(Reason::Agreement)),
            (TerminationKind::Resignation, Some(chess))
                if let ruling @ Ruling { winner: None, .. } = chess.resignation(side) =>
            {
                of_ruling(ruling)
            }
            (TerminationKind::Resignation, _) => end(Some(!side), Text::Resignation.say(lang)),
            (TerminationKind::Flag, Some(chess)) => of_ruling(chess.flag_fall(side)),
            (TerminationKind::Flag, None) => {
                end(self.driver.can_win(!side).then_some(!side), Text::OutOfTime.say(lang))
            }
        })
    }

    pub(super) fn chess_rules(&self) -> Option<ChessRules> {
        ChessRules::replay(self.game, self.start(), &self.plies, self.rules)
    }
}

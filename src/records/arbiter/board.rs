//! A board on which a record is replayed, whatever the game.

use super::chess_board;
use super::report::{Point, Problem, Standing};
use crate::catalogue::{Driver, Entry};
use crate::game::messages::{Lang, Say, Text};
use crate::game::{FenError, Side};
use crate::records::notation::Notation;
use crate::records::rulings::{Offence, Reason, Rules, Ruling};

/// How moves are written out. A board game has one spelling, which serves for all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    Algebraic(Notation),
    Uci,
}

impl Spelling {
    /// The value of the `Notation` tag.
    pub(super) fn name(self) -> String {
        match self {
            Spelling::Algebraic(notation) => notation.say(Lang::English),
            Spelling::Uci => "UCI".to_owned(),
        }
    }

    /// The notation that reads what a tag of this value names.
    pub(super) fn notation_named(name: &str) -> Option<Notation> {
        let is_any = |names: &[&str]| names.iter().any(|known| known.eq_ignore_ascii_case(name.trim()));
        let turkish = is_any(&["tr", "Turkish", Lang::Turkish.text(Text::Turkish)]).then_some(Notation::Turkish);
        turkish.or(is_any(&["en", "English", "UCI"]).then_some(Notation::English))
    }
}

pub(super) trait Board {
    /// The move that is due.
    fn next(&self) -> Point;
    fn fen(&self) -> String;
    /// A refused move changes nothing.
    fn play(&mut self, text: &str, notation: Notation) -> Result<(), Problem>;
    fn take_back(&mut self);
    /// Empty before the first move.
    fn last_move(&self, spelling: Spelling) -> String;
    /// Whether the last move, written as `text`, is marked as a capture and is none.
    fn lacks_capture(&self, text: &str) -> bool;
    /// The legal moves that a refused `text` may have meant.
    fn meant(&self, text: &str, notation: Notation) -> Vec<String>;
    /// How the game stands, and what happened on the way.
    fn standing(&self, rules: Rules, notation: Notation) -> Standing;
    fn flag_fall(&self, rules: Rules, side: Side) -> Ruling;
}

/// A board at `fen` or at the game's start, and what had to be repaired in the FEN.
pub(super) type Opened = Result<(Box<dyn Board>, Vec<String>), FenError>;

pub(super) fn open(game: &Entry, fen: Option<&str>) -> Opened {
    chess_board::open(game, fen).unwrap_or_else(|| {
        let mut driver = game.driver();
        let repairs = fen.map_or(Ok(Vec::new()), |fen| driver.load(fen))?;
        Ok((Box::new(DrivenBoard { driver, past: Vec::new() }), repairs))
    })
}

/// The result when the flag of `side` falls in the position `fen`, and what had to be repaired in the FEN.
pub fn flag_fall(game: &Entry, fen: &str, rules: Rules, side: Side) -> Result<(Ruling, Vec<String>), FenError> {
    open(game, Some(fen)).map(|(board, repairs)| (board.flag_fall(rules, side), repairs))
}

/// A board game, whose rules are the same at school.
struct DrivenBoard {
    driver: Box<dyn Driver>,
    past: Vec<(Point, String)>,
}

impl Board for DrivenBoard {
    fn next(&self) -> Point {
        let side = self.driver.turn();
        // A side that moves twice running starts a new number.
        let follow = |(last, _): &(Point, _)| last.number + u32::from(last.side == Side::Black || last.side == side);
        Point { ply: self.past.len() + 1, number: self.past.last().map_or(1, follow), side }
    }

    fn fen(&self) -> String {
        self.driver.fen()
    }

    fn play(&mut self, text: &str, _: Notation) -> Result<(), Problem> {
        let point = self.next();
        let played = self.driver.spell(text).and_then(|mv| self.driver.play(&mv.text).map(|()| mv.text));
        self.past.push((point, played.map_err(|_| Problem::NotLegal(self.driver.fen()))?));
        Ok(())
    }

    fn take_back(&mut self) {
        self.past.pop();
        self.driver.undo();
    }

    fn last_move(&self, _: Spelling) -> String {
        self.past.last().map(|(_, text)| text.clone()).unwrap_or_default()
    }

    fn lacks_capture(&self, _: &str) -> bool {
        false
    }

    fn meant(&self, text: &str, _: Notation) -> Vec<String> {
        let typed: String = text.chars().take(80).collect();
        let mut near = self.driver.legal();
        near.retain(|mv| strsim::osa_distance(mv, &typed) <= 1);
        near
    }

    fn standing(&self, _: Rules, _: Notation) -> Standing {
        Standing { ruling: self.driver.outcome().map(Ruling::of_outcome), ..Standing::default() }
    }

    fn flag_fall(&self, _: Rules, side: Side) -> Ruling {
        match self.driver.outcome() {
            Some(outcome) => Ruling::of_outcome(outcome),
            None if self.driver.can_win(!side) => {
                Ruling { winner: Some(!side), reason: Reason::Forfeit(side, Offence::FlagFell) }
            }
            None => Ruling::draw(Reason::ForfeitWithoutWinner(side, Offence::FlagFell)),
        }
    }
}

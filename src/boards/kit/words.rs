//! A game's rules in words: each with its text, its examples, and what is said when it applies or is broken.

use std::fmt::Display;

use super::{Bitboard, Board, Ending, Game, Grid, Move, Point, bit};
pub use crate::game::messages::{Message, Words};

/// In place of a FEN.
pub const START: &str = "";

pub const GOES: Words = ["The piece on {0} goes to {1}.", "{0} üzerindeki taş {1} üzerine gider."];
pub const PLACES: Words = ["A piece is placed on {0}.", "{0} üzerine taş konur."];
pub const JUMPS: Words =
    ["The piece on {0} jumps to {1} and takes {2}.", "{0} üzerindeki taş {1} üzerine atlar. Alınan: {2}."];

/// A game that says what its moves do, and why others are not allowed.
pub trait Explained: Game {
    /// A sentence for each rule by which a legal move does something. The rules that end a game are found apart.
    fn narrate(&self, mv: Self::Move) -> Vec<Message>;

    /// The rule that `attempt` breaks, unless it is a mere slip such as touching an empty cell.
    fn object(&self, _attempt: &Attempt) -> Option<Message> {
        None
    }
}

/// Cells touched in turn that make no legal move. A pass has none.
pub struct Attempt {
    pub places: Vec<(u8, u8)>,
    /// The index of the first that no legal move has.
    pub wrong: usize,
    /// Whether a piece is to be removed there.
    pub is_removal: bool,
}

impl Attempt {
    pub fn is_pass(&self) -> bool {
        self.places.is_empty()
    }

    pub fn points(&self, grid: &Grid) -> Vec<Point> {
        self.places.iter().filter_map(|&place| grid.point(place)).collect()
    }

    /// The point at this index, as a set of one or none.
    pub fn at(&self, index: usize, grid: &Grid) -> Bitboard {
        self.places.get(index).and_then(|&place| grid.point(place)).map_or(0, bit)
    }

    /// Whether it begins with one of the mover's pieces.
    pub fn lifts(&self, grid: &Grid, board: Board) -> bool {
        self.at(0, grid) & board.own != 0
    }
}

/// Moves on the full board that show a rule with the last of them, and the rule's sentence for such a move.
#[derive(Clone, Copy, Debug)]
pub struct Case {
    pub fen: &'static str,
    pub moves: &'static str,
    pub words: Words,
}

#[derive(Clone, Copy, Debug)]
pub struct Rule {
    pub text: Words,
    /// A legal move that follows it.
    pub legal: Option<Case>,
    /// A move that breaks it.
    pub illegal: Option<Case>,
    /// The endings that it decides.
    pub endings: &'static [Ending],
}

impl Rule {
    pub const fn new(english: &'static str, turkish: &'static str) -> Rule {
        Rule { text: [english, turkish], legal: None, illegal: None, endings: &[] }
    }

    /// A legal example, for which the rule's text is the sentence.
    pub const fn allows(self, fen: &'static str, moves: &'static str) -> Rule {
        self.tells(fen, moves, self.text)
    }

    /// A legal example, with a sentence of its own.
    pub const fn tells(self, fen: &'static str, moves: &'static str, words: Words) -> Rule {
        Rule { legal: Some(Case { fen, moves, words }), ..self }
    }

    /// An illegal example, for which the rule's text is the sentence.
    pub const fn forbids(self, fen: &'static str, moves: &'static str) -> Rule {
        self.objects(fen, moves, self.text)
    }

    /// An illegal example, with a sentence of its own.
    pub const fn objects(self, fen: &'static str, moves: &'static str, words: Words) -> Rule {
        Rule { illegal: Some(Case { fen, moves, words }), ..self }
    }

    pub const fn ends(self, endings: &'static [Ending]) -> Rule {
        Rule { endings, ..self }
    }

    pub fn played(&self, values: &[&dyn Display]) -> Message {
        Message::new(self.legal.map_or(self.text, |case| case.words), values)
    }

    pub fn refused(&self, values: &[&dyn Display]) -> Message {
        Message::new(self.illegal.map_or(self.text, |case| case.words), values)
    }

    /// The sentence for a move whose values are its origin, if it has one, its end, and any `victims`.
    pub fn moved(&self, grid: &Grid, mv: Move, victims: Bitboard) -> Message {
        let [from, to, victims] = [mv.from(), mv.to(), victims].map(|set| grid.list(set));
        if from.is_empty() { self.played(&[&to, &victims]) } else { self.played(&[&from, &to, &victims]) }
    }

    /// The sentence for the pieces that this rule takes or turns, if there are any.
    pub fn took(&self, grid: &Grid, victims: Bitboard) -> Option<Message> {
        (victims != 0).then(|| self.played(&[&grid.list(victims)]))
    }

    /// The refusal for an attempt to move one of the mover's pieces.
    pub fn bars(&self, attempt: &Attempt, grid: &Grid, board: Board) -> Option<Message> {
        attempt.lifts(grid, board).then(|| self.refused(&[]))
    }
}

#[derive(Debug)]
pub struct Rulebook {
    pub summary: Words,
    pub rules: &'static [Rule],
}

impl Rulebook {
    /// The text of the rule that decides this ending.
    pub fn ending(&self, ending: Ending) -> Option<Message> {
        self.rules.iter().find(|rule| rule.endings.contains(&ending)).map(|rule| Message::new(rule.text, &[]))
    }
}

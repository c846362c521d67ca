//! How a game's real board and pieces look, and its rules in words.

use serde::Serialize;

use super::words::Rulebook;
use crate::game::messages::{Lang, Say, Text, Words};

/// In the order of `KQkq`.
pub const CASTLING_SWITCHES: [Text; 4] = [Text::WhiteShort, Text::WhiteLong, Text::BlackShort, Text::BlackLong];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    Checkered,
    /// Checkered, with play on the dark squares, which are numbered.
    Numbered,
    /// Squares of one colour.
    Squares,
    /// A hollow for each stone.
    Hollows,
    Hexagons,
    Pits,
    Lines(Lines),
}

/// Which points the lines join.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lines {
    Grid,
    /// A grid with diagonals through every other point.
    Alquerque,
    /// Rings and spokes.
    Morris,
    /// A grid whose long diagonals count for a win but carry no moves.
    WinningDiagonals,
    /// Moves go up and down, straight or diagonally.
    Upright,
    Diagonal,
    /// Surakarta's grid and loops.
    Loops,
}

/// Cells that the rules single out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zones {
    None,
    /// Each side's goal is where the other starts.
    Homes,
    Centre,
    LastRank,
}

/// The number that stands beside a player's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Tally {
    None,
    Pieces,
    /// The lead in pawns.
    Material,
    Checks,
    Stones,
}

/// What a side is called, after its pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Colour {
    White,
    Black,
    Red,
    Blue,
    First,
    Second,
}

impl Say for Colour {
    fn say(&self, lang: Lang) -> String {
        let text = match self {
            Colour::White => Text::White,
            Colour::Black => Text::Black,
            Colour::Red => Text::Red,
            Colour::Blue => Text::Blue,
            Colour::First => Text::FirstPlayer,
            Colour::Second => Text::SecondPlayer,
        };
        text.say(lang)
    }
}

/// How a game's players write their games down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecordForm {
    Pgn,
    /// Portable Draughts Notation, with this `GameType`.
    Pdn(&'static str),
    /// Squares run together, without the passes. A result may be the count of discs.
    Transcript,
}

/// A game's rules in brief.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Brief {
    pub summary: &'static str,
    pub rules: Vec<&'static str>,
}

/// All the sizes of a game share one look.
#[derive(Debug)]
pub struct Look {
    pub rules: &'static Rulebook,
    pub surface: Surface,
    /// The page's name for the board's colours.
    pub material: &'static str,
    /// The page's name for the shape of the pieces.
    pub men: &'static str,
    pub colours: [Colour; 2],
    pub tally: Tally,
    pub zones: Zones,
    /// Whether diagrams have rank 1 at the top.
    pub is_upside_down: bool,
    /// How many games make a match.
    pub sets: u8,
    /// Whether the game's tournament rules have touch-move.
    pub has_touch_move: bool,
    pub record_form: RecordForm,
    /// The kinds of piece that a side may have: see [`super::scene::SceneMan::kind`].
    pub kinds: &'static str,
    /// Those of them that are drawn as their letter, with their names.
    pub lettered: &'static [(char, Words)],
    /// The files on which a king lands in castling short and long.
    pub castling_files: [u8; 2],
    /// What a position holds beside its pieces and the turn, each on or off.
    pub switches: &'static [Text],
}

impl Look {
    /// White and black pieces, which are counted.
    pub const fn new(rules: &'static Rulebook, surface: Surface, material: &'static str, men: &'static str) -> Look {
        Look {
            rules,
            surface,
            material,
            men,
            colours: [Colour::White, Colour::Black],
            tally: Tally::Pieces,
            zones: Zones::None,
            is_upside_down: false,
            sets: 1,
            has_touch_move: false,
            record_form: RecordForm::Pgn,
            kinds: "m",
            lettered: &[],
            castling_files: [6, 2],
            switches: &[],
        }
    }

    /// Stones on the points of a board of lines.
    pub const fn lined(rules: &'static Rulebook, lines: Lines, material: &'static str) -> Look {
        Look::new(rules, Surface::Lines(lines), material, "stone")
    }

    /// The same look with no number beside the players' names.
    pub const fn uncounted(self) -> Look {
        Look { tally: Tally::None, ..self }
    }

    /// The same look for a race into the other side's home.
    pub const fn race(self) -> Look {
        Look { zones: Zones::Homes, ..self.uncounted() }
    }

    pub fn brief(&self, lang: Lang) -> Brief {
        let rules = self.rules.rules.iter().map(|rule| rule.text[lang as usize]).collect();
        Brief { summary: self.rules.summary[lang as usize], rules }
    }
}

//! The list of games. Everything above this folder meets a game only as a [`Driver`].

mod board_games;
mod chess;
mod driver;
mod erased;
mod lookup;
mod perfect;
pub mod real_rules;
pub mod view;

pub use driver::{Driver, Spelling, Successor};
pub use lookup::{UnknownGame, find};

use crate::boards::kit::look::{Colour, Look};
use crate::chess::Chess;
use crate::game::messages::Lang;
use crate::game::{CastlingStyle, Game, Side};

/// The group that a game belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// Chess, Chess960 and the variants.
    Chess,
    Board,
}

/// Processor time and memory, as `docs/solving.md` measures them.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    pub seconds: u32,
    pub megabytes: u32,
}

impl Effort {
    const fn new(seconds: u32, megabytes: u32) -> Effort {
        Effort { seconds, megabytes }
    }
}

/// A game's names, and the way to start one.
#[derive(Clone, Copy, Debug)]
pub struct GameInfo {
    pub id: &'static str,
    pub name: &'static str,
    pub name_tr: &'static str,
    /// Other names that clients use.
    pub aliases: &'static [&'static str],
    pub family: Family,
    pub castling_style: CastlingStyle,
    /// What it takes to solve the game from its start.
    pub solving: Option<Effort>,
    look: &'static Look,
    /// Whether the rules are FIDE's, from the usual start or from Chess960's.
    has_fide_rules: bool,
    new_driver: fn(&GameInfo) -> Box<dyn Driver>,
}

impl GameInfo {
    pub fn name_in(&self, lang: Lang) -> &'static str {
        if lang == Lang::Turkish { self.name_tr } else { self.name }
    }

    pub fn look(&self) -> &'static Look {
        self.look
    }

    /// Chess or Chess960, and no variant.
    pub fn has_fide_rules(&self) -> bool {
        self.has_fide_rules
    }

    pub fn is_chess960(&self) -> bool {
        self.castling_style == CastlingStyle::KingTakesRook
    }

    /// Chess itself: neither Chess960 nor a variant.
    pub fn is_standard_chess(&self) -> bool {
        self.has_fide_rules && !self.is_chess960()
    }

    /// Whether the black pieces move first, as in Othello.
    pub fn black_begins(&self) -> bool {
        self.look.colours[0] == Colour::Black
    }

    /// Turns a side, of which White moves first, into the colour that people and records call it by; and back.
    pub fn colour(&self, side: Side) -> Side {
        if self.black_begins() { !side } else { side }
    }

    /// The game of which this is another size, or else itself.
    pub fn full_size(&self) -> &GameInfo {
        all().find(|game| std::ptr::eq(game.look, self.look)).unwrap_or(self)
    }

    /// A new game at its start position.
    pub fn driver(&self) -> Box<dyn Driver> {
        (self.new_driver)(self)
    }
}

impl PartialEq for GameInfo {
    fn eq(&self, other: &GameInfo) -> bool {
        self.id == other.id
    }
}

/// Constants behind one call: every game would be compiled for the unit tests if these were statics, and for each
/// caller if this were inlined.
#[inline(never)]
fn entries() -> [&'static [GameInfo]; 2] {
    [chess::ENTRIES, board_games::ENTRIES]
}

/// Every game, chess first.
pub fn all() -> impl Iterator<Item = &'static GameInfo> {
    entries().into_iter().flatten()
}

/// Standard chess.
pub fn chess() -> &'static GameInfo {
    &entries()[0][0]
}

pub fn chess960() -> &'static GameInfo {
    &entries()[0][1]
}

/// Whether `fen` has a right to castle that only Chess960 has.
pub fn needs_chess960(fen: &str) -> bool {
    Chess::from_fen(fen).is_ok_and(|position| position.board().has_chess960_castling())
}

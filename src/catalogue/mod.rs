//! The list of games. Everything above this folder meets a game only as a [`Driver`].

mod board_games;
mod chess_games;
mod driver;
mod lookup;
mod perfect;

pub use driver::{Driver, Spelling, Successor};
pub use lookup::{UnknownGame, find};

use crate::game::messages::Lang;
use crate::game::{CastlingStyle, Searcher};
use crate::solve::Solvable;

/// The group that a game belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// Chess, Chess960 and the variants.
    Chess,
    Board,
}

/// A game's names, and the way to start one.
#[derive(Debug)]
pub struct Entry {
    pub id: &'static str,
    pub name: &'static str,
    pub name_tr: &'static str,
    /// Other names that clients use.
    pub aliases: &'static [&'static str],
    pub family: Family,
    pub castling_style: CastlingStyle,
    new_driver: fn(&'static str) -> Box<dyn Driver>,
}

impl Entry {
    const fn new<G: Solvable, S: Searcher<G>>(id: &'static str, name: &'static str, name_tr: &'static str) -> Entry {
        Entry {
            id,
            name,
            name_tr,
            aliases: &[],
            family: Family::Board,
            castling_style: CastlingStyle::KingSteps,
            new_driver: driver::GameDriver::<G, S>::boxed,
        }
    }

    pub fn name_in(&self, lang: Lang) -> &'static str {
        if lang == Lang::Turkish { self.name_tr } else { self.name }
    }

    /// A new game at its start position.
    pub fn driver(&self) -> Box<dyn Driver> {
        let mut driver = (self.new_driver)(self.id);
        driver.set_castling_style(self.castling_style);
        driver
    }
}

/// Every game, chess first.
pub fn all() -> impl Iterator<Item = &'static Entry> {
    chess_games::ENTRIES.iter().chain(board_games::ENTRIES)
}

/// Standard chess.
pub fn chess() -> &'static Entry {
    &chess_games::ENTRIES[0]
}

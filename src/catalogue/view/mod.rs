//! A game's board for the page and the terminal: its drawing, and its moves as the legs that a hand makes.
//!
//! All of it follows from the game's look, its cells and scenes, and its move strings.

mod change;
mod layout;
mod loops;
mod ways;

pub use change::Change;
pub use layout::{Layout, Link, Tone};
pub use ways::{Act, Leg, Way};

pub use crate::boards::kit::look::{Brief, Colour, Lines, Look, Surface, Tally, Zones};
pub use crate::boards::kit::scene::{Cell, Scene, SceneMan, pit_name, store_name};
pub use crate::boards::kit::setup::Setup;
use crate::catalogue::{Family, GameInfo};

/// A file and a rank, from 0.
pub type Place = (i32, i32);

/// One game's board.
pub struct View {
    pub look: &'static Look,
    pub is_chess: bool,
    /// See [`GameInfo::has_chess_pieces`].
    pub has_chess_pieces: bool,
    pub files: i32,
    pub ranks: i32,
    pub cells: Vec<Cell>,
}

impl View {
    pub fn of(game: &GameInfo) -> View {
        let cells = game.driver().cells();
        let files = cells.iter().map(|cell| cell.place.0 + 1).max().unwrap_or(1);
        let ranks = cells.iter().map(|cell| cell.place.1 + 1).max().unwrap_or(1);
        let is_chess = game.family == Family::Chess;
        View { look: game.look(), is_chess, has_chess_pieces: game.has_chess_pieces(), files, ranks, cells }
    }

    pub fn name_at(&self, place: Place) -> Option<&str> {
        self.cells.iter().find(|cell| cell.place == place).map(|cell| cell.name.as_str())
    }

    pub fn place_of(&self, name: &str) -> Option<Place> {
        self.cells.iter().find(|cell| cell.name == name).map(|cell| cell.place)
    }
}

pub fn file_letter(file: i32) -> char {
    char::from(b'a' + file as u8)
}

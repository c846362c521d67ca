//! What each game looks like, as data for the page and the terminal: its board, its pieces, and its moves as the
//! legs that a hand makes.
//!
//! All of it is read from FENs and move strings, so a game in the common notation needs only a line in `looks.rs`
//! and a paragraph in `rules/`, and is playable even without those.

mod brief;
mod change;
mod layout;
mod looks;
mod loops;
mod scene;
mod ways;

pub use brief::Brief;
pub use change::Change;
pub use layout::{Layout, Link, Tone};
pub use looks::{Colour, Lines, Look, Surface, Tally};
pub use scene::{Man, Scene};
pub use ways::{Act, Leg, Way};

use crate::boards::draughts::numbered;
use crate::catalogue::{Entry, Family};
use crate::game::Side;

/// A file and a rank, from 0.
pub type Place = (i32, i32);

/// Somewhere that a piece or a stone can be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Point {
    pub name: String,
    pub place: Place,
}

/// One game's board.
pub struct View {
    pub look: &'static Look,
    pub is_chess: bool,
    pub files: i32,
    pub ranks: i32,
    pub points: Vec<Point>,
}

impl View {
    pub fn of(game: &Entry) -> View {
        let (look, start) = (Look::of(game), game.driver().fen());
        let points: Vec<Point> = match look.surface {
            Surface::Numbered => (1..=numbered::SQUARES).map(numbered_point).collect(),
            Surface::Pits => pits(start.split('/').next().map_or(0, |row| row.split(',').count() as i32)),
            _ => scene::read_grid(&start).map(|(place, _)| Point { name: grid_name(place), place }).collect(),
        };
        let extent = |of: fn(Place) -> i32| points.iter().map(|point| of(point.place) + 1).max().unwrap_or(1);
        let (files, ranks) = (extent(|place| place.0), extent(|place| place.1));
        View { look, is_chess: game.family == Family::Chess, files, ranks, points }
    }

    pub fn name_at(&self, place: Place) -> Option<&str> {
        self.points.iter().find(|point| point.place == place).map(|point| point.name.as_str())
    }

    pub fn place_of(&self, name: &str) -> Option<Place> {
        self.points.iter().find(|point| point.name == name).map(|point| point.place)
    }
}

fn grid_name((file, rank): Place) -> String {
    format!("{}{}", file_letter(file), rank + 1)
}

pub fn file_letter(file: i32) -> char {
    char::from(b'a' + file as u8)
}

fn numbered_point(square: u8) -> Point {
    let (file, rank) = numbered::place(square);
    Point { name: square.to_string(), place: (file.into(), rank.into()) }
}

pub fn pit_name(side: Side, pit: impl std::fmt::Display) -> String {
    format!("{}{pit}", side.letter())
}

pub fn store_name(side: Side) -> String {
    pit_name(side, 's')
}

/// Each side's pits and then its store, in the order of sowing.
fn pits(count: i32) -> Vec<Point> {
    let row = |side: Side| {
        (1..=count + 1).map(move |pit| Point {
            name: if pit > count { store_name(side) } else { pit_name(side, pit) },
            place: side.pick((pit, 0), (count + 1 - pit, 1)),
        })
    };
    Side::BOTH.into_iter().flat_map(row).collect()
}

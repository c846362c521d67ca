//! How Hexxagon looks.

use super::Hexxagon;
use super::words::RULES;
use crate::boards::kit::look::{Colour, Look, Surface};
use crate::boards::kit::scene::{Cell, Scene, Visible, cells_of};

pub static LOOK: Look =
    Look { colours: [Colour::Red, Colour::Blue], ..Look::new(&RULES, Surface::Hexagons, "night", "stone") };

impl Visible for Hexxagon {
    fn cells(&self) -> Vec<Cell> {
        cells_of(self.grid())
    }

    fn scene(&self) -> Scene {
        Scene::of_board(self.grid(), self.board)
    }
}

//! How Conquer looks.

use super::words::RULES;
use super::{Conquer, Geometry};
use crate::boards::kit::Size;
use crate::boards::kit::look::{Lines, Look, Surface};
use crate::boards::kit::scene::{Cell, Scene, Visible, cells_of};
use crate::boards::kit::setup::Setup;

pub static LOOK: Look = Look::new(&RULES, Surface::Lines(Lines::Grid), "clay", "disc");

impl<S: Size<Geometry>> Visible for Conquer<S> {
    fn cells(&self) -> Vec<Cell> {
        cells_of(self.grid())
    }

    fn scene(&self) -> Scene {
        Scene::of_board(self.grid(), self.board)
    }

    fn fen_of(&self, setup: &Setup) -> String {
        setup.fen(&self.cells()) + " 0"
    }
}

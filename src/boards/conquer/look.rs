//! How Conquer looks.

use super::{Conquer, Geometry};
use crate::boards::kit::Size;
use crate::boards::kit::look::{Lines, Look, Surface, rule_texts};
use crate::boards::kit::scene::{Cell, Scene, Visible, cells_of};

pub static LOOK: Look = Look::new(rule_texts!("conquer"), Surface::Lines(Lines::Grid), "clay", "disc");

impl<S: Size<Geometry>> Visible for Conquer<S> {
    fn cells(&self) -> Vec<Cell> {
        cells_of(self.grid())
    }

    fn scene(&self) -> Scene {
        Scene::of_board(self.grid(), self.board)
    }
}

//! How Corners looks.

use super::words::RULES;
use super::{Corners, Geometry};
use crate::boards::kit::Size;
use crate::boards::kit::look::{Look, Surface};
use crate::boards::kit::scene::{Cell, Scene, Visible, cells_of};

pub static LOOK: Look = Look::new(&RULES, Surface::Checkered, "olive", "draught").race();

impl<S: Size<Geometry>> Visible for Corners<S> {
    fn cells(&self) -> Vec<Cell> {
        cells_of(self.grid())
    }

    fn scene(&self) -> Scene {
        Scene::of_board(self.grid(), self.board)
    }
}

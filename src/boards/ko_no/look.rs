//! How Ko No looks.

use super::words::RULES;
use super::{Geometry, KoNo};
use crate::boards::kit::Size;
use crate::boards::kit::look::{Lines, Look};
use crate::boards::kit::scene::{Cell, Scene, Visible, cells_of};

pub static LOOK: Look = Look::lined(&RULES, Lines::Grid, "bamboo");

impl<S: Size<Geometry>> Visible for KoNo<S> {
    fn cells(&self) -> Vec<Cell> {
        cells_of(self.grid())
    }

    fn scene(&self) -> Scene {
        Scene::of_board(self.grid(), self.board)
    }
}

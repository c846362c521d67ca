//! How Fanorona looks.

use super::words::{HANDOUT_RULES, RULES};
use super::{Fanorona, Geometry};
use crate::boards::kit::Size;
use crate::boards::kit::look::{Lines, Look};
use crate::boards::kit::scene::{Cell, Scene, Visible, cells_of};

pub static LOOK: Look = Look::lined(&RULES, Lines::Alquerque, "clay");
pub static HANDOUT_LOOK: Look = Look::lined(&HANDOUT_RULES, Lines::Alquerque, "clay");

impl<S: Size<Geometry>, const HANDOUT: bool> Visible for Fanorona<S, HANDOUT> {
    fn cells(&self) -> Vec<Cell> {
        cells_of(self.grid())
    }

    fn scene(&self) -> Scene {
        Scene::of_board(self.grid(), self.board)
    }
}

//! How Four Stones looks.

use super::words::RULES;
use super::{FourStones, GRID};
use crate::boards::kit::look::{Lines, Look};
use crate::boards::kit::scene::{Cell, Scene, Visible, cells_of};

pub static LOOK: Look = Look::lined(&RULES, Lines::Grid, "clay").uncounted();

impl Visible for FourStones {
    fn cells(&self) -> Vec<Cell> {
        cells_of(&GRID)
    }

    fn scene(&self) -> Scene {
        Scene::of_board(&GRID, self.board).with_hands(self.reserves)
    }
}

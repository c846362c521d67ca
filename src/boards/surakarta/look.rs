//! How Surakarta looks.

use super::words::RULES;
use super::{GRID, Surakarta};
use crate::boards::kit::look::{Lines, Look};
use crate::boards::kit::scene::{Cell, Scene, Visible, cells_of};

pub static LOOK: Look = Look::lined(&RULES, Lines::Loops, "maple");

impl Visible for Surakarta {
    fn cells(&self) -> Vec<Cell> {
        cells_of(&GRID)
    }

    fn scene(&self) -> Scene {
        Scene::of_board(&GRID, self.board)
    }
}

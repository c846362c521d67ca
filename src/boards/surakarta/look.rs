//! How Surakarta looks.

use super::{GRID, Surakarta};
use crate::boards::kit::look::{Lines, Look, rule_texts};
use crate::boards::kit::scene::{Cell, Scene, Visible, cells_of};

pub static LOOK: Look = Look::lined(rule_texts!("surakarta"), Lines::Loops, "maple");

impl Visible for Surakarta {
    fn cells(&self) -> Vec<Cell> {
        cells_of(&GRID)
    }

    fn scene(&self) -> Scene {
        Scene::of_board(&GRID, self.board)
    }
}

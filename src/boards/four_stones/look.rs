//! How Four Stones looks.

use super::{FourStones, GRID};
use crate::boards::kit::look::{Lines, Look, rule_texts};
use crate::boards::kit::scene::{Cell, Scene, Visible, cells_of};

pub static LOOK: Look = Look::lined(rule_texts!("four-stones"), Lines::Grid, "clay").uncounted();

impl Visible for FourStones {
    fn cells(&self) -> Vec<Cell> {
        cells_of(&GRID)
    }

    fn scene(&self) -> Scene {
        Scene::of_board(&GRID, self.board).with_hands(self.reserves)
    }
}

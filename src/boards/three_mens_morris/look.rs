//! How three men's morris looks.

use super::words::RULES;
use super::{GRID, ThreeMensMorris};
use crate::boards::kit::look::{Lines, Look};
use crate::boards::kit::scene::{Cell, Scene, Visible, cells_of};

pub static LOOK: Look = Look::lined(&RULES, Lines::WinningDiagonals, "marble").uncounted();

impl Visible for ThreeMensMorris {
    fn cells(&self) -> Vec<Cell> {
        cells_of(&GRID)
    }

    fn scene(&self) -> Scene {
        Scene::of_board(&GRID, self.board).with_hands(self.hands)
    }
}

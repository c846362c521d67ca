//! How Five Path and Five Field Kono look.

use super::words::{KONO_RULES, RULES};
use super::{FivePath, GRID};
use crate::boards::kit::look::{Lines, Look};
use crate::boards::kit::scene::{Cell, Scene, Visible, cells_of};

pub static LOOK: Look = Look::lined(&RULES, Lines::Upright, "bamboo").race();
pub static KONO_LOOK: Look = Look::lined(&KONO_RULES, Lines::Diagonal, "bamboo").race();

impl<const KONO: bool> Visible for FivePath<KONO> {
    fn cells(&self) -> Vec<Cell> {
        cells_of(&GRID)
    }

    fn scene(&self) -> Scene {
        Scene::of_board(&GRID, self.board)
    }
}

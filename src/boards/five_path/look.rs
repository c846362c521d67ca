//! How Five Path and Five Field Kono look.

use super::{FivePath, GRID};
use crate::boards::kit::look::{Lines, Look, rule_texts};
use crate::boards::kit::scene::{Cell, Scene, Visible, cells_of};

pub static LOOK: Look = Look::lined(rule_texts!("five-path"), Lines::Upright, "bamboo").race();
pub static KONO_LOOK: Look = Look::lined(rule_texts!("five-field-kono"), Lines::Diagonal, "bamboo").race();

impl<const KONO: bool> Visible for FivePath<KONO> {
    fn cells(&self) -> Vec<Cell> {
        cells_of(&GRID)
    }

    fn scene(&self) -> Scene {
        Scene::of_board(&GRID, self.board)
    }
}

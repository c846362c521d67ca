//! How Victorious looks.

use super::{Geometry, Victorious};
use crate::boards::kit::Size;
use crate::boards::kit::look::{Lines, Look, rule_texts};
use crate::boards::kit::scene::{Cell, Scene, Visible, cells_of};

pub static LOOK: Look = Look::lined(rule_texts!("victorious"), Lines::Grid, "bamboo");

impl<S: Size<Geometry>> Visible for Victorious<S> {
    fn cells(&self) -> Vec<Cell> {
        cells_of(self.grid())
    }

    fn scene(&self) -> Scene {
        Scene::of_board(self.grid(), self.board)
    }
}

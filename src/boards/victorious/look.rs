//! How Victorious looks.

use super::words::RULES;
use super::{Geometry, Phase, Victorious};
use crate::boards::kit::Size;
use crate::boards::kit::look::{Lines, Look};
use crate::boards::kit::scene::{Cell, Scene, Visible, cells_of};
use crate::boards::kit::setup::Setup;
use crate::game::messages::Text;

pub static LOOK: Look = Look { switches: &[Text::StillPlacing], ..Look::lined(&RULES, Lines::Grid, "bamboo") };

impl<S: Size<Geometry>> Visible for Victorious<S> {
    fn cells(&self) -> Vec<Cell> {
        cells_of(self.grid())
    }

    fn scene(&self) -> Scene {
        Scene::of_board(self.grid(), self.board)
    }

    fn fen_of(&self, setup: &Setup) -> String {
        setup.fen(&self.cells()) + if setup.is_on(0) { " p 0 0" } else { " m 0 0" }
    }

    fn switches(&self) -> Vec<bool> {
        vec![self.phase == Phase::Placing]
    }
}

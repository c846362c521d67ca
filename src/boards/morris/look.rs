//! How nine and six men's morris look.

use super::Morris;
use super::words::{RULES, SIX_MENS_RULES};
use crate::boards::kit::look::{Lines, Look};
use crate::boards::kit::scene::{Cell, Scene, Visible, cells_of};

pub static LOOK: Look = Look::lined(&RULES, Lines::Morris, "maple").uncounted();
pub static SIX_MENS_LOOK: Look = Look::lined(&SIX_MENS_RULES, Lines::Morris, "maple").uncounted();

impl<const MEN: u8> Visible for Morris<MEN> {
    fn cells(&self) -> Vec<Cell> {
        cells_of(Self::GRID)
    }

    fn scene(&self) -> Scene {
        Scene::of_board(Self::GRID, self.board).with_hands(self.hands)
    }
}

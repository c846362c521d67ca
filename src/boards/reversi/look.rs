//! How Reversi and Othello look.

use super::words::{OTHELLO_RULES, RULES};
use super::{Discs, Geometry};
use crate::boards::kit::Size;
use crate::boards::kit::look::{Colour, Look, RecordForm, Surface};
use crate::boards::kit::scene::{Cell, Scene, Visible, cells_of};

pub static LOOK: Look = Look {
    colours: [Colour::Black, Colour::White],
    is_upside_down: true,
    record_form: RecordForm::Transcript,
    ..Look::new(&RULES, Surface::Squares, "baize", "disc")
};
pub static OTHELLO_LOOK: Look = Look { rules: &OTHELLO_RULES, ..LOOK };

impl<S: Size<Geometry>, const LONG_RUNS: bool> Visible for Discs<S, LONG_RUNS> {
    fn cells(&self) -> Vec<Cell> {
        cells_of(&self.geometry().grid)
    }

    fn scene(&self) -> Scene {
        Scene::of_board(&self.geometry().grid, self.board)
    }
}

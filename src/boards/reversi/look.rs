//! How Reversi and Othello look.

use super::{Discs, Geometry};
use crate::boards::kit::Size;
use crate::boards::kit::look::{Colour, Look, RecordForm, Surface, rule_texts};
use crate::boards::kit::scene::{Cell, Scene, Visible, cells_of};
use crate::game::messages::Text;

pub static LOOK: Look = Look {
    colours: [Colour::Black, Colour::White],
    is_upside_down: true,
    record_form: RecordForm::Transcript,
    caution: Some(Text::ReversiIsNotOthello),
    ..Look::new(rule_texts!("reversi"), Surface::Squares, "baize", "disc")
};
pub static OTHELLO_LOOK: Look = Look { rule_texts: rule_texts!("othello"), caution: None, ..LOOK };

impl<S: Size<Geometry>, const LONG_RUNS: bool> Visible for Discs<S, LONG_RUNS> {
    fn cells(&self) -> Vec<Cell> {
        cells_of(&self.geometry().grid)
    }

    fn scene(&self) -> Scene {
        Scene::of_board(&self.geometry().grid, self.board)
    }
}

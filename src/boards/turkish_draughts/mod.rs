//! Turkish draughts: men and flying kings that move along ranks and files.

mod eval;
mod rules;
mod words;

use super::draughts::Draughts;
use super::kit::look::{Look, RecordForm, Surface};
use super::kit::{Direction, Grid};

const GRID: Grid = Grid::rectangle(8, 8);
const UP: Direction = GRID.straight[0];
const RIGHT: Direction = GRID.straight[1];
const DOWN: Direction = GRID.straight[2];
const LEFT: Direction = GRID.straight[3];

pub static LOOK: Look = Look {
    kinds: "mc",
    record_form: RecordForm::Pdn("30"),
    has_touch_move: true,
    ..Look::new(&words::RULES, Surface::Squares, "maple", "draught")
};

#[derive(Clone, Copy)]
pub struct TurkishRules;

pub type TurkishDraughts = Draughts<TurkishRules>;

//! International draughts: men and flying kings on the dark squares of a 10x10 board.

mod eval;
pub mod numbered;
mod rules;
mod words;

use super::draughts::Draughts;
use super::kit::Direction;
use super::kit::look::{Look, RecordForm, Surface};
use numbered::GRID;

const UP_RIGHT: Direction = GRID.diagonal[0];
const DOWN_RIGHT: Direction = GRID.diagonal[1];
const DOWN_LEFT: Direction = GRID.diagonal[2];
const UP_LEFT: Direction = GRID.diagonal[3];

pub static LOOK: Look = Look {
    kinds: "mc",
    record_form: RecordForm::Pdn("20"),
    ..Look::new(&words::RULES, Surface::Numbered, "walnut", "draught")
};

#[derive(Clone, Copy)]
pub struct InternationalRules;

pub type InternationalDraughts = Draughts<InternationalRules>;

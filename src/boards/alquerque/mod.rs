//! Alquerque: chains of short jumps in any direction along the lines of a 5x5 board.

mod eval;
mod rules;
mod words;

use super::draughts::Draughts;
use super::kit::look::{Lines, Look};
use super::kit::{Direction, Grid};

const GRID: Grid = Grid::rectangle(5, 5);
const LINES: [Direction; 8] = GRID.compass(GRID.even_points());

pub static LOOK: Look = Look::lined(&words::RULES, Lines::Alquerque, "marble");

#[derive(Clone, Copy)]
pub struct AlquerqueRules;

pub type Alquerque = Draughts<AlquerqueRules>;

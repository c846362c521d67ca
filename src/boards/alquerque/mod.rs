//! Alquerque: chains of short jumps in any direction along the lines of a 5x5 board.

mod eval;
mod rules;

use super::draughts::Draughts;
use super::kit::look::{Lines, Look, rule_texts};
use super::kit::{Direction, Grid};

const GRID: Grid = Grid::rectangle(5, 5);
const LINES: [Direction; 8] = GRID.compass(GRID.even_points());

pub static LOOK: Look = Look::lined(rule_texts!("alquerque"), Lines::Alquerque, "marble");

#[derive(Clone, Copy)]
pub struct AlquerqueRules;

pub type Alquerque = Draughts<AlquerqueRules>;

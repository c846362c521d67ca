//! Surakarta: steps to any neighbour, and captures that travel round the loops at the corners.

mod eval;
mod look;
mod rules;
mod solver;
mod words;

pub use look::LOOK;

use super::kit::*;

const COUNTER_LIMIT: u16 = 50;
pub const GRID: Grid = Grid::rectangle(6, 6);
const NEIGHBOURS: [Direction; 8] = GRID.compass(GRID.points);
/// The places on one circuit. A point where it crosses itself is two of them.
const PLACES: u32 = 24;

/// The small circuit and the large one. A loop follows every sixth place.
pub const CIRCUITS: [[Point; PLACES as usize]; 2] = [circuit(1), circuit(2)];

const fn circuit(near: u8) -> [Point; PLACES as usize] {
    let far = 5 - near;
    let mut places = [0; PLACES as usize];
    let mut step = 0;
    while step < 6 {
        let index = step as usize;
        places[index] = 6 * near + step;
        places[index + 6] = 6 * step + far;
        places[index + 12] = 6 * far + 5 - step;
        places[index + 18] = 6 * (5 - step) + near;
        step += 1;
    }
    places
}

#[derive(Clone, Copy)]
pub struct Surakarta {
    board: Board,
}

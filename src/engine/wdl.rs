//! The WDL model: from a score to the chances of a win, a draw and a loss.
//!
//! benches/wdl/fit.py fits the constants.

use super::eval::material;
use crate::chess::Board;
use crate::game::Side;
use crate::game::score::{Value, is_decided};

/// The score at which half of the games are won, on an empty board and with all the material.
const EVEN_ODDS: (f64, f64) = (204.0, 75.0);
/// The further score that multiplies the odds of a win by e, likewise.
const SPREAD: (f64, f64) = (38.0, 52.0);
const FULL_MATERIAL: f64 = 78.0;

/// Per mille, adding up to 1000.
pub(super) fn chances(value: Value, board: &Board) -> [u32; 3] {
    if is_decided(value) {
        return if value > 0 { [1000, 0, 0] } else { [0, 0, 1000] };
    }
    let fullness = (f64::from(material(board, Side::White) + material(board, Side::Black)) / FULL_MATERIAL).min(1.0);
    let [even_odds, spread] = [EVEN_ODDS, SPREAD].map(|(bare, full)| bare + (full - bare) * fullness);
    let wins = |value: Value| (1000.0 / (1.0 + ((even_odds - f64::from(value)) / spread).exp())) as u32;
    [wins(value), 1000 - wins(value) - wins(-value), wins(-value)]
}

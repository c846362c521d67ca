//! A figure over the games of a match, as inline SVG.

use crate::support::plot::{Axis, Plot, range_around};

/// A figure as it stood after some games.
pub(super) struct Reading {
    pub games: u64,
    pub value: f64,
    /// Half the height of the band around it.
    pub error: f64,
}

/// `levels` are dashed lines with their labels, which always show.
pub(super) fn svg(label: &str, readings: &[Reading], levels: &[(f64, &str)]) -> String {
    let mut shown = vec![-1.0, 1.0];
    shown.extend(levels.iter().map(|&(level, _)| level));
    // The first few games swing so widely that they would flatten the rest.
    for reading in &readings[readings.len() / 10..] {
        shown.extend([reading.value - reading.error, reading.value + reading.error]);
    }
    let games = readings.last().map_or(1, |reading| reading.games);
    let mut plot =
        Plot::new(Axis::numbered(0.0..games as f64, 1.0), Axis::numbered(range_around(&shown), 0.5), "games");
    let line = |errors: f64| -> Vec<(f64, f64)> {
        readings.iter().map(|reading| (reading.games as f64, reading.value + errors * reading.error)).collect()
    };
    plot.band("band", &line(-1.0), &line(1.0));
    plot.curve(None, &line(0.0));
    for &(level, name) in levels {
        plot.level(level, name);
    }
    plot.inline(&format!("{label} over games"))
}

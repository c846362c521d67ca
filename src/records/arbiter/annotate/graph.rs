//! The course of a game as an SVG graph of the first mover's expected score.

use super::Annotated;
use crate::game::Side;
use crate::game::messages::{Lang, Text};
use crate::support::plot::{Axis, Plot};

const MOST_LABELS: usize = 10;

/// Each marked move is a dot that links to `{anchor}-{ply}`.
pub(super) fn draw(game: &Annotated, anchor: &str, lang: Lang) -> String {
    let plies = &game.pending.plies;
    let last = plies.len() as f64;
    let whites = plies.iter().filter(|ply| ply.at.side == Side::White);
    let labelled = whites.step_by((plies.len() / 2 / MOST_LABELS).max(1));
    let numbers = labelled.map(|ply| (ply.at.ply as f64, ply.at.number.to_string())).collect();
    let mut plot = Plot::new(Axis::labelled(0.0..last, numbers), Axis::labelled(0.0..1.0, Vec::new()), "");

    let point = |ply: usize| (ply as f64, game.evaluations[ply].expected_score(Side::White));
    let course: Vec<(f64, f64)> = (0..=plies.len()).map(point).collect();
    plot.band("white-share", &[(0.0, 0.0), (last, 0.0)], &course);
    plot.band("black-share", &course, &[(0.0, 1.0), (last, 1.0)]);
    plot.level(0.5, "");
    for (ply, marked) in game.marked() {
        let title = format!("{} {}{}", ply.at, ply.text, marked.mark.symbol());
        plot.dot(&marked.mark.class(), point(ply.at.ply), &title, &format!("{anchor}-{}", ply.at.ply));
    }
    plot.inline(&lang.phrase(Text::GraphLabel, &[&game.pending.report.game.colour(Side::White)])) + "\n"
}

//! The course of a game as an SVG graph of White's expected score.

use html_escape::encode_text;

use super::Annotated;
use crate::game::Side;
use crate::game::messages::{Lang, Text};

const WIDTH: f64 = 800.0;
const HEIGHT: f64 = 200.0;
/// Room for a dot on the edge, and under the graph for the move numbers.
const MARGIN: f64 = 10.0;
const MOST_LABELS: usize = 10;

/// Each marked move is a dot that links to `{anchor}-{ply}`.
pub(super) fn draw(game: &Annotated, anchor: &str, lang: Lang) -> String {
    let plies = &game.study.plies;
    let x = |ply: usize| WIDTH * ply as f64 / plies.len().max(1) as f64;
    let y = |ply: usize| HEIGHT * game.evaluations[ply].expected_score(Side::Black);
    let curve: String = (0..=plies.len()).map(|ply| format!("{:.1},{:.1} ", x(ply), y(ply))).collect();
    let mut svg = format!(
        "<svg class=\"graph\" viewBox=\"-{MARGIN} -{MARGIN} {} {}\" role=\"group\" aria-label=\"{}\">\
         <rect class=\"black-share\" width=\"{WIDTH}\" height=\"{HEIGHT}\"/>\
         <polygon class=\"white-share\" points=\"0,{HEIGHT} {curve}{WIDTH},{HEIGHT}\"/>\
         <path class=\"level\" d=\"M0 {}H{WIDTH}\"/>",
        WIDTH + 2.0 * MARGIN,
        HEIGHT + 4.0 * MARGIN,
        lang.text(Text::GraphLabel),
        HEIGHT / 2.0,
    );
    let whites = plies.iter().filter(|ply| ply.at.side == Side::White);
    for ply in whites.step_by((plies.len() / 2 / MOST_LABELS).max(1)) {
        svg += &format!("<text x=\"{:.1}\" y=\"{}\">{}</text>", x(ply.at.ply), HEIGHT + 2.2 * MARGIN, ply.at.number);
    }
    for (ply, lapse) in game.marked() {
        svg += &format!(
            "<a href=\"#{anchor}-{}\"><circle class=\"{}\" cx=\"{:.1}\" cy=\"{:.1}\" r=\"6\">\
             <title>{} {}{}</title></circle></a>",
            ply.at.ply,
            lapse.mark.class(),
            x(ply.at.ply),
            y(ply.at.ply),
            ply.at,
            encode_text(&ply.text),
            lapse.mark.symbol(),
        );
    }
    svg + "</svg>\n"
}

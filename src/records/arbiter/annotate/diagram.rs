//! A position as an SVG diagram, or for a board game as its drawing in text.

use html_escape::{encode_double_quoted_attribute, encode_text};

use crate::catalogue::{Entry, Family};
use crate::chess::{Piece, Square};

/// The empty board and the arrowheads, which every diagram on a page shares.
pub(super) fn definitions() -> String {
    let squares = (0..8).flat_map(|row| (0..8).map(move |column| (column, row)));
    let dark: String =
        squares.filter(|(x, y)| (x + y) % 2 == 1).map(|(x, y)| format!("M{x}0 {y}0h10v10h-10z")).collect();
    let labels = ('a'..='h').zip(0..).map(|(file, index)| {
        format!("<text x=\"{index}5\" y=\"83.5\">{file}</text><text x=\"-2.2\" y=\"{index}6\">{}</text>", 8 - index)
    });
    let heads = ["played", "better"].map(|class| {
        format!(
            "<marker id=\"{class}\" viewBox=\"0 0 4 4\" refX=\"2.5\" refY=\"2\" markerWidth=\"3\" markerHeight=\"3\" \
             orient=\"auto\"><path class=\"{class}-head\" d=\"M0 0L4 2L0 4z\"/></marker>"
        )
    });
    format!(
        "<svg class=\"definitions\" aria-hidden=\"true\"><defs>{}<g id=\"board\">\
         <rect width=\"80\" height=\"80\" fill=\"#ecdfc6\"/><path d=\"{dark}\" fill=\"#ab8a66\"/>\
         <g class=\"labels\">{}</g></g></defs></svg>\n",
        heads.concat(),
        labels.collect::<String>(),
    )
}

/// `arrows` pairs a class of the style sheet with a move in the protocols' spelling.
pub(super) fn draw(game: &Entry, fen: &str, arrows: &[(&str, &str)]) -> String {
    if game.family != Family::Chess {
        let mut board = game.driver();
        let drawing = board.load(fen).map_or_else(|_| fen.to_owned(), |_| board.drawing());
        return format!("<pre>{}</pre>", encode_text(&drawing));
    }
    let label = encode_double_quoted_attribute(fen);
    let mut svg = format!(
        "<svg class=\"diagram\" viewBox=\"-4 0 84 85\" role=\"img\" aria-label=\"{label}\"><use href=\"#board\"/>"
    );
    let (placement, pockets) = fen.split(' ').next().map_or(("", ""), |men| men.split_once('[').unwrap_or((men, "")));
    for (row, rank) in placement.split('/').enumerate() {
        let mut column = 0;
        for letter in rank.chars() {
            column += letter.to_digit(10).unwrap_or(0);
            if let Some(piece) = Piece::from_letter(letter) {
                let (class, figure) = (piece.side().letter(), figure(piece));
                svg += &format!("<text class=\"{class}\" x=\"{column}5\" y=\"{row}8.3\">{figure}</text>");
                column += 1;
            }
        }
    }
    svg.extend(arrows.iter().filter_map(|(class, mv)| arrow(class, mv.as_bytes())));
    let held = pockets.trim_end_matches(']');
    svg + "</svg>" + &if held.is_empty() { String::new() } else { format!("<pre>[{}]</pre>", encode_text(held)) }
}

/// The solid figure, which the style sheet colours. The selector after it keeps a phone from drawing an emoji.
fn figure(piece: Piece) -> String {
    format!("{}\u{fe0e}", ['♟', '♞', '♝', '♜', '♛', '♚'][piece.role()])
}

fn arrow(class: &str, mv: &[u8]) -> Option<String> {
    let centre = |name| Square::parse(name).map(|square| (10 * square.file() + 5, 75 - 10 * square.rank()));
    let (x, y) = centre(mv.get(2..4)?)?;
    Some(match centre(&mv[..2]) {
        Some((from_x, from_y)) => {
            format!("<path class=\"{class}\" d=\"M{from_x} {from_y}L{x} {y}\" marker-end=\"url(#{class})\"/>")
        }
        None => format!("<circle class=\"{class}\" cx=\"{x}\" cy=\"{y}\" r=\"4\"/>"),
    })
}

//! A position as an SVG diagram, or for a board game as its drawing in text.

use html_escape::{encode_double_quoted_attribute, encode_text};

use crate::catalogue::GameInfo;
use crate::chess::{Piece, Role, Square};
use crate::game::Side;
use crate::records::chess_game::ChessGame;
use crate::records::position::AnyPosition;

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
pub(super) fn draw(game: &GameInfo, fen: &str, arrows: &[(&str, &str)]) -> String {
    let Some(Ok((chess, _))) = ChessGame::start(game, Some(fen)) else {
        let mut board = game.driver();
        let drawing = if board.load(fen).is_ok() { board.drawing() } else { fen.to_owned() };
        return format!("<pre>{}</pre>", encode_text(&drawing));
    };
    let position = chess.position();
    let label = encode_double_quoted_attribute(fen);
    let mut html = format!(
        "<svg class=\"diagram\" viewBox=\"-4 0 84 85\" role=\"img\" aria-label=\"{label}\"><use href=\"#board\"/>"
    );
    for row in 0..8 {
        for column in 0..8 {
            if let Some(piece) = position.piece_at(Square::new(column, 7 - row)) {
                let class = piece.side().letter();
                html += &format!("<text class=\"{class}\" x=\"{column}5\" y=\"{row}8.3\">{}</text>", figure(piece));
            }
        }
    }
    html.extend(arrows.iter().filter_map(|(class, mv)| arrow(class, mv.as_bytes())));
    html += "</svg>";
    let held = pockets(position);
    if !held.is_empty() {
        html += &format!("<pre>[{held}]</pre>");
    }
    html
}

/// The letters of the pieces that wait to be dropped.
fn pockets(position: &dyn AnyPosition) -> String {
    let mut letters = String::new();
    for side in Side::BOTH {
        for role in Role::ALL.into_iter().rev() {
            let piece = Piece::new(side, role);
            letters.extend(std::iter::repeat_n(piece.letter(), position.in_pocket(piece).into()));
        }
    }
    letters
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

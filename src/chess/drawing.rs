//! The board as text, and what the `d` command shows beside it.

use super::{Chess, Piece, Square};

const RULE: &str = " +---+---+---+---+---+---+---+---+\n";

pub(super) fn draw(position: &Chess) -> String {
    let mut text = String::from(RULE);
    for rank in (0..8).rev() {
        for file in 0..8 {
            text += " | ";
            text.push(position.piece_at(Square::new(file, rank)).map_or(' ', Piece::letter));
        }
        text += &format!(" | {}\n{RULE}", rank + 1);
    }
    text + "   a   b   c   d   e   f   g   h\n"
}

pub(super) fn details(position: &Chess) -> Vec<(&'static str, String)> {
    let checkers = position.checkers().into_iter().map(|square| square.to_string() + " ").collect();
    vec![("Key", format!("{:016X}", position.key)), ("Checkers", checkers)]
}

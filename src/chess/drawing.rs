//! The board as text.

use super::{Piece, Position, Square, Variant};

const RULE: &str = " +---+---+---+---+---+---+---+---+\n";

pub(super) fn draw<V: Variant>(position: &Position<V>) -> String {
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

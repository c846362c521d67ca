//! A FEN's castling and en passant fields, held against the board.

use crate::chess::{Bitboard, Board, Castle, Role, Square};
use crate::game::messages::Text;
use crate::game::{FenError, Side};
use crate::support::text::quoted;

/// Grants the rights in `field` that the board bears out, and adds a repair for the others.
pub(super) fn grant_castling(
    board: &mut Board,
    field: &str,
    variant_castles: bool,
    reads_x_fen: bool,
    repairs: &mut Vec<String>,
) -> Result<(), FenError> {
    let is_known = |letter: char| matches!(letter.to_ascii_lowercase(), 'k' | 'q' | 'a'..='h' | '-');
    if field.len() > 4 || !field.chars().all(is_known) {
        return Err(FenError::of(Text::CastlingIsWrong, &[&quoted(field)]));
    }
    let mut dropped = String::new();
    for letter in field.chars().filter(|&letter| letter != '-') {
        // Outside Chess960, KQkq with the men elsewhere is a right that someone forgot to take out.
        let is_meant = |castle: &Castle| reads_x_fen || castle.is_standard() || !"KQkq".contains(letter);
        match castle_of(board, letter).filter(|castle| variant_castles && is_meant(castle)) {
            Some(castle) => board.unmoved |= castle.king.bit() | castle.rook.bit(),
            None => dropped.push(letter),
        }
    }
    if !dropped.is_empty() {
        let cause = if variant_castles { "king and rook are not in place" } else { "this variant has no castling" };
        repairs.push(format!("dropped the castling right {}: {cause}", quoted(&dropped)));
    }
    Ok(())
}

/// `K` and `Q` mean the outermost rook on their wing.
fn castle_of(board: &Board, letter: char) -> Option<Castle> {
    let side = if letter.is_ascii_uppercase() { Side::White } else { Side::Black };
    let home = Bitboard::rank_of(side, 0);
    let kings = board.pieces(side, Role::King) & home & !Bitboard::file(0) & !Bitboard::file(7);
    let king = (kings & Bitboard::file(4)).first().or(kings.first())?;
    let rooks = board.pieces(side, Role::Rook) & home;
    let rook = match letter.to_ascii_lowercase() {
        'k' => rooks.last().filter(|&rook| rook > king)?,
        'q' => rooks.first().filter(|&rook| rook < king)?,
        file => (rooks & Bitboard::file(file as u8 - b'a')).first()?,
    };
    let castle = Castle::new(king, rook);
    let has_rival = board.castles(side).any(|other| other.wing() == castle.wing() && other.rook != rook);
    (!has_rival).then_some(castle)
}

/// Keeps `square` if a pawn can just have passed over it, else adds a repair.
pub(super) fn grant_en_passant(board: &mut Board, turn: Side, square: Option<Square>, repairs: &mut Vec<String>) {
    let Some(square) = square else { return };
    let target = square.bit() & Bitboard::rank_of(turn, 5);
    let has_pawn = target.forward(!turn).meets(board.pieces(!turn, Role::Pawn));
    if has_pawn && !board.occupied().meets(target | target.forward(turn)) {
        board.en_passant = target;
    } else {
        repairs.push(format!("dropped the en passant square {square}: no pawn has just passed it"));
    }
}

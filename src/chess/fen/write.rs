//! From a position to text.

use crate::chess::{Bitboard, Board, Piece, Position, Role, Square, Variant, Wing};
use crate::game::{CastlingStyle, Side};

pub(in crate::chess) fn write<V: Variant>(position: &Position<V>) -> String {
    let extras = position.variant.extras();
    let mut fen = String::with_capacity(96);
    for rank in (0..8).rev() {
        write_rank(&mut fen, position, rank, extras.promoted);
        fen.extend((rank > 0).then_some('/'));
    }
    if let Some(pockets) = extras.pockets {
        let pieces =
            Side::BOTH.into_iter().flat_map(|side| Role::ALL.map(|role| Piece::new(side, role)).into_iter().rev());
        let held = |piece: Piece| std::iter::repeat_n(piece.letter(), pockets[piece.side()][piece.role()].into());
        fen += &format!("[{}]", pieces.flat_map(held).collect::<String>());
    }
    let castling = castling_field(&position.board, position.style);
    let en_passant = position.en_passant().map_or("-".to_owned(), |square| square.to_string());
    let checks = extras.checks_left.map_or(String::new(), |[white, black]| format!(" {white}+{black}"));
    let (turn, clock, number) = (position.turn.letter(), position.halfmove_clock, position.move_number);
    fen + &format!(" {turn} {castling} {en_passant}{checks} {clock} {number}")
}

fn write_rank<V: Variant>(fen: &mut String, position: &Position<V>, rank: u8, promoted: Bitboard) {
    let mut gap = 0;
    for square in (0..8).map(|file| Square::new(file, rank)) {
        let piece = position.piece_at(square);
        gap += u8::from(piece.is_none());
        if gap > 0 && (piece.is_some() || square.file() == 7) {
            fen.push(char::from(b'0' + std::mem::take(&mut gap)));
        }
        fen.extend(piece.map(Piece::letter));
        fen.extend(promoted.has(square).then_some('~'));
    }
}

fn castling_field(board: &Board, style: CastlingStyle) -> String {
    let mut field = String::new();
    for side in Side::BOTH {
        let rooks = board.pieces(side, Role::Rook) & Bitboard::rank_of(side, 0);
        for (wing, outermost, wing_letter) in [(Wing::King, rooks.last(), 'k'), (Wing::Queen, rooks.first(), 'q')] {
            for castle in board.castles(side).filter(|castle| castle.wing() == wing) {
                let names_wing = style != CastlingStyle::KingTakesRook && outermost == Some(castle.rook);
                let letter = if names_wing { wing_letter } else { castle.rook.file_letter() };
                field.push(side.pick(letter.to_ascii_uppercase(), letter));
            }
        }
    }
    if field.is_empty() { "-".to_owned() } else { field }
}

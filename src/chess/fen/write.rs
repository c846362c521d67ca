//! From a position to text.

use crate::chess::variants::Extras;
use crate::chess::{Bitboard, Board, Chess, Piece, Role, Square, Wing};
use crate::game::{CastlingStyle, Side};

/// `extras` are the fields of the position's own variant.
pub(in crate::chess) fn write(position: &Chess, extras: &Extras) -> String {
    let mut fen = String::with_capacity(96);
    for rank in (0..8).rev() {
        write_rank(&mut fen, position, rank, extras.promoted);
        if rank > 0 {
            fen.push('/');
        }
    }
    if let Some(pockets) = &extras.pockets {
        write_pockets(&mut fen, pockets);
    }
    let castling = castling_field(&position.board, position.style);
    let en_passant = position.en_passant().map_or("-".to_owned(), |square| square.to_string());
    fen += &format!(" {} {castling} {en_passant}", position.turn.letter());
    if let Some([white, black]) = extras.checks_left {
        fen += &format!(" {white}+{black}");
    }
    fen + &format!(" {} {}", position.halfmove_clock, position.move_number)
}

fn write_rank(fen: &mut String, position: &Chess, rank: u8, promoted: Bitboard) {
    let mut gap = 0;
    for file in 0..8 {
        let square = Square::new(file, rank);
        let piece = position.piece_at(square);
        gap += u8::from(piece.is_none());
        if gap > 0 && (piece.is_some() || file == 7) {
            fen.push(char::from(b'0' + gap));
            gap = 0;
        }
        if let Some(piece) = piece {
            fen.push(piece.letter());
        }
        if promoted.has(square) {
            fen.push('~');
        }
    }
}

fn write_pockets(fen: &mut String, pockets: &[[u8; 6]; 2]) {
    fen.push('[');
    for side in Side::BOTH {
        for role in Role::ALL.into_iter().rev() {
            for _ in 0..pockets[side][role] {
                fen.push(Piece::new(side, role).letter());
            }
        }
    }
    fen.push(']');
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

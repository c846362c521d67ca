//! From text to a legal position.

use std::fmt::Display;

use super::rights;
use crate::chess::variants::Extras;
use crate::chess::{Bitboard, Piece, Position, Role, Square, Variant};
use crate::game::messages::Text;
use crate::game::{FenError, Side};
use crate::support::text::quoted;

/// No pocket holds more men of one kind than the board has squares.
const POCKET_LIMIT: u8 = 64;

fn refuse<T>(text: Text, values: &[&dyn Display]) -> Result<T, FenError> {
    Err(FenError::of(text, values))
}

/// A FEN's fields, read but not yet judged by any variant's rules.
struct FenFields<'a> {
    men: Vec<(Piece, Square)>,
    turn: Side,
    castling: &'a str,
    en_passant: Option<Square>,
    halfmove_clock: u32,
    move_number: u32,
    extras: Extras,
}

/// The position, and what was repaired to get it.
pub(in crate::chess) fn read<V: Variant>(
    text: &str,
    reads_x_fen: bool,
) -> Result<(Position<V>, Vec<String>), FenError> {
    let fields = read_fields(text)?;
    let mut position = Position::empty(fields.turn, V::from_extras(&fields.extras)?);
    for &(piece, square) in &fields.men {
        position.put(piece, square);
    }
    position.halfmove_clock = fields.halfmove_clock;
    position.move_number = fields.move_number.max(1);
    check_men(&position)?;
    let mut repairs = Vec::new();
    rights::grant_castling(&mut position.board, fields.castling, V::CASTLES, reads_x_fen, &mut repairs)?;
    rights::grant_en_passant(&mut position.board, fields.turn, fields.en_passant, &mut repairs);
    position.finish_setup();
    Ok((position, repairs))
}

fn check_men<V: Variant>(position: &Position<V>) -> Result<(), FenError> {
    let board = position.board();
    let waiting = !position.turn;
    V::check_men(board, position.turn)?;
    let exempt = if V::PAWNS_ON_FIRST_RANK { board.side(Side::White) & Bitboard::rank(0) } else { Bitboard::EMPTY };
    if let Some(square) = (board.role(Role::Pawn) & Bitboard::BACK_RANKS & !exempt).first() {
        return refuse(Text::PawnOnBackRank, &[&square]);
    }
    if !V::checkers(board, waiting).is_empty() {
        return refuse(Text::WaitingInCheck, &[&waiting, &position.turn]);
    }
    Ok(())
}

fn read_fields(text: &str) -> Result<FenFields<'_>, FenError> {
    let mut words = text.split_whitespace();
    let mut extras = Extras::default();
    let Some(placement) = words.next() else { return refuse(Text::EmptyFen, &[]) };
    let men = read_placement(placement, &mut extras)?;
    let Some(turn) = words.next() else { return refuse(Text::FieldMissing, &[&"the side to move"]) };
    let Some(turn) = Side::from_letter(turn) else {
        return refuse(Text::TurnIsWrong, &[&quoted(turn)]);
    };
    let castling = words.next().unwrap_or("-");
    let en_passant = read_en_passant(words.next().unwrap_or("-"))?;
    let mut counters = Vec::new();
    for word in words {
        match read_checks_left(word) {
            Some(left) if extras.checks_left.is_none() => extras.checks_left = Some(left),
            _ => counters.push(read_counter(word, counters.len())?),
        }
    }
    let counter = |index: usize| counters.get(index).copied().unwrap_or(0);
    Ok(FenFields { men, turn, castling, en_passant, halfmove_clock: counter(0), move_number: counter(1), extras })
}

fn read_en_passant(word: &str) -> Result<Option<Square>, FenError> {
    match Square::parse(word.as_bytes()) {
        None if word != "-" => refuse(Text::EnPassantIsWrong, &[&quoted(word)]),
        square => Ok(square),
    }
}

fn read_counter(word: &str, index: usize) -> Result<u32, FenError> {
    let Some(name) = ["halfmove clock", "move number"].get(index) else {
        return refuse(Text::AfterLastField, &[&quoted(word)]);
    };
    word.parse().or_else(|_| refuse(Text::CounterIsWrong, &[&name, &quoted(word), &u32::MAX]))
}

/// Three-check's field: `3+2` counts checks left, and lichess's `+0+1` checks given.
fn read_checks_left(word: &str) -> Option<[u8; 2]> {
    match *word.as_bytes() {
        [white @ b'0'..=b'3', b'+', black @ b'0'..=b'3'] => Some([white - b'0', black - b'0']),
        [b'+', white @ b'0'..=b'3', b'+', black @ b'0'..=b'3'] => Some([b'3' - white, b'3' - black]),
        _ => None,
    }
}

fn read_placement(field: &str, extras: &mut Extras) -> Result<Vec<(Piece, Square)>, FenError> {
    let (board, bracketed) = match field.strip_suffix(']').and_then(|field| field.split_once('[')) {
        Some((board, pockets)) => (board, Some(pockets)),
        None => (field, None),
    };
    let mut ranks: Vec<&str> = board.split('/').collect();
    let is_ninth_rank_a_pocket = ranks.len() == 9 && !ranks[8].contains(|c: char| c.is_ascii_digit());
    if let Some(pockets) = bracketed.or_else(|| ranks.pop_if(|_| is_ninth_rank_a_pocket)) {
        extras.pockets = Some(read_pockets(pockets)?);
    }
    if ranks.len() != 8 {
        return refuse(Text::NotEightRanks, &[&ranks.len()]);
    }
    let mut men = Vec::with_capacity(32);
    for (text, rank) in ranks.into_iter().zip((0..8).rev()) {
        read_rank(text, rank, &mut men, &mut extras.promoted)?;
    }
    Ok(men)
}

fn read_rank(text: &str, rank: u8, men: &mut Vec<(Piece, Square)>, promoted: &mut Bitboard) -> Result<(), FenError> {
    let mut width = 0_usize;
    let mut last_piece: Option<Square> = None;
    for letter in text.chars() {
        match (letter, Piece::from_letter(letter), last_piece.take()) {
            ('1'..='9', ..) => width += letter as usize - '0' as usize,
            ('~', _, Some(square)) => *promoted |= square.bit(),
            (_, Some(piece), _) => {
                let square = Square::new(width.min(7) as u8, rank);
                men.push((piece, square));
                last_piece = Some(square);
                width += 1;
            }
            _ => return refuse(Text::NoPieceLetter, &[&quoted(&letter.to_string()), &(rank + 1)]),
        }
    }
    if width == 8 { Ok(()) } else { refuse(Text::NotEightSquares, &[&(rank + 1), &width]) }
}

fn read_pockets(text: &str) -> Result<[[u8; 6]; 2], FenError> {
    let mut pockets = [[0; 6]; 2];
    for letter in text.strip_prefix('-').unwrap_or(text).chars() {
        let Some(piece) = Piece::from_letter(letter) else {
            return refuse(Text::NoPocketLetter, &[&quoted(&letter.to_string())]);
        };
        let count = &mut pockets[piece.side()][piece.role()];
        *count += 1;
        if *count > POCKET_LIMIT {
            return refuse(Text::PocketTooFull, &[&POCKET_LIMIT, &piece.role().name()]);
        }
    }
    Ok(pockets)
}

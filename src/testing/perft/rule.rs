//! Names the rule behind a move that a generator leaves out, or wrongly allows.

use crate::catalogue::{Driver, Family, GameInfo};
use crate::chess::{Castle, Chess, Move, Role, attacks};
use crate::game::Game;

/// Why `text` is no legal move.
pub(super) fn broken_by(board: &dyn Driver, game: &GameInfo, text: &str) -> String {
    let error = board.spell(text).err().map(|error| error.to_string()).unwrap_or_default();
    match error.split_once(&format!("{}: ", board.fen())) {
        Some((_, reason)) => reason.to_owned(),
        None if board.legal().is_empty() => "the game is over".to_owned(),
        None if game.has_chess_pieces() => "not a move in UCI's notation".to_owned(),
        None => format!("not among the legal moves of {}", game.id),
    }
}

/// What kind of move the legal move `text` is.
pub(super) fn allowing(board: &dyn Driver, game: &GameInfo, text: &str) -> String {
    let san = match board.spell(text) {
        Ok(spelling) if game.has_chess_pieces() => spelling.notation,
        Ok(spelling) if game.family == Family::Chess => {
            return format!("{}, a legal move of {}", spelling.notation, game.id);
        }
        _ if text == "0000" => return "the pass".to_owned(),
        _ => return format!("a legal move of {}", game.id),
    };
    let mut description = kind_of(&san);
    // A variant's position that standard chess can read gets the same hints.
    if let Ok(position) = Chess::from_fen(&board.fen())
        && let Ok(mv) = position.parse_move(text)
        && let Some(hint) = hint(&position, mv)
    {
        description += &hint;
    }
    description
}

fn kind_of(san: &str) -> String {
    let role = |text: &str| text.chars().next().filter(char::is_ascii_uppercase).and_then(Role::from_letter);
    let mover = role(san).unwrap_or(Role::Pawn).name();
    let capture = if san.contains('x') { " with a capture" } else { "" };
    match san.split_once('=').and_then(|(_, letter)| role(letter)) {
        Some(Role::Queen) => format!("promotion to a queen{capture}"),
        Some(role) => format!("under-promotion to a {}{capture}", role.name()),
        None if san.starts_with("O-O-O") => "queenside castling".to_owned(),
        None if san.starts_with("O-O") => "kingside castling".to_owned(),
        None if san.contains('@') => format!("a {mover} drop"),
        None => format!("a {mover} {}", if san.contains('x') { "capture" } else { "move" }),
    }
}

/// What is unusual about a legal move, to follow its kind.
fn hint(position: &Chess, mv: Move) -> Option<String> {
    let board = position.board();
    let them = !position.turn();
    let attackers = |square, occupied| board.attackers(them, square, occupied);
    if mv.is_castle() {
        let castle = Castle::of(mv);
        let is_attacked = |&square: &_| !attackers(square, board.occupied()).is_empty();
        let attacked = (castle.room() | castle.rook.bit()).into_iter().find(is_attacked)?;
        return Some(format!("; {attacked} is attacked, but only the king's path must be safe"));
    }
    let role = position.mover(mv).role();
    let king = board.king(!them)?;
    let is_pinned = role != Role::King
        && attacks::line(king, mv.from()).has(mv.to())
        && attackers(king, board.occupied() ^ mv.from().bit()) != position.checkers();
    let hints = [
        mv.is_en_passant().then_some(" en passant"),
        (role == Role::Pawn && mv.from().distance(mv.to()) == 2).then_some(", the double step"),
        is_pinned.then_some(", along the line of its pin"),
        position.is_check().then_some(", which answers the check"),
    ];
    Some(hints.into_iter().flatten().collect())
}

/// `fen` with the en passant square of the double step `last`, if a pawn stands ready to take it.
///
/// zeka writes the square only where the capture is legal. A generator that allows an illegal one needs to see it.
pub(super) fn with_double_step(fen: &str, last: &str) -> Option<String> {
    let &[file, from, to_file, to] = last.as_bytes() else { return None };
    let (pawn, enemy, passed) = match (from, to) {
        (b'2', b'4') if file == to_file => ('P', 'p', '3'),
        (b'7', b'5') if file == to_file => ('p', 'P', '6'),
        _ => return None,
    };
    let row = fen.split('/').nth(usize::from(b'8' - to))?.chars().filter(|&c| c != '~');
    let row: Vec<char> = row.flat_map(|c| vec![c; c.to_digit(10).unwrap_or(1) as usize]).collect();
    let index = usize::from(file.checked_sub(b'a')?);
    let has_taker = [index.wrapping_sub(1), index + 1].iter().any(|&beside| row.get(beside) == Some(&enemy));
    (row.get(index) == Some(&pawn) && has_taker).then(|| with_square(fen, &format!("{}{passed}", char::from(file))))
}

/// A chess FEN with another en passant field.
pub(super) fn with_square(fen: &str, square: &str) -> String {
    let mut fields: Vec<&str> = fen.split(' ').collect();
    if let Some(field) = fields.get_mut(3) {
        *field = square;
    }
    fields.join(" ")
}

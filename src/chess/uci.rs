//! Moves as UCI writes them, with every spelling of castling.

use super::explain::Attempt;
use super::{Castle, Chess, Move, Position, Role, Square, Variant, Wing};
use crate::game::{CastlingStyle, Game, MoveError};

pub(super) fn write(mv: Move, style: CastlingStyle) -> String {
    if !mv.is_castle() {
        return mv.to_string();
    }
    let castle = Castle::of(mv);
    match style {
        CastlingStyle::Letters => castle.wing().letters().to_owned(),
        // A king that goes less than two squares would read as a plain move.
        CastlingStyle::KingSteps if castle.king.distance(castle.king_to) > 1 => {
            format!("{}{}", castle.king, castle.king_to)
        }
        _ => mv.to_string(),
    }
}

impl<V: Variant> Position<V> {
    pub(super) fn parse_uci(&self, text: &str) -> Result<Move, MoveError> {
        let Some(attempt) = self.read_attempt(text) else {
            let example = self.legal_moves().first().map_or("e2e4".to_owned(), |&mv| write(mv, self.style));
            return Err(MoveError::new(text, format!("is unreadable: a move is written like {example}")));
        };
        self.try_move(attempt).map_err(|reason| MoveError::new(text, format!("is illegal in {}: {reason}", self.fen())))
    }

    /// What UCI text asks for, legal or not.
    #[doc(hidden)]
    pub fn read_attempt(&self, text: &str) -> Option<Attempt> {
        read(&self.as_standard(), text)
    }
}

fn read(position: &Chess, text: &str) -> Option<Attempt> {
    if let Some(wing) = Wing::from_letters(text) {
        return Some(Attempt::Castle(wing));
    }
    let square = |file: u8, rank: u8| Square::parse(&[file.to_ascii_lowercase(), rank]);
    let role = |letter: u8| Role::from_letter(char::from(letter));
    let (squares, rest) = text.as_bytes().split_first_chunk::<4>()?;
    let to = square(squares[2], squares[3])?;
    if squares[1] == b'@' && rest.is_empty() {
        return Some(Attempt::Drop { role: role(squares[0])?, to });
    }
    let from = square(squares[0], squares[1])?;
    let promotion = match *rest {
        [] => None,
        [letter] => Some(role(letter)?),
        _ => return None,
    };
    Some(match castling_wing(position, from, to) {
        Some(wing) if promotion.is_none() => Attempt::Castle(wing),
        _ => Attempt::Step { from, to, promotion },
    })
}

/// The castling that these squares spell, unless they can be a plain king move.
fn castling_wing(position: &Chess, from: Square, to: Square) -> Option<Wing> {
    let board = &position.board;
    let us = position.turn;
    if !board.pieces(us, Role::King).has(from) || from.seen_by(us).rank() != 0 || from.rank() != to.rank() {
        return None;
    }
    let rights = || board.castles(us).filter(|castle| castle.king == from);
    if let Some(castle) = rights().find(|castle| castle.rook == to) {
        return Some(castle.wing());
    }
    if from.distance(to) != 1
        && let Some(castle) = rights().find(|castle| castle.king_to == to)
    {
        return Some(castle.wing());
    }
    // Without the right it is still an attempt to castle, and the refusal should say so.
    (from.file() == 4 && matches!(to.file(), 2 | 6)).then(|| Castle::new(from, to).wing())
}

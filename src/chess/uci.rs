//! Moves as UCI writes them, with every spelling of castling.

use super::explain::Attempt;
use super::{Castle, Move, Position, Role, Square, Variant, Wing};
use crate::game::{CastlingStyle, Game, MoveError};

impl<V: Variant> Position<V> {
    pub(super) fn uci(&self, mv: Move) -> String {
        if !mv.is_castle() {
            return mv.to_string();
        }
        let castle = Castle::of(mv);
        match self.style {
            CastlingStyle::Letters => castle.wing().letters().to_owned(),
            // A king that goes less than two squares would read as a plain move.
            CastlingStyle::KingSteps if castle.king.distance(castle.king_to) > 1 => {
                format!("{}{}", castle.king, castle.king_to)
            }
            _ => mv.to_string(),
        }
    }

    pub(super) fn parse_uci(&self, text: &str) -> Result<Move, MoveError> {
        let Some(attempt) = self.read_attempt(text) else {
            let example = self.legal_moves().first().map_or("e2e4".to_owned(), |&mv| self.uci(mv));
            return Err(MoveError::new(text, format!("is unreadable: a move is written like {example}")));
        };
        self.try_move(attempt).map_err(|reason| MoveError::new(text, format!("is illegal in {}: {reason}", self.fen())))
    }

    /// What UCI text asks for, legal or not.
    #[doc(hidden)]
    pub fn read_attempt(&self, text: &str) -> Option<Attempt> {
        if let Some(wing) = Wing::from_letters(text) {
            return Some(Attempt::Castle(wing));
        }
        let square = |file: u8, rank: u8| Square::parse(&[file.to_ascii_lowercase(), rank]);
        let role = |letter: u8| Role::from_letter(char::from(letter));
        let (from, to, promotion) = match *text.as_bytes() {
            [letter, b'@', file, rank] => return Some(Attempt::Drop { role: role(letter)?, to: square(file, rank)? }),
            [a, b, c, d] => (square(a, b)?, square(c, d)?, None),
            [a, b, c, d, letter] => (square(a, b)?, square(c, d)?, Some(role(letter)?)),
            _ => return None,
        };
        Some(match self.castling_wing(from, to) {
            Some(wing) if promotion.is_none() => Attempt::Castle(wing),
            _ => Attempt::Step { from, to, promotion },
        })
    }

    /// The castling that these squares spell, unless they can be a plain king move.
    fn castling_wing(&self, from: Square, to: Square) -> Option<Wing> {
        let (board, us) = (&self.board, self.turn);
        if !board.pieces(us, Role::King).has(from) || from.seen_by(us).rank() != 0 || from.rank() != to.rank() {
            return None;
        }
        let is_long_step = from.distance(to) > 1;
        let rights = || board.castles(us).filter(|castle| castle.king == from);
        let by_rook = rights().find(|castle| castle.rook == to);
        let by_step = || rights().find(|castle| castle.king_to == to && (is_long_step || from == to));
        // Without the right it is still an attempt to castle, and the refusal should say so.
        let without_right = || (from.file() == 4 && matches!(to.file(), 2 | 6)).then(|| Castle::new(from, to));
        by_rook.or_else(by_step).or_else(without_right).map(Castle::wing)
    }
}

//! Standard algebraic notation.

use arrayvec::ArrayVec;

use super::explain::Attempt;
use super::{Bitboard, Castle, Move, MoveList, Position, Role, Square, Variant, Wanted, Wing};
use crate::game::{Game, MoveError};

/// What a move in SAN says, before a position gives it a meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum San {
    /// `origin` holds the squares that the text allows: all, a file, a rank or one square.
    Step {
        role: Role,
        origin: Bitboard,
        to: Square,
        promotion: Option<Role>,
    },
    Castle(Wing),
    Drop {
        role: Role,
        to: Square,
    },
}

impl San {
    /// Reads English SAN. The capture and check marks decide nothing.
    pub fn parse(text: &str) -> Option<San> {
        let text = text.trim_end_matches(['+', '#']);
        if let Some(wing) = Wing::from_letters(text) {
            return Some(San::Castle(wing));
        }
        let capital = |letter: &u8| Role::from_letter(char::from(*letter)).filter(|_| letter.is_ascii_uppercase());
        let mut rest = text.as_bytes();
        let role = rest.first().and_then(capital);
        rest = &rest[usize::from(role.is_some())..];
        let role = role.unwrap_or(Role::Pawn);
        let promotion = rest.last().and_then(capital);
        if promotion.is_some() {
            rest = &rest[..rest.len() - 1];
            rest = rest.strip_suffix(b"=").unwrap_or(rest);
        }
        let (hint, to) = rest.split_last_chunk::<2>()?;
        let to = Square::parse(to)?;
        let origin = match *hint.strip_suffix(b"x").unwrap_or(hint) {
            [b'@'] if promotion.is_none() => return Some(San::Drop { role, to }),
            [] if role == Role::Pawn => Bitboard::file(to.file()),
            [] => Bitboard::ALL,
            [file @ b'a'..=b'h'] => Bitboard::file(file - b'a'),
            [rank @ b'1'..=b'8'] => Bitboard::rank(rank - b'1'),
            [file, rank] => Square::parse(&[file, rank])?.bit(),
            _ => return None,
        };
        Some(San::Step { role, origin, to, promotion })
    }
}

/// At most eight men of one kind reach a square.
pub type Candidates = ArrayVec<Move, 8>;

impl<V: Variant> Position<V> {
    /// The legal moves that fit `san`: one if it is right, several if it is ambiguous.
    #[doc(hidden)]
    pub fn candidates(&self, san: San) -> Candidates {
        let attempt = match san {
            San::Castle(wing) => Attempt::Castle(wing),
            San::Drop { role, to } => Attempt::Drop { role, to },
            San::Step { role, origin, to, promotion } => {
                let mut moves = MoveList::new();
                self.generate(Wanted::All, origin & self.board.pieces(self.turn, role), &mut moves);
                let fits = |mv: &Move| {
                    mv.to() == to && mv.promotion() == promotion && !mv.is_castle() && mv.dropped().is_none()
                };
                return moves.iter().copied().filter(fits).collect();
            }
        };
        self.try_move(attempt).into_iter().collect()
    }

    /// The one legal move that English SAN names.
    pub fn parse_san(&self, text: &str) -> Result<Move, MoveError> {
        let san = San::parse(text).ok_or_else(|| MoveError::new(text, "is not in algebraic notation"))?;
        match self.candidates(san)[..] {
            [mv] => Ok(mv),
            [] => Err(MoveError::new(text, format!("is illegal in {}", self.fen()))),
            [a, b, ..] => Err(MoveError::new(text, format!("is ambiguous: {} or {}", self.san(a), self.san(b)))),
        }
    }

    pub(super) fn san(&self, mv: Move) -> String {
        let mut text = match mv.dropped() {
            Some(_) => mv.to_string(),
            None if mv.is_castle() => Castle::of(mv).wing().letters().to_owned(),
            None => self.step_san(mv),
        };
        let next = self.after(mv);
        if next.is_checkmate() || V::early_end(&next).is_some_and(|end| end.winner == Some(self.turn)) {
            text.push('#');
        } else if next.is_check() {
            text.push('+');
        }
        text
    }

    fn step_san(&self, mv: Move) -> String {
        let from = mv.from();
        let to = mv.to();
        let role = self.mover(mv).role();
        let is_capture = self.captured(mv).is_some();
        let mut text = String::with_capacity(8);
        if role != Role::Pawn {
            text.push(role.letter());
            let alike = self.candidates(San::Step { role, origin: !from.bit(), to, promotion: None });
            let mut rivals = Bitboard::EMPTY;
            for rival in alike {
                rivals |= rival.from().bit();
            }
            let shares_file = rivals.meets(Bitboard::file(from.file()));
            if !rivals.is_empty() && (!shares_file || rivals.meets(Bitboard::rank(from.rank()))) {
                text.push(from.file_letter());
            }
            if shares_file {
                text.push(from.rank_digit());
            }
        } else if is_capture {
            text.push(from.file_letter());
        }
        if is_capture {
            text.push('x');
        }
        text.push(to.file_letter());
        text.push(to.rank_digit());
        if let Some(role) = mv.promotion() {
            text.push('=');
            text.push(role.letter());
        }
        text
    }
}

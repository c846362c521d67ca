//! Turning what a player tried into a legal move, or into the reason why it is none.

use std::fmt;

use super::{Bitboard, Castle, Chess, Move, Piece, Position, Role, Square, Variant, Wing, attacks};
use crate::game::Game;
use crate::game::messages::{Lang, Say, Text};

/// A move as someone asked for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attempt {
    Step { from: Square, to: Square, promotion: Option<Role> },
    Castle(Wing),
    Drop { role: Role, to: Square },
}

/// A man and where it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Man {
    pub role: Role,
    pub square: Square,
}

/// The rule that a move breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Illegal {
    GameOver,
    NoPiece(Square),
    OpponentsPiece(Man),
    TakesOwnPiece(Man),
    WrongPattern { man: Man, to: Square },
    Blocked(Man),
    NothingToTake(Square),
    EnPassantLapsed,
    EnPassantUncoversKing(Man),
    MustPromote,
    CannotPromote,
    WrongPromotion(Role),
    Pinned { man: Man, by: Man },
    StaysInCheck(Man),
    IntoCheck { square: Square, by: Man },
    NoCastlingRight(Wing),
    CastlingBlocked(Man),
    CastlingOutOfCheck(Man),
    CastlingThroughCheck { square: Square, by: Man },
    CastlingIntoCheck { square: Square, by: Man },
    NotInPocket(Role),
    PawnDroppedOnBackRank,
    MustCapture,
    ExplodesOwnKing,
    GivesCheck,
}

impl Say for Role {
    fn say(&self, lang: Lang) -> String {
        [Text::Pawn, Text::Knight, Text::Bishop, Text::Rook, Text::Queen, Text::King][*self].say(lang)
    }
}

impl Say for Square {
    fn say(&self, _: Lang) -> String {
        self.to_string()
    }
}

impl Say for Man {
    fn say(&self, lang: Lang) -> String {
        lang.phrase(Text::Man, &[&self.role, &self.square])
    }
}

impl Say for Illegal {
    fn say(&self, lang: Lang) -> String {
        match self {
            Illegal::GameOver => Text::GameOver.say(lang),
            Illegal::NoPiece(square) => lang.phrase(Text::NoPiece, &[square]),
            Illegal::OpponentsPiece(man) => lang.phrase(Text::OpponentsPiece, &[man]),
            Illegal::TakesOwnPiece(man) => lang.phrase(Text::TakesOwnPiece, &[man]),
            Illegal::WrongPattern { man, .. } => lang.phrase(Text::WrongPattern, &[man]),
            Illegal::Blocked(man) => lang.phrase(Text::Blocked, &[man]),
            Illegal::NothingToTake(square) => lang.phrase(Text::NothingToTake, &[square]),
            Illegal::EnPassantLapsed => Text::EnPassantLapsed.say(lang),
            Illegal::EnPassantUncoversKing(by) => lang.phrase(Text::EnPassantUncoversKing, &[by]),
            Illegal::MustPromote => Text::MustPromote.say(lang),
            Illegal::CannotPromote => Text::CannotPromote.say(lang),
            Illegal::WrongPromotion(role) => lang.phrase(Text::WrongPromotion, &[role]),
            Illegal::Pinned { man, by } => lang.phrase(Text::Pinned, &[man, by]),
            Illegal::StaysInCheck(by) => lang.phrase(Text::StaysInCheck, &[by]),
            Illegal::IntoCheck { square, by } => lang.phrase(Text::IntoCheck, &[square, by]),
            Illegal::NoCastlingRight(_) => Text::NoCastlingRight.say(lang),
            Illegal::CastlingBlocked(by) => lang.phrase(Text::CastlingBlocked, &[by]),
            Illegal::CastlingOutOfCheck(by) => lang.phrase(Text::CastlingOutOfCheck, &[by]),
            Illegal::CastlingThroughCheck { square, by } => lang.phrase(Text::CastlingThroughCheck, &[square, by]),
            Illegal::CastlingIntoCheck { square, by } => lang.phrase(Text::CastlingIntoCheck, &[square, by]),
            Illegal::NotInPocket(role) => lang.phrase(Text::NotInPocket, &[role]),
            Illegal::PawnDroppedOnBackRank => Text::PawnDroppedOnBackRank.say(lang),
            Illegal::MustCapture => Text::MustCapture.say(lang),
            Illegal::ExplodesOwnKing => Text::ExplodesOwnKing.say(lang),
            Illegal::GivesCheck => Text::GivesCheck.say(lang),
        }
    }
}

impl fmt::Display for Illegal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.say(Lang::English))
    }
}

impl<V: Variant> Position<V> {
    /// The legal move that `attempt` means, or the rule that it breaks.
    #[doc(hidden)]
    pub fn try_move(&self, attempt: Attempt) -> Result<Move, Illegal> {
        let mv = match attempt {
            Attempt::Drop { role, to } => Move::drop(role, to),
            Attempt::Castle(wing) => {
                let castle = self.board.castles(self.turn).find(|castle| castle.wing() == wing);
                castle.map(|castle| Move::castle(castle.king, castle.rook)).ok_or(Illegal::NoCastlingRight(wing))?
            }
            Attempt::Step { from, to, promotion: Some(role) } => Move::promote(from, to, role),
            Attempt::Step { from, to, .. } if self.as_standard().looks_like_en_passant(from, to) => {
                Move::en_passant(from, to)
            }
            Attempt::Step { from, to, .. } => Move::normal(from, to),
        };
        if self.is_legal(mv) { Ok(mv) } else { Err(self.fault_of(mv)) }
    }

    #[doc(hidden)]
    pub fn man(&self, square: Square) -> Man {
        Man { role: self.piece_at(square).map_or(Role::Pawn, Piece::role), square }
    }

    fn fault_of(&self, mv: Move) -> Illegal {
        if V::early_end(self).is_some() {
            return Illegal::GameOver;
        }
        let position = self.as_standard();
        let fault = match mv.dropped() {
            Some(role) => position.drop_fault(role, mv.to(), self.variant.in_pocket(self.turn, role)),
            None if mv.is_castle() => position.castling_fault(Castle::of(mv), !V::FORCED_CAPTURE),
            None => position.step_fault(mv, V::PROMOTIONS, V::guards_king(self.turn)),
        };
        match fault {
            Some(fault) => fault,
            None if V::FORCED_CAPTURE => Illegal::MustCapture,
            None => position.consequence_fault(mv, &self.after(mv).as_standard()),
        }
    }
}

/// These serve every variant, and are told its rules where they matter.
impl Chess {
    fn looks_like_en_passant(&self, from: Square, to: Square) -> bool {
        let us = self.turn;
        self.piece_at(from) == Some(Piece::new(us, Role::Pawn))
            && (attacks::pawn(us, from) & Bitboard::rank_of(us, 5) & !self.board.occupied()).has(to)
            && self.piece_at(Square::new(to.file(), from.rank())) == Some(Piece::new(!us, Role::Pawn))
    }

    fn first_man(&self, squares: Bitboard) -> Option<Man> {
        (squares & self.board.occupied()).first().map(|square| self.man(square))
    }

    fn drop_fault(&self, role: Role, to: Square, in_pocket: u8) -> Option<Illegal> {
        if in_pocket == 0 {
            Some(Illegal::NotInPocket(role))
        } else if role == Role::Pawn && Bitboard::BACK_RANKS.has(to) {
            Some(Illegal::PawnDroppedOnBackRank)
        } else {
            self.first_man(to.bit()).map(Illegal::Blocked)
        }
    }

    fn castling_fault(&self, castle: Castle, heeds_check: bool) -> Option<Illegal> {
        if let Some(man) = self.first_man(castle.room()) {
            return Some(Illegal::CastlingBlocked(man));
        }
        if !heeds_check {
            return None;
        }
        if let Some(checker) = self.first_man(self.checkers()) {
            return Some(Illegal::CastlingOutOfCheck(checker));
        }
        let occupied = self.board.occupied() ^ castle.king.bit();
        let attacker = |square, occupied| self.first_man(self.board.attackers(!self.turn, square, occupied));
        for square in attacks::between(castle.king, castle.king_to) {
            if let Some(by) = attacker(square, occupied) {
                return Some(Illegal::CastlingThroughCheck { square, by });
            }
        }
        let by = attacker(castle.king_to, occupied ^ castle.rook.bit() | castle.rook_to.bit())?;
        Some(Illegal::CastlingIntoCheck { square: castle.king_to, by })
    }

    /// What is wrong with a move whatever becomes of the king.
    fn step_fault(&self, mv: Move, promotions: &[Role], guards_king: bool) -> Option<Illegal> {
        let from = mv.from();
        let to = mv.to();
        let us = self.turn;
        let Some(piece) = self.piece_at(from) else { return Some(Illegal::NoPiece(from)) };
        let man = self.man(from);
        let is_pawn = piece.role() == Role::Pawn;
        if piece.side() != us {
            return Some(Illegal::OpponentsPiece(man));
        }
        let step = from.bit().forward(us);
        let double_step = if from.seen_by(us).rank() <= 1 { step.forward(us) } else { Bitboard::EMPTY };
        let is_push = is_pawn && (step | double_step).has(to);
        if !is_push && !attacks::of(piece, from, Bitboard::EMPTY).has(to) {
            return Some(Illegal::WrongPattern { man, to });
        }
        let path = attacks::between(from, to) | if is_push { to.bit() } else { Bitboard::EMPTY };
        if let Some(blocker) = self.first_man(path) {
            return Some(Illegal::Blocked(blocker));
        }
        if self.board.side(us).has(to) {
            return Some(Illegal::TakesOwnPiece(self.man(to)));
        }
        if mv.is_en_passant() {
            return self.en_passant_fault(mv, guards_king);
        }
        if is_pawn && !is_push && self.piece_at(to).is_none() {
            return Some(Illegal::NothingToTake(to));
        }
        match (mv.promotion(), is_pawn && Bitboard::BACK_RANKS.has(to)) {
            (None, true) => Some(Illegal::MustPromote),
            (Some(_), false) => Some(Illegal::CannotPromote),
            (Some(role), true) if !promotions.contains(&role) => Some(Illegal::WrongPromotion(role)),
            _ => None,
        }
    }

    fn en_passant_fault(&self, mv: Move, guards_king: bool) -> Option<Illegal> {
        // The position forgets a double step that cannot be taken, so look for the king's danger first.
        let king = self.board.king(self.turn).filter(|_| guards_king);
        let attackers = king.map_or(Bitboard::EMPTY, |king| self.board.en_passant_attackers(self.turn, king, mv));
        if let Some(by) = self.first_man(attackers & !self.checkers()) {
            Some(Illegal::EnPassantUncoversKing(by))
        } else if let Some(checker) = self.first_man(attackers) {
            Some(Illegal::StaysInCheck(checker))
        } else if self.en_passant() != Some(mv.to()) {
            Some(Illegal::EnPassantLapsed)
        } else {
            None
        }
    }

    /// What is wrong with a move that the piece could make, and that leads to `next`.
    fn consequence_fault(&self, mv: Move, next: &Chess) -> Illegal {
        let Some(king) = next.board.king(self.turn) else { return Illegal::ExplodesOwnKing };
        let attackers = next.board.attackers(!self.turn, king, next.board.occupied());
        match (self.first_man(attackers & self.checkers()), self.first_man(attackers)) {
            (_, Some(by)) if self.mover(mv).role() == Role::King => Illegal::IntoCheck { square: king, by },
            (Some(checker), _) => Illegal::StaysInCheck(checker),
            (None, Some(by)) => Illegal::Pinned { man: self.man(mv.from()), by },
            (None, None) => Illegal::GivesCheck,
        }
    }
}

//! Turning what a player tried into a legal move, or into the reason why it is none.

use std::fmt;

use super::{Bitboard, Castle, Move, Piece, Position, Role, Square, Variant, Wing, attacks};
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
            Attempt::Step { from, to, .. } if self.looks_like_en_passant(from, to) => Move::en_passant(from, to),
            Attempt::Step { from, to, .. } => Move::normal(from, to),
        };
        if self.is_legal(mv) { Ok(mv) } else { Err(self.fault_of(mv)) }
    }

    fn looks_like_en_passant(&self, from: Square, to: Square) -> bool {
        let us = self.turn;
        self.piece_at(from) == Some(Piece::new(us, Role::Pawn))
            && (attacks::pawn(us, from) & Bitboard::rank_of(us, 5) & !self.board.occupied()).has(to)
            && self.piece_at(Square::new(to.file(), from.rank())) == Some(Piece::new(!us, Role::Pawn))
    }

    #[doc(hidden)]
    pub fn man(&self, square: Square) -> Man {
        Man { role: self.piece_at(square).map_or(Role::Pawn, Piece::role), square }
    }

    fn first_man(&self, squares: Bitboard) -> Option<Man> {
        (squares & self.board.occupied()).first().map(|square| self.man(square))
    }

    fn fault_of(&self, mv: Move) -> Illegal {
        if V::early_end(self).is_some() {
            return Illegal::GameOver;
        }
        let fault = match mv.dropped() {
            Some(role) => self.drop_fault(role, mv.to()),
            None if mv.is_castle() => self.castling_fault(Castle::of(mv)),
            None => self.step_fault(mv),
        };
        fault.unwrap_or_else(|| self.consequence_fault(mv))
    }

    fn drop_fault(&self, role: Role, to: Square) -> Option<Illegal> {
        if self.variant.in_pocket(self.turn, role) == 0 {
            Some(Illegal::NotInPocket(role))
        } else if role == Role::Pawn && Bitboard::BACK_RANKS.has(to) {
            Some(Illegal::PawnDroppedOnBackRank)
        } else {
            self.first_man(to.bit()).map(Illegal::Blocked)
        }
    }

    fn castling_fault(&self, castle: Castle) -> Option<Illegal> {
        if let Some(man) = self.first_man(castle.room()) {
            return Some(Illegal::CastlingBlocked(man));
        }
        if V::FORCED_CAPTURE {
            return None;
        }
        let occupied = self.board.occupied() ^ castle.king.bit();
        let attacker = |square, occupied| self.first_man(self.board.attackers(!self.turn, square, occupied));
        let crossing = |square| attacker(square, occupied).map(|by| Illegal::CastlingThroughCheck { square, by });
        let landing = attacker(castle.king_to, occupied ^ castle.rook.bit() | castle.rook_to.bit());
        (self.first_man(self.checkers()).map(Illegal::CastlingOutOfCheck))
            .or_else(|| attacks::between(castle.king, castle.king_to).into_iter().find_map(crossing))
            .or(landing.map(|by| Illegal::CastlingIntoCheck { square: castle.king_to, by }))
    }

    /// What is wrong with a move whatever becomes of the king.
    fn step_fault(&self, mv: Move) -> Option<Illegal> {
        let (from, to, us) = (mv.from(), mv.to(), self.turn);
        let Some(piece) = self.piece_at(from) else { return Some(Illegal::NoPiece(from)) };
        let (man, is_pawn) = (self.man(from), piece.role() == Role::Pawn);
        if piece.side() != us {
            return Some(Illegal::OpponentsPiece(man));
        }
        let step = from.bit().forward(us);
        let double_step = if from.seen_by(us).rank() <= 1 { step.forward(us) } else { Bitboard::EMPTY };
        let is_push = is_pawn && (step | double_step).has(to);
        if !is_push && !attacks::of(piece, from, Bitboard::EMPTY).has(to) {
            return Some(Illegal::WrongPattern { man, to });
        }
        if let Some(blocker) =
            self.first_man(attacks::between(from, to) | if is_push { to.bit() } else { Bitboard::EMPTY })
        {
            return Some(Illegal::Blocked(blocker));
        }
        if self.board.side(us).has(to) {
            return Some(Illegal::TakesOwnPiece(self.man(to)));
        }
        if mv.is_en_passant() {
            return self.en_passant_fault(mv);
        }
        if is_pawn && !is_push && self.piece_at(to).is_none() {
            return Some(Illegal::NothingToTake(to));
        }
        match (mv.promotion(), is_pawn && Bitboard::BACK_RANKS.has(to)) {
            (None, true) => Some(Illegal::MustPromote),
            (Some(_), false) => Some(Illegal::CannotPromote),
            (Some(role), true) if !V::PROMOTIONS.contains(&role) => Some(Illegal::WrongPromotion(role)),
            _ => None,
        }
    }

    fn en_passant_fault(&self, mv: Move) -> Option<Illegal> {
        // The position forgets a double step that cannot be taken, so look for the king's danger first.
        let king = self.board.king(self.turn).filter(|_| V::guards_king(self.turn));
        let attackers = king.map_or(Bitboard::EMPTY, |king| self.board.en_passant_attackers(self.turn, king, mv));
        (self.first_man(attackers & !self.checkers()).map(Illegal::EnPassantUncoversKing))
            .or_else(|| self.first_man(attackers).map(Illegal::StaysInCheck))
            .or((self.en_passant() != Some(mv.to())).then_some(Illegal::EnPassantLapsed))
    }

    /// What is wrong with a move that the piece could make.
    fn consequence_fault(&self, mv: Move) -> Illegal {
        if V::FORCED_CAPTURE {
            return Illegal::MustCapture;
        }
        let mut next = *self;
        next.play(mv);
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

//! Touch-move: what the pieces that a player has touched oblige that player to do.

use crate::chess::explain::Man;
use crate::chess::{Castle, Move, Role, Square, Wing};
use crate::game::messages::{Lang, Say, Text};
use crate::records::position::AnyPosition;

/// The men that the player to move has touched in this turn, in order. Start a new one after each move.
///
/// A man adjusted after "j'adoube" is not touched. One that is put on a square but not let go is touched, no more.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Touches(Vec<Square>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obligation {
    Move(Man),
    Take(Man),
    TakeWith {
        own: Man,
        target: Man,
    },
    Castle(Wing),
    /// The rook must move, and castling is a move of the king.
    RookFirst(Man),
}

impl Touches {
    pub fn touch(&mut self, square: Square) {
        if !self.0.contains(&square) {
            self.0.push(square);
        }
    }

    /// What the player must do; `None` if every legal move is still open.
    pub fn obligation(&self, position: &dyn AnyPosition) -> Option<Obligation> {
        let board = position.board();
        let us = position.turn();
        let moves = position.legal_moves();
        let is_possible = |obligation: &Obligation| moves.iter().any(|&mv| obligation.is_met_by(mv));
        let is_own = |man: &Man| board.side(us).has(man.square);
        let occupied = self.0.iter().filter(|&&square| board.occupied().has(square));
        let men: Vec<Man> = occupied.map(|&square| position.man(square)).collect();
        let is_at_home = |man: Man| man.square.seen_by(us).rank() == 0;
        if let [king @ Man { role: Role::King, .. }, rook @ Man { role: Role::Rook, .. }, ..] = men[..]
            && [king, rook].iter().all(|&man| is_own(&man) && is_at_home(man))
        {
            // If castling is illegal the king must move, and if it cannot the rook is free too.
            let castling = Obligation::Castle(Castle::new(king.square, rook.square).wing());
            return [castling, Obligation::Move(king)].into_iter().find(is_possible);
        }
        let mut obligations = Vec::new();
        if let Some(&own) = men.iter().find(|man| is_own(man))
            && let Some(&target) = men.iter().find(|man| !is_own(man))
        {
            obligations.push(Obligation::TakeWith { own, target });
        }
        for man in men {
            obligations.push(if is_own(&man) { Obligation::Move(man) } else { Obligation::Take(man) });
        }
        obligations.into_iter().find(is_possible)
    }

    /// Whether the legal move `mv` may still be played, or the obligation that it breaks.
    pub fn permit(&self, position: &dyn AnyPosition, mv: Move) -> Result<(), Obligation> {
        match self.obligation(position).filter(|obligation| !obligation.is_met_by(mv)) {
            None => Ok(()),
            Some(Obligation::Move(rook)) if mv.is_castle() && mv.to() == rook.square => {
                Err(Obligation::RookFirst(rook))
            }
            Some(obligation) => Err(obligation),
        }
    }
}

impl Obligation {
    pub fn is_met_by(self, mv: Move) -> bool {
        let moves = |man: Man| mv.dropped().is_none() && mv.from() == man.square;
        let takes = |man: Man| man.square == if mv.is_en_passant() { mv.passed_pawn() } else { mv.to() };
        match self {
            Obligation::Move(man) | Obligation::RookFirst(man) => moves(man),
            Obligation::Take(man) => takes(man),
            Obligation::TakeWith { own, target } => moves(own) && takes(target),
            Obligation::Castle(wing) => mv.is_castle() && Castle::of(mv).wing() == wing,
        }
    }
}

impl Say for Obligation {
    fn say(&self, lang: Lang) -> String {
        match self {
            Obligation::Move(man) => lang.phrase(Text::MustMove, &[man]),
            Obligation::Take(man) => lang.phrase(Text::MustTake, &[man]),
            Obligation::TakeWith { own, target } => lang.phrase(Text::MustTakeWith, &[own, target]),
            Obligation::Castle(_) => Text::MustCastle.say(lang),
            Obligation::RookFirst(_) => Text::RookFirst.say(lang),
        }
    }
}

//! A move generator into which one well-known fault can be planted. It stands on shakmaty, not on zeka.

use shakmaty::{
    Bitboard, CastlingMode, Chess, EnPassantMode, FromSetup, Move, Position, PositionError, Role, Square, attacks,
};

#[derive(Clone)]
pub struct Node<'a> {
    position: Chess,
    /// The castling rooks' squares as the fault `keeps-rights` remembers them.
    rights: Bitboard,
    /// Where a pawn has just passed, whether or not it can be taken.
    passed: Option<Square>,
    fault: &'a str,
}

impl<'a> Node<'a> {
    pub fn new(position: Chess, fault: &'a str) -> Node<'a> {
        Node { rights: position.castles().castling_rights(), passed: position.maybe_ep_square(), position, fault }
    }

    fn is_attacked(&self, square: Square) -> bool {
        self.position.king_attackers(square, !self.position.turn(), self.position.board().occupied()).any()
    }

    /// What the fault adds to the legal moves.
    fn extra_moves(&self) -> Vec<Move> {
        let position = &self.position;
        let us = position.turn();
        let board = position.board();
        let king = board.king_of(us).unwrap();
        match self.fault {
            "castles-through-check" if !position.is_check() => (self.position.castles().castling_rights()
                & us.backrank())
            .into_iter()
            .filter(|&rook| (attacks::between(king, rook) & board.occupied()).is_empty())
            .filter(|&rook| !self.is_attacked(king.offset(if rook > king { 2 } else { -2 }).unwrap()))
            .map(|rook| Move::Castle { king, rook })
            .collect(),
            "unsafe-en-passant" if !position.is_check() => (self.passed.into_iter())
                .flat_map(|to| {
                    (attacks::pawn_attacks(!us, to) & position.our(Role::Pawn))
                        .into_iter()
                        .map(move |from| Move::EnPassant { from, to })
                })
                .collect(),
            "unpinned-knights" if !position.is_check() => (position.our(Role::Knight).into_iter())
                .flat_map(|from| {
                    (attacks::knight_attacks(from) & !board.occupied()).into_iter().map(move |to| (from, to))
                })
                .map(|(from, to)| Move::Normal { role: Role::Knight, from, capture: None, to, promotion: None })
                .collect(),
            _ => Vec::new(),
        }
    }

    fn is_overlooked(&self, mv: Move) -> bool {
        match (self.fault, mv) {
            ("queens-only", _) => mv.promotion().is_some_and(|role| role != Role::Queen),
            ("guards-b-file", Move::Castle { king, rook }) => rook < king && self.is_attacked(rook.offset(1).unwrap()),
            ("crashes", Move::EnPassant { .. }) => std::process::exit(7),
            _ => false,
        }
    }

    pub fn moves(&self) -> Vec<Move> {
        let legal = self.position.legal_moves();
        let extra = self.extra_moves().into_iter().filter(|mv| !legal.contains(mv));
        legal.iter().copied().filter(|&mv| !self.is_overlooked(mv)).chain(extra).collect()
    }

    pub fn after(&self, mv: Move) -> Node<'a> {
        let mut next = self.clone();
        next.position.play_unchecked(mv);
        next.passed = next.position.maybe_ep_square();
        if mv.role() == Role::King {
            next.rights &= !Bitboard::from(self.position.turn().backrank());
        }
        if ["keeps-rights", "forgets-double-step"].contains(&self.fault) {
            let mut setup = next.position.to_setup(EnPassantMode::Legal);
            if self.fault == "keeps-rights" {
                setup.castling_rights = next.rights & setup.board.rooks();
            } else {
                setup.ep_square = None;
            }
            let repaired = Chess::from_setup(setup, CastlingMode::Standard);
            next.position = repaired.or_else(PositionError::ignore_invalid_castling_rights).unwrap();
        }
        next
    }

    pub fn perft(&self, depth: u32) -> u64 {
        match depth {
            0 => 1,
            1 => self.moves().len() as u64,
            _ => self.moves().into_iter().map(|mv| self.after(mv).perft(depth - 1)).sum(),
        }
    }
}

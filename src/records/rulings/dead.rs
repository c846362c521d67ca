//! Proofs that a side can never win. Where there is no proof, the position counts as live.

use super::Rules;
use crate::chess::{Bitboard, Board, Piece, Role, attacks};
use crate::game::Side;
use crate::records::position::AnyPosition;

/// Why neither side can win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dead {
    Material,
    /// No pawn can ever move or be taken, and no piece can reach the other king.
    Wall,
    /// Against a lone king. A mate exists, but the school rules count it as dead.
    TwoKnights,
}

/// For a position that has a legal move.
pub(super) fn recognise(position: &dyn AnyPosition, rules: Rules) -> Option<Dead> {
    let board = position.board();
    let has_two_knights_alone = |side| board.occupied().len() == 4 && board.pieces(side, Role::Knight).len() == 2;
    if Side::BOTH.iter().all(|&side| !position.can_win(side)) {
        Some(Dead::Material)
    } else if position.is_standard() && rules == Rules::School && Side::BOTH.into_iter().any(has_two_knights_alone) {
        Some(Dead::TwoKnights)
    } else if Wall::of(position).is_some_and(|wall| wall.holds_back(Side::White) && wall.holds_back(Side::Black)) {
        Some(Dead::Wall)
    } else {
        None
    }
}

/// Whether its men, or a wall of pawns, show that `side` can never win.
pub(super) fn is_hopeless(position: &dyn AnyPosition, side: Side) -> bool {
    !position.can_win(side) || Wall::of(position).is_some_and(|wall| wall.holds_back(side))
}

/// Pawns that are locked for good, with the room that they leave each side.
struct Wall([Territory; 2]);

impl Wall {
    fn of(position: &dyn AnyPosition) -> Option<Wall> {
        let board = position.board();
        let pawns = board.role(Role::Pawn);
        let is_stuck = |side: Side| {
            let own = board.pieces(side, Role::Pawn);
            (own.forward(side) & !pawns).is_empty() && !attacks::pawns(side, own).meets(pawns & !own)
        };
        let is_locked = !pawns.is_empty() && is_stuck(Side::White) && is_stuck(Side::Black);
        if !is_locked || !position.is_standard() || position.en_passant().is_some() {
            return None;
        }
        Some(Wall([Territory::of(board, Side::White)?, Territory::of(board, Side::Black)?]))
    }

    /// Whether it keeps `side` from ever giving another check.
    fn holds_back(&self, side: Side) -> bool {
        !self.0[side].pieces.meets(self.0[!side].king)
    }
}

/// All the squares that a side's men could ever stand on while the pawns stay where they are.
struct Territory {
    king: Bitboard,
    pieces: Bitboard,
}

impl Territory {
    /// `None` if one of the men could take a pawn or be taken by one.
    fn of(board: &Board, side: Side) -> Option<Territory> {
        let own = board.pieces(side, Role::Pawn);
        let theirs = board.pieces(!side, Role::Pawn);
        let guarded = attacks::pawns(!side, theirs);
        let reach = |role: Role, barred: Bitboard| {
            let mut reached = board.pieces(side, role);
            let mut fresh = reached;
            while let Some(square) = fresh.first() {
                let steps = attacks::of(Piece::new(side, role), square, own | theirs) & !barred & !reached;
                reached |= steps;
                fresh = (fresh ^ square.bit()) | steps;
            }
            reached
        };
        let king = reach(Role::King, own | guarded);
        let mut pieces = Bitboard::EMPTY;
        for role in [Role::Knight, Role::Bishop, Role::Rook, Role::Queen] {
            pieces |= reach(role, own);
        }
        let meets_pawns = king.meets(theirs) || pieces.meets(theirs | guarded);
        if meets_pawns { None } else { Some(Territory { king, pieces }) }
    }
}

//! What cannot be left unanswered. It differs by variant, and the search must not prune it as it would a quiet move.

use crate::chess::variants::{KingOfTheHill, WinCondition};
use crate::chess::{Bitboard, Board, Move, Piece, Position, Role, Square, Variant, attacks};
use crate::game::{Game, Side};

/// Whether the mover has no calm choice, so that the evaluation says nothing.
#[inline(always)]
pub(super) fn is_forced<V: Variant>(position: &Position<V>) -> bool {
    position.is_check() || (V::FORCED_CAPTURE && position.board().can_capture(position.turn()))
}

/// Whether a check means what it does in chess.
#[inline(always)]
pub(super) const fn has_plain_checks<V: Variant>() -> bool {
    !V::DROPS && matches!(V::WIN_CONDITION, WinCondition::Mate | WinCondition::Hill)
}

/// By role, the squares from which a man would check the `king` of `side`.
#[inline(always)]
pub(super) fn checking_squares(board: &Board, side: Side, king: Square) -> [Bitboard; 6] {
    let diagonal = attacks::bishop(king, board.occupied());
    let straight = attacks::rook(king, board.occupied());
    [attacks::pawn(side, king), attacks::knight(king), diagonal, straight, diagonal | straight, Bitboard::EMPTY]
}

/// Tells the quiet moves that press towards the variant's own way of winning.
#[derive(Clone, Copy)]
pub(super) struct Forcing {
    /// By role, the squares on which a move does so.
    landings: [Bitboard; 6],
}

impl Forcing {
    pub const NONE: Forcing = Forcing { landings: [Bitboard::EMPTY; 6] };

    /// `threats` are the squares that the opponent attacks.
    #[inline(always)]
    pub fn new<V: Variant>(position: &Position<V>, threats: Bitboard) -> Forcing {
        let board = position.board();
        let us = position.turn();
        let own_king = board.pieces(us, Role::King);
        let enemy_king = board.pieces(!us, Role::King);
        let attacking = |targets: Bitboard| {
            let mut landings = [Bitboard::EMPTY; 6];
            for target in targets {
                for &role in &Role::ALL[..5] {
                    landings[role] |= attacks::of(Piece::new(!us, role), target, board.occupied());
                }
            }
            landings
        };
        let for_king =
            |squares: Bitboard| Role::ALL.map(|role| if role == Role::King { squares } else { Bitboard::EMPTY });
        let landings = match V::WIN_CONDITION {
            _ if V::DROPS => attacking(enemy_king),
            WinCondition::Checks => attacking(enemy_king),
            WinCondition::Blast => attacking(enemy_king | (attacks::kings(enemy_king) & board.side(!us))),
            WinCondition::Hill => for_king(attacks::kings(KingOfTheHill::HILL)),
            WinCondition::Race => {
                for_king(attacks::kings(own_king) & !own_king.sideways() & !Bitboard(own_king.0.wrapping_sub(1)))
            }
            WinCondition::Loss => [threats; 6],
            WinCondition::Mate => [Bitboard::EMPTY; 6],
        };
        Forcing { landings }
    }

    #[inline(always)]
    pub fn includes<V: Variant>(&self, position: &Position<V>, mv: Move) -> bool {
        (V::DROPS || V::WIN_CONDITION != WinCondition::Mate) && self.landings[position.mover(mv).role()].has(mv.to())
    }
}

//! Atomic: a capture blows up the capturer and every piece but pawns around it.

use super::{Variant, WinCondition, check_kings};
use crate::chess::{Bitboard, Board, Castle, Move, Position, Role, Square, attacks};
use crate::game::{Ending, FenError, Outcome, Side};

/// A capture blows up the capturer and every piece but pawns around it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Atomic;

/// Who could take a king of `side` on `square`: nobody next to the enemy king, which would blow up too.
#[inline(always)]
fn king_takers(board: &Board, side: Side, square: Square, occupied: Bitboard) -> Bitboard {
    let enemy_king = board.pieces(!side, Role::King) & occupied;
    if enemy_king.is_empty() || attacks::king(square).meets(enemy_king) {
        return Bitboard::EMPTY;
    }
    board.attackers(!side, square, occupied) & occupied
}

impl Variant for Atomic {
    const ID: &'static str = "atomic";
    const WIN_CONDITION: WinCondition = WinCondition::Blast;
    const EXPLODES: bool = true;
    const SCREENS_MOVES: bool = true;

    #[inline(always)]
    fn guards_king(_side: Side) -> bool {
        false
    }

    #[inline(always)]
    fn checkers(board: &Board, side: Side) -> Bitboard {
        board.king(side).map_or(Bitboard::EMPTY, |king| king_takers(board, side, king, board.occupied()))
    }

    #[inline(always)]
    fn allows(position: &Position<Self>, mv: Move) -> bool {
        let board = &position.board;
        let us = position.turn;
        let king = board.pieces(us, Role::King).lowest();
        let is_safe = |square, occupied| king_takers(board, us, square, occupied).is_empty();
        let vacated = board.occupied() ^ mv.from().bit();
        if mv.is_castle() {
            let castle = Castle::of(mv);
            let mut path = (attacks::between(king, castle.king_to) | king.bit()).into_iter();
            path.all(|square| is_safe(square, vacated))
                && is_safe(castle.king_to, vacated ^ castle.rook.bit() | castle.rook_to.bit())
        } else if position.captured(mv).is_some() {
            let victim = if mv.is_en_passant() { mv.passed_pawn() } else { mv.to() };
            let left = vacated & !victim.bit() & !(attacks::king(mv.to()) & !board.role(Role::Pawn));
            left.has(king) && is_safe(king, left)
        } else {
            is_safe(if mv.from() == king { mv.to() } else { king }, vacated | mv.to().bit())
        }
    }

    /// Cute Chess lets no king castle through an attack, even where the enemy king beside it makes that harmless.
    fn is_disputed(position: &Position<Self>, castling: Move) -> bool {
        let board = position.board();
        let castle = Castle::of(castling);
        let path = attacks::between(castle.king, castle.king_to) | castle.king.bit() | castle.king_to.bit();
        let occupied = board.occupied() & !castle.king.bit() & !castle.rook.bit();
        board.attacked_by(!position.turn, occupied).meets(path)
    }

    #[inline(always)]
    fn early_end(position: &Position<Self>) -> Option<Outcome> {
        let loser = Side::BOTH.into_iter().find(|&side| position.board.king(side).is_none())?;
        Some(Outcome::win(!loser, Ending::Rule("the explosion of the king")))
    }

    #[inline(always)]
    fn can_win(position: &Position<Self>, side: Side) -> bool {
        let board = &position.board;
        let ours = board.side(side) & !board.role(Role::King);
        let theirs = board.side(!side) & !board.role(Role::King);
        let are_all = |men: Bitboard, kind: Bitboard| !men.meets(!kind);
        if board.king(!side).is_none() {
            true
        } else if ours.is_empty() {
            false
        } else if !theirs.is_empty() {
            // Any enemy man may be taken beside its king, unless bishops of opposite colours never meet.
            let bishops = board.role(Role::Bishop);
            let stay_apart = |colour: Bitboard| are_all(ours, bishops & colour) && are_all(theirs, bishops & !colour);
            !stay_apart(Bitboard::DARK) && !stay_apart(!Bitboard::DARK)
        } else {
            let least = if are_all(ours, board.role(Role::Knight)) { 3 } else { 2 };
            ours.meets(board.role(Role::Queen) | board.role(Role::Pawn)) || ours.len() >= least
        }
    }

    fn check_men(board: &Board, turn: Side) -> Result<(), FenError> {
        // The last move may have blown up the mover's king.
        check_kings(board, !turn, 1)?;
        check_kings(board, turn, board.pieces(turn, Role::King).len().min(1))
    }
}

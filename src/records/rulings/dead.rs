//! Proofs that a side can never win. Where there is no proof, the position counts as live.

use std::collections::HashSet;

use super::Rules;
use crate::chess::{Bitboard, Board, Piece, Position, Role, Variant, attacks};
use crate::game::{Game, Side};

/// How many positions the search for a forced end may visit.
const SEARCHED_POSITIONS: usize = 2_000;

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
pub(super) fn recognise<V: Variant>(position: &Position<V>, rules: Rules) -> Option<Dead> {
    let board = position.board();
    let has_two_knights_alone = |side| board.occupied().len() == 4 && board.pieces(side, Role::Knight).len() == 2;
    if Side::BOTH.iter().all(|&side| !position.can_win(side)) {
        Some(Dead::Material)
    } else if V::IS_STANDARD && rules == Rules::School && Side::BOTH.into_iter().any(has_two_knights_alone) {
        Some(Dead::TwoKnights)
    } else {
        (walled_off(position) == [true; 2]).then_some(Dead::Wall)
    }
}

/// False only if no series of legal moves lets `side` win. It follows every line while they are few.
pub(super) fn may_win<V: Variant>(position: &Position<V>, side: Side) -> bool {
    let mut seen = HashSet::from([position.key()]);
    let mut open = vec![*position];
    while let Some(position) = open.pop() {
        let moves = position.legal_moves();
        if (moves.is_empty() && position.result().winner == Some(side)) || seen.len() > SEARCHED_POSITIONS {
            return true;
        }
        if position.can_win(side) && !walled_off(&position)[side] {
            open.extend(moves.iter().map(|&mv| position.after(mv)).filter(|next| seen.insert(next.key())));
        }
    }
    false
}

/// For each side, whether pawns that are locked for good keep it from ever giving another check.
fn walled_off<V: Variant>(position: &Position<V>) -> [bool; 2] {
    let board = position.board();
    let pawns = board.role(Role::Pawn);
    let is_stuck = |side: Side| {
        let own = board.pieces(side, Role::Pawn);
        (own.forward(side) & !pawns).is_empty() && !attacks::pawns(side, own).meets(pawns & !own)
    };
    if !V::IS_STANDARD || pawns.is_empty() || !Side::BOTH.into_iter().all(is_stuck) || position.en_passant().is_some() {
        return [false; 2];
    }
    match Side::BOTH.map(|side| Range::of(board, side)) {
        [Some(white), Some(black)] => [!white.pieces.meets(black.king), !black.pieces.meets(white.king)],
        _ => [false; 2],
    }
}

/// All the squares that a side's men could ever stand on while the pawns stay where they are.
struct Range {
    king: Bitboard,
    pieces: Bitboard,
}

impl Range {
    /// `None` if one of the men could take a pawn or be taken by one.
    fn of(board: &Board, side: Side) -> Option<Range> {
        let (own, theirs) = (board.pieces(side, Role::Pawn), board.pieces(!side, Role::Pawn));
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
        let roles = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen];
        let pieces = roles.into_iter().fold(Bitboard::EMPTY, |pieces, role| pieces | reach(role, own));
        (!king.meets(theirs) && !pieces.meets(theirs | guarded)).then_some(Range { king, pieces })
    }
}

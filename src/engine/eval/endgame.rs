//! Endings that self-play teaches badly: it stops won games early, and rarely reaches the drawn ones.

use super::{book_draws, material};
use crate::chess::{Bitboard, Board, Position, Role, Square, Variant};
use crate::game::score::Value;
use crate::game::{Game, Side};

/// A bare king against enough to mate it is worth more than any unclear lead.
const SURE_WIN: Value = 2_500;
const QUEEN_AGAINST_ROOK: Value = 700;
/// King and pawn against king is known exactly, and the network may take a win for a draw.
const LEAST_PAWN_WIN: Value = 200;

/// Replaces or shrinks `value`, which is for the side to move, where the men alone tell more.
#[inline(always)]
pub(super) fn refine<V: Variant>(position: &Position<V>, value: Value) -> Value {
    let board = position.board();
    if is_book_ending(board) { refine_sparse(board, position.turn(), value) } else { value }
}

/// Whether [`refine`] may have something to say.
#[inline(always)]
pub fn is_book_ending(board: &Board) -> bool {
    let men = board.occupied().len();
    let may_have_wrong_rook_pawns = |side| book_draws::may_have_wrong_rook_pawns(board, side);
    has_bare_king(board)
        || men <= 5
        || (men <= 8 && (may_have_wrong_rook_pawns(Side::White) || may_have_wrong_rook_pawns(Side::Black)))
}

/// Whether `value` only measures the way to mating a bare king.
#[inline(always)]
pub fn is_mating_progress(board: &Board, value: Value) -> bool {
    value.abs() >= SURE_WIN && has_bare_king(board)
}

#[inline(always)]
fn has_bare_king(board: &Board) -> bool {
    !board.side(Side::White).has_several() || !board.side(Side::Black).has_several()
}

#[inline(never)]
fn refine_sparse(board: &Board, turn: Side, value: Value) -> Value {
    for (side, sign) in [(turn, 1), (!turn, -1)] {
        if !board.side(!side).has_several() && can_force_mate(board, side) {
            return sign * mating_progress(board, side);
        }
        if board.occupied().len() == 4
            && !board.pieces(side, Role::Queen).is_empty()
            && let Some(rook) = board.pieces(!side, Role::Rook).first()
        {
            return sign * progress_against_rook(board, side, rook);
        }
        if board.occupied().len() == 3 && !board.pieces(side, Role::Pawn).is_empty() {
            return sign * (sign * value).max(LEAST_PAWN_WIN) * book_draws::scale(board, side, turn)
                / book_draws::WHOLE;
        }
    }
    let leader = if value > 0 { turn } else { !turn };
    let is_sparse = has_bare_king(board) || board.occupied().len() <= 5;
    if !is_sparse && !book_draws::may_have_wrong_rook_pawns(board, leader) {
        return value;
    }
    value * book_draws::scale(board, leader, turn) / book_draws::WHOLE
}

fn can_force_mate(board: &Board, side: Side) -> bool {
    let bishops = board.pieces(side, Role::Bishop);
    let knights = board.pieces(side, Role::Knight);
    board.straight_sliders().meets(board.side(side))
        || (bishops.meets(Bitboard::DARK) && bishops.meets(!Bitboard::DARK))
        || (!bishops.is_empty() && !knights.is_empty())
}

fn steps(a: Square, b: Square) -> Value {
    Value::from(a.file().abs_diff(b.file()) + a.rank().abs_diff(b.rank()))
}

fn off_centre(square: Square) -> Value {
    (2 * Value::from(square.file()) - 7).abs() + (2 * Value::from(square.rank()) - 7).abs()
}

/// A queen wins by driving the king to the edge, until the rook must leave it and falls to a fork.
fn progress_against_rook(board: &Board, winner: Side, rook: Square) -> Value {
    let own = board.pieces(winner, Role::King).lowest();
    let defender = board.pieces(!winner, Role::King).lowest();
    QUEEN_AGAINST_ROOK + 10 * off_centre(defender) - 12 * steps(own, defender) + 4 * steps(rook, defender)
}

/// Rises as the bare king is driven to a corner where it can be mated, and as the other king and the knights follow.
fn mating_progress(board: &Board, winner: Side) -> Value {
    let own = board.pieces(winner, Role::King).lowest();
    let bare = board.pieces(!winner, Role::King).lowest();
    let file = Value::from(bare.file());
    let rank = Value::from(bare.rank());
    let bishops = board.pieces(winner, Role::Bishop);
    let needs_bishops_corner = board.straight_sliders().is_empty() && !bishops.has_several();
    let cornering = match (needs_bishops_corner, bishops.meets(Bitboard::DARK)) {
        (true, true) => 120 * (7 - file - rank).abs(),
        (true, false) => 120 * (file - rank).abs(),
        (false, _) => 0,
    };
    let mut pawn_ranks = 0;
    for pawn in board.pieces(winner, Role::Pawn) {
        pawn_ranks += Value::from(pawn.seen_by(winner).rank());
    }
    let mut lag = 12 * steps(own, bare);
    for knight in board.pieces(winner, Role::Knight) {
        lag += 6 * steps(knight, bare);
    }
    SURE_WIN + 100 * material(board, winner) + 10 * pawn_ranks + cornering + 8 * off_centre(bare) - lag
}

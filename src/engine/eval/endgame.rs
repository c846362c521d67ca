//! Endings that self-play teaches badly: it stops won games early, and rarely reaches the drawn ones.

use super::{book_draws, material};
use crate::chess::{Bitboard, Board, Position, Role, Square, Variant};
use crate::game::score::Value;
use crate::game::{Game, Side};

/// A bare king against enough to mate it is worth more than any unclear lead.
const SURE_WIN: Value = 2_500;

/// Replaces or shrinks `value`, which is for the side to move, where the men alone tell more.
#[inline(always)]
pub(super) fn refine<V: Variant>(position: &Position<V>, value: Value) -> Value {
    let board = position.board();
    let men = board.occupied().len();
    let leader = if value > 0 { position.turn() } else { !position.turn() };
    if has_bare_king(board) || men <= 5 || (men <= 8 && book_draws::may_have_wrong_rook_pawns(board, leader)) {
        refine_sparse(board, position.turn(), value)
    } else {
        value
    }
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
    }
    let leader = if value > 0 { turn } else { !turn };
    value * book_draws::scale(board, leader, turn) / book_draws::WHOLE
}

fn can_force_mate(board: &Board, side: Side) -> bool {
    let bishops = board.pieces(side, Role::Bishop);
    let knights = board.pieces(side, Role::Knight);
    board.straight_sliders().meets(board.side(side))
        || (bishops.meets(Bitboard::DARK) && bishops.meets(!Bitboard::DARK))
        || (!bishops.is_empty() && !knights.is_empty())
}

/// Rises as the bare king is driven to a corner where it can be mated, and as the other king and the knights follow.
fn mating_progress(board: &Board, winner: Side) -> Value {
    let own = board.pieces(winner, Role::King).lowest();
    let bare = board.pieces(!winner, Role::King).lowest();
    let file = Value::from(bare.file());
    let rank = Value::from(bare.rank());
    let steps = |a: Square, b: Square| Value::from(a.file().abs_diff(b.file()) + a.rank().abs_diff(b.rank()));
    let bishops = board.pieces(winner, Role::Bishop);
    let needs_bishops_corner = board.straight_sliders().is_empty() && !bishops.has_several();
    let cornering = match (needs_bishops_corner, bishops.meets(Bitboard::DARK)) {
        (true, true) => 120 * (7 - file - rank).abs(),
        (true, false) => 120 * (file - rank).abs(),
        (false, _) => 0,
    };
    let off_centre = (2 * file - 7).abs() + (2 * rank - 7).abs();
    let mut pawn_ranks = 0;
    for pawn in board.pieces(winner, Role::Pawn) {
        pawn_ranks += Value::from(pawn.seen_by(winner).rank());
    }
    let mut lag = 12 * steps(own, bare);
    for knight in board.pieces(winner, Role::Knight) {
        lag += 6 * steps(knight, bare);
    }
    SURE_WIN + 100 * material(board, winner) + 10 * pawn_ranks + cornering + 8 * off_centre - lag
}

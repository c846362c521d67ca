//! Whether any series of legal moves lets a side win, which decides a game that its opponent forfeits.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::dead::is_hopeless;
use crate::chess::{Bitboard, Board, Role, attacks};
use crate::game::Side;
use crate::records::position::AnyPosition;

/// The search of a blocked position ends after so many, in about a second.
const BLOCKED_POSITIONS: usize = 500_000;
/// Elsewhere only forced lines can take a win away.
const FORCED_POSITIONS: usize = 2_000;
/// With more moves than this, neither side is forced.
const FORCED_MOVES: usize = 4;
/// A cramped side may have this many, and still be in a cage.
const CRAMPED_MOVES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Chance {
    Some,
    None,
    /// The position is blocked, and the search ran out.
    Undecided,
}

/// Whether pawns stand head to head right across the board, so that the pieces may be shut in for good.
fn is_blocked(board: &Board) -> bool {
    let [white, black] = Side::BOTH.map(|side| board.pieces(side, Role::Pawn));
    let rams = white.forward(Side::White) & black;
    let is_opposed = |file: u8| white.meets(Bitboard::file(file)) == black.meets(Bitboard::file(file));
    let has_mobile_pieces = board.role(Role::Queen).len() + board.role(Role::Knight).len() > 0;
    rams.len() >= 3 && (!has_mobile_pieces || (0..8).all(is_opposed))
}

/// A guess at how far `winner` is from a mate that both sides want.
fn remoteness(board: &Board, winner: Side) -> u32 {
    let Some(king) = board.king(!winner) else { return 0 };
    let is_free = |&square: &_| board.attackers(winner, square, board.occupied() ^ king.bit()).is_empty();
    let flights = (attacks::king(king) & !board.side(!winner)).into_iter().filter(is_free).count() as u32;
    let to_corner = king.file().min(7 - king.file()) + king.rank().min(7 - king.rank());
    let majors = (board.straight_sliders() & board.side(winner)).len().min(2);
    let pawns = board.pieces(winner, Role::Pawn);
    let to_promotion = pawns.into_iter().map(|pawn| 7 - pawn.seen_by(winner).rank()).min().unwrap_or(7);
    let mut distances = 0;
    for piece in board.side(winner) & !pawns {
        distances += u32::from(piece.distance(king));
    }
    let to_army = if majors == 0 { 60 + 4 * u32::from(to_promotion) } else { 20 * (2 - majors) };
    let defenders =
        board.pieces(!winner, Role::Pawn).len() * 6 + (board.straight_sliders() & board.side(!winner)).len() * 6;
    3 * flights + u32::from(to_corner) + distances + to_army + defenders
}

/// Follows every line from `start`, the likeliest first.
pub(super) fn search(start: &dyn AnyPosition, winner: Side) -> Chance {
    if is_hopeless(start, winner) {
        return Chance::None;
    }
    let is_blocked = start.is_standard() && is_blocked(start.board());
    let moves = start.legal_moves();
    let is_forced =
        moves.len() <= CRAMPED_MOVES || moves.iter().all(|&mv| start.after(mv).count_moves() <= FORCED_MOVES);
    if !is_blocked && !is_forced {
        return Chance::Some;
    }
    let mut seen = FxHashSet::from_iter([start.key()]);
    // By remoteness and then by age, the index of a position in `waiting`.
    let mut queue = BinaryHeap::new();
    let mut waiting: Vec<Option<Box<dyn AnyPosition>>> = Vec::new();
    let mut current: Box<dyn AnyPosition>;
    let mut position = start;
    while seen.len() <= if is_blocked { BLOCKED_POSITIONS } else { FORCED_POSITIONS } {
        for mv in position.legal_moves() {
            let next = position.after(mv);
            if !seen.insert(next.key()) {
                continue;
            }
            if next.count_moves() == 0 && next.result().winner == Some(winner) {
                return Chance::Some;
            }
            if !is_hopeless(&*next, winner) {
                queue.push(Reverse((if is_blocked { remoteness(next.board(), winner) } else { 0 }, waiting.len())));
                waiting.push(Some(next));
            }
        }
        let Some(next) = queue.pop().and_then(|Reverse((_, index))| waiting[index].take()) else { return Chance::None };
        current = next;
        position = current.as_ref();
    }
    if is_blocked { Chance::Undecided } else { Chance::Some }
}

//! The squares that pieces attack, and the lines between squares.

use super::magic::{BISHOP_DIRECTIONS, ROOK_DIRECTIONS, ray};
pub use super::magic::{bishop, rook};
use super::{Bitboard, Piece, Role, Square};
use crate::game::Side;

/// What is fixed about one square, in one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct LineGeometry {
    knight: u64,
    king: u64,
    pawn: [u64; 2],
    straight: u64,
    /// The diagonal parallel to a1-h8.
    rising: u64,
    falling: u64,
}

static GEOMETRY: [LineGeometry; 64] = {
    let mut all = [LineGeometry { knight: 0, king: 0, pawn: [0; 2], straight: 0, rising: 0, falling: 0 }; 64];
    let mut at = 0;
    while at < 64 {
        let bit = Bitboard(1 << at);
        all[at] = LineGeometry {
            knight: knights(bit).0,
            king: kings(bit).0,
            pawn: [pawns(Side::White, bit).0, pawns(Side::Black, bit).0],
            straight: both_ways(at, (1, 0)) | both_ways(at, (0, 1)),
            rising: both_ways(at, (1, 1)),
            falling: both_ways(at, (-1, 1)),
        };
        at += 1;
    }
    all
};

struct LineTables {
    between: [[u64; 64]; 64],
    through: [[u64; 64]; 64],
}

static LINES: LineTables = {
    let mut lines = LineTables { between: [[0; 64]; 64], through: [[0; 64]; 64] };
    let mut index = 0;
    while index < 64 * 8 {
        let from = index / 8;
        let direction = index % 8;
        let step = if direction < 4 { ROOK_DIRECTIONS[direction] } else { BISHOP_DIRECTIONS[direction - 4] };
        let outward = ray(from, step, 0);
        let whole = both_ways(from, step) | 1 << from;
        let mut rest = outward;
        while rest != 0 {
            let to = rest.trailing_zeros() as usize;
            lines.between[from][to] = outward & !ray(to, step, 0) & !(1 << to);
            lines.through[from][to] = whole;
            rest &= rest - 1;
        }
        index += 1;
    }
    lines
};

const fn both_ways(square: usize, (files, ranks): (i8, i8)) -> u64 {
    ray(square, (files, ranks), 0) | ray(square, (-files, -ranks), 0)
}

/// `set` moved `files` files to the left and to the right.
#[inline(always)]
const fn spread(set: u64, files: u32) -> u64 {
    let left_edge = Bitboard::file(0).0 * ((1 << files) - 1);
    (set & !left_edge) >> files | (set << files) & !left_edge
}

/// All squares that a set of pawns attacks.
#[inline(always)]
pub const fn pawns(side: Side, set: Bitboard) -> Bitboard {
    let beside = spread(set.0, 1);
    Bitboard(match side {
        Side::White => beside << 8,
        Side::Black => beside >> 8,
    })
}

#[inline(always)]
pub const fn knights(set: Bitboard) -> Bitboard {
    let near = spread(set.0, 1);
    let far = spread(set.0, 2);
    Bitboard(near << 16 | near >> 16 | far << 8 | far >> 8)
}

#[inline(always)]
pub const fn kings(set: Bitboard) -> Bitboard {
    let beside = spread(set.0, 1);
    Bitboard(beside | (beside | set.0) << 8 | (beside | set.0) >> 8)
}

#[inline(always)]
pub fn pawn(side: Side, square: Square) -> Bitboard {
    Bitboard(GEOMETRY[square].pawn[side])
}

#[inline(always)]
pub fn knight(square: Square) -> Bitboard {
    Bitboard(GEOMETRY[square].knight)
}

#[inline(always)]
pub fn king(square: Square) -> Bitboard {
    Bitboard(GEOMETRY[square].king)
}

#[inline(always)]
pub fn queen(square: Square, occupied: Bitboard) -> Bitboard {
    rook(square, occupied) | bishop(square, occupied)
}

#[inline(always)]
pub fn of(piece: Piece, square: Square, occupied: Bitboard) -> Bitboard {
    match piece.role() {
        Role::Pawn => pawn(piece.side(), square),
        Role::Knight => knight(square),
        Role::Bishop => bishop(square, occupied),
        Role::Rook => rook(square, occupied),
        Role::Queen => queen(square, occupied),
        Role::King => king(square),
    }
}

/// A rook's attacks on an empty board.
#[inline(always)]
pub fn straight(square: Square) -> Bitboard {
    Bitboard(GEOMETRY[square].straight)
}

/// A bishop's attacks on an empty board.
#[inline(always)]
pub fn diagonal(square: Square) -> Bitboard {
    rising(square) | falling(square)
}

#[inline(always)]
pub fn rising(square: Square) -> Bitboard {
    Bitboard(GEOMETRY[square].rising)
}

#[inline(always)]
pub fn falling(square: Square) -> Bitboard {
    Bitboard(GEOMETRY[square].falling)
}

/// The squares strictly between two that share a line, else none.
#[inline(always)]
pub fn between(a: Square, b: Square) -> Bitboard {
    Bitboard(LINES.between[a][b])
}

/// The whole line through two squares, else none.
#[inline(always)]
pub fn line(a: Square, b: Square) -> Bitboard {
    Bitboard(LINES.through[a][b])
}

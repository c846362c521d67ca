//! The terms of the hand-written evaluation. Each is a count times a (middlegame, endgame) weight.

use crate::game::Side;

/// Receives the counts: to add up their weights, or to hand them to the tuner.
pub trait Tally {
    /// `side` has `count` of `term`.
    fn add(&mut self, side: Side, term: usize, count: i32);
}

macro_rules! terms {
    ($($(#[$doc:meta])* $name:ident: $length:expr,)*) => {
        terms!(@offsets 0; $($(#[$doc])* $name: $length,)*);
        /// Each group's name, first term and length.
        pub(super) const GROUPS: &[(&str, usize, usize)] = &[$((stringify!($name), $name, $length),)*];
    };
    (@offsets $at:expr; $(#[$doc:meta])* $name:ident: $length:expr, $($rest:tt)*) => {
        $(#[$doc])* pub(super) const $name: usize = $at;
        terms!(@offsets $name + $length; $($rest)*);
    };
    (@offsets $at:expr;) => { pub const TERM_COUNT: usize = $at; };
}

terms! {
    TEMPO: 1,
    /// By role, on top of its base value.
    PIECE: 6,
    /// By role and square, mirrored so that the own king is on the queen's side.
    SQUARE: 6 * 64,
    /// By the number of squares reached that no enemy pawn guards.
    KNIGHT_MOBILITY: 9,
    BISHOP_MOBILITY: 14,
    ROOK_MOBILITY: 15,
    QUEEN_MOBILITY: 28,
    BISHOP_PAIR: 1,
    /// Own pawns on the bishop's colour.
    BISHOP_PAWNS: 1,
    /// A knight or bishop that a pawn guards and no pawn can chase.
    OUTPOST: 2,
    /// On a file without own pawns, or without any.
    ROOK_FILE: 2,
    DOUBLED: 1,
    ISOLATED: 1,
    /// By rank, as are the next three.
    PHALANX: 8,
    CHAINED: 8,
    PASSED: 8,
    /// The square ahead is empty and not attacked.
    PASSED_FREE: 8,
    /// By rank, times the distance of each king.
    PASSED_OWN_KING: 8,
    PASSED_ENEMY_KING: 8,
    /// Own pawns one and two ranks ahead of the king.
    SHELTER: 2,
    /// By the number of squares from which a queen would see the king past its pawns.
    EXPOSURE: 28,
    /// By role, times the squares attacked around the enemy king.
    KING_PRESSURE: 6,
    /// By the number of pieces that attack there, without and with a queen on the board.
    KING_ATTACKERS: 2 * 5,
    /// By role, the checks that can be given from unguarded squares.
    SAFE_CHECK: 6,
    /// For the side that waits and the side to move: by attacker (pawn, minor piece, rook) and victim.
    THREAT: 2 * 3 * 6,
    /// Attacked enemy men that nothing guards, likewise.
    HANGING: 2,
}

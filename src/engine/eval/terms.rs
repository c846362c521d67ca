//! The terms of the hand-written evaluation. Each is a count times a (middlegame, endgame) weight.

use crate::game::Side;

/// Receives the counts: to add up their weights, or to hand them to the tuner.
pub trait TermSink {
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

    /// Crazyhouse, by role: each man in the pocket, then having any.
    POCKET: 2 * 5,
    /// By role in the pocket, times the unguarded empty squares beside the enemy king.
    POCKET_HOLES: 5,
    CHECKS_GIVEN: 3,
    /// This and the next six go by the stakes (checks given, or force in the pocket), then by their own count.
    RING_ATTACKED: 4 * 6,
    /// Attacked squares beside the enemy king that only it guards.
    RING_WEAK: 4 * 4,
    RING_FLIGHTS: 4 * 4,
    RING_GUARDS: 4,
    KING_LINES: 4,
    SIEGE_ARMY: 4 * 5,
    /// By who is to move, the safe checks, and the others.
    CHECKS_AT_HAND: 4 * 2 * 3 * 3,
    /// By who is to move, and the king's safe steps to the hill.
    HILL_STEPS: 2 * 7,
    /// By the squares of the hill that the other king cannot enter.
    HILL_BARRED: 5,
    /// By who is to move, the extra steps of a safe way to the goal, and the king's rank.
    RACE_DETOUR: 2 * 4 * 8,
    /// Likewise, with the safe steps forward.
    RACE_FREE: 2 * 4 * 8,
    /// By the ranks of the mover's king and the other.
    RACE_RANKS: 8 * 8,
    /// By rank: Black has the last move.
    RACE_BLACK: 8,
    RACE_WALLS: 4,
    HORDE_SIZE: 19,
    HORDE_SQUARE: 64,
    /// By the file's distance from the edge, and its pawns.
    HORDE_FILE: 4 * 6,
    /// By rank.
    HORDE_UNGUARDED: 7,
    /// By Black's rooks and queens that are level with the last pawn or behind it.
    HORDE_BREACH: 3,
    /// By who is to move, and the unguarded pawns under attack.
    HORDE_LOOSE: 2 * 4,
    /// By who is to move, and what the best explosion wins.
    BLAST: 2 * 8,
    KINGS_TOUCH: 1,
    /// By who is to move, and the squares on which a man can be offered, or put without that.
    OFFERS: 2 * 6,
    CALM_LANDINGS: 2 * 12,
    /// By the enemy men under attack.
    MUST_TAKE: 4,
    MEN: 17,
    HAS_ROLE: 6,
}

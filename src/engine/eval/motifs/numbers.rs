//! The first number of each kind of motif. A network's file depends on them.

/// By the man's role, its least attacker or none, its defence, a second attacker, and its quarter of the ranks.
pub(super) const EXPOSED_MEN: usize = 0;
/// By the checker's role and the number of squares.
pub(super) const SAFE_CHECKS: usize = EXPOSED_MEN + 5 * 7 * 3 * 2 * 4;
pub(super) const UNSAFE_CHECKS: usize = SAFE_CHECKS + 4 * 3;
/// By the attacker's role and the number of squares beside the enemy king.
pub(super) const RING_ATTACKS: usize = UNSAFE_CHECKS + 3;
/// The squares left to that king, once one beside it is attacked.
pub(super) const FLIGHTS: usize = RING_ATTACKS + 5 * 4;
/// Squares beside it that are attacked twice and barely defended.
pub(super) const WEAK_SQUARES: usize = FLIGHTS + 6;
pub(super) const KNIGHT_FORK: usize = WEAK_SQUARES + 3;
/// Pieces that a safe step of a pawn would attack.
pub(super) const PAWN_THREATS: usize = KNIGHT_FORK + 1;
/// Safe squares from which to attack the queen: for a knight, then for a slider.
pub(super) const QUEEN_THREATS: usize = PAWN_THREATS + 2;
/// A lone man between a slider and the enemy king, by its side and role: a pin or a discovered check.
pub(super) const SHIELDS: usize = QUEEN_THREATS + 2 * 2;
/// Passed pawns by rank, whether the king is outside their square, and both kings' distances.
pub(super) const PASSERS: usize = SHIELDS + 2 * 6;
/// Those in the enemy's half by rank, and whether the next square is taken, guarded and attacked.
pub(super) const STOP_SQUARES: usize = PASSERS + 5 * 2 * 5 * 3;
/// A single bishop by the enemy's, and by the own pawns on its colour.
pub(super) const LONE_BISHOPS: usize = STOP_SQUARES + 3 * 8;
/// The safe squares of the pieces, in threes.
pub(super) const MOBILITY: usize = LONE_BISHOPS + 3 * 7;
pub(super) const ISOLATED_PAWNS: usize = MOBILITY + 16;
/// For queens and rooks, the files by the enemy king that lack its pawns, and those that lack ours.
pub(super) const OPEN_FILES: usize = ISOLATED_PAWNS + 4;
/// In an ending: each side's queens, rooks and minor pieces, and the own pawns.
pub(super) const MATERIAL: usize = OPEN_FILES + 11;

/// Each motif has two inputs: for the viewer's own, then for the opponent's.
pub const INPUTS: usize = 2 * (MATERIAL + 18 * 18 * 3);

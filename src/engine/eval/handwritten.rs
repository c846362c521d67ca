//! The hand-written evaluation: base values plus tapered positional terms.

use super::material_with_pocket;
use super::terms::*;
use super::variant_terms::VariantSurvey;
use super::weights::{Weights, unpack};
use crate::chess::variants::WinCondition;
use crate::chess::{Bitboard, Board, Piece, Position, Role, Square, Variant, attacks};
use crate::game::score::Value;
use crate::game::{Game, Side};
use crate::support::cpu::Cpu;

pub const FULL_PHASE: i32 = 24;

/// From [`FULL_PHASE`] with all the pieces down to 0 with none.
#[inline(always)]
pub fn phase<V: Variant>(position: &Position<V>) -> i32 {
    let count = |role| position.board().role(role).len() as i32;
    (count(Role::Knight) + count(Role::Bishop) + 2 * count(Role::Rook) + 4 * count(Role::Queen)).min(FULL_PHASE)
}

/// White's lead in centipawns by the five base values. Men in a pocket count, and in antichess each is a burden.
#[inline(always)]
pub fn base_value<V: Variant>(position: &Position<V>) -> Value {
    let lead = material_with_pocket(position, Side::White) - material_with_pocket(position, Side::Black);
    if V::FORCED_CAPTURE { -100 * lead } else { 100 * lead }
}

struct WeightedSum<'a> {
    weights: &'a Weights,
    for_white: i64,
}

impl TermSink for WeightedSum<'_> {
    #[inline(always)]
    fn add(&mut self, side: Side, term: usize, count: i32) {
        let value = self.weights.packed(term) * i64::from(count);
        self.for_white += side.pick(value, -value);
    }
}

/// The value for the side to move.
#[inline(never)]
pub(super) fn evaluate<V: Variant, C: Cpu>(cpu: C, position: &Position<V>, weights: &Weights) -> Value {
    cpu.run(
        #[inline(always)]
        || {
            let mut sum = WeightedSum { weights, for_white: 0 };
            tally(position, &mut sum);
            let [middlegame, endgame] = unpack(sum.for_white);
            let phase = phase(position);
            let tapered = (middlegame * phase + endgame * (FULL_PHASE - phase)) / FULL_PHASE;
            (base_value(position) + tapered) * position.turn().pick(1, -1)
        },
    )
}

/// The squares that one side attacks.
#[derive(Clone, Copy, Default)]
pub(super) struct Reach {
    pub by_role: [Bitboard; 6],
    pub all: Bitboard,
}

impl Reach {
    #[inline(always)]
    pub fn without_king(&self) -> Bitboard {
        let [pawns, knights, bishops, rooks, queens, _] = self.by_role;
        pawns | knights | bishops | rooks | queens
    }
}

/// Counts every term of `position`.
#[inline(always)]
pub fn tally<V: Variant>(position: &Position<V>, tally: &mut impl TermSink) {
    let board = position.board();
    let mut white = Survey::new(board, Side::White);
    let mut black = Survey::new(board, Side::Black);
    if V::WIN_CONDITION == WinCondition::Race {
        black.facing = Side::White;
    }
    white.men(tally);
    black.men(tally);
    white.relations(&black.reach, position.turn(), tally);
    black.relations(&white.reach, position.turn(), tally);
    tally.add(position.turn(), TEMPO, 1);
    if !V::IS_STANDARD {
        VariantSurvey { position, us: Side::White, ours: &white.reach, theirs: &black.reach }.tally(tally);
        VariantSurvey { position, us: Side::Black, ours: &black.reach, theirs: &white.reach }.tally(tally);
    }
}

/// One side's terms.
struct Survey<'a> {
    board: &'a Board,
    us: Side,
    /// The side whose way up the board this one goes.
    facing: Side,
    king: Option<Square>,
    enemy_king: Option<Square>,
    pawns: Bitboard,
    enemy_pawns: Bitboard,
    reach: Reach,
}

/// The squares in front of `set` as `side` moves, without `set` itself.
#[inline(always)]
fn front_span(set: Bitboard, side: Side) -> Bitboard {
    let mut span = set.forward(side).0;
    for shift in [8, 16, 32] {
        span |= side.pick(span << shift, span >> shift);
    }
    Bitboard(span)
}

#[inline(always)]
fn files_of(set: Bitboard) -> Bitboard {
    set | front_span(set, Side::White) | front_span(set, Side::Black)
}

impl<'a> Survey<'a> {
    #[inline(always)]
    fn new(board: &'a Board, us: Side) -> Self {
        let pawns = board.pieces(us, Role::Pawn);
        let enemy_pawns = board.pieces(!us, Role::Pawn);
        Survey {
            board,
            us,
            facing: us,
            king: board.king(us),
            enemy_king: board.king(!us),
            pawns,
            enemy_pawns,
            reach: Reach::default(),
        }
    }

    #[inline(always)]
    fn rank(&self, square: Square) -> usize {
        square.seen_by(self.us).rank().into()
    }

    /// The terms that need nothing of the opponent's reach. It fills in our own.
    #[inline(always)]
    fn men(&mut self, tally: &mut impl TermSink) {
        self.reach.by_role[Role::Pawn] = attacks::pawns(self.us, self.pawns);
        self.reach.by_role[Role::King] = attacks::kings(self.board.pieces(self.us, Role::King));
        for pawn in self.pawns {
            self.man(Role::Pawn, pawn, tally);
        }
        for king in self.board.pieces(self.us, Role::King) {
            self.man(Role::King, king, tally);
        }
        self.pawn_structure(tally);
        let attackers = self.pieces(Role::Knight, KNIGHT_MOBILITY, tally)
            + self.pieces(Role::Bishop, BISHOP_MOBILITY, tally)
            + self.pieces(Role::Rook, ROOK_MOBILITY, tally)
            + self.pieces(Role::Queen, QUEEN_MOBILITY, tally);
        let has_queen = !self.board.pieces(self.us, Role::Queen).is_empty();
        tally.add(self.us, KING_ATTACKERS + 5 * usize::from(has_queen) + attackers.min(4), 1);
        self.placement(tally);
        self.reach.all = self.reach.without_king() | self.reach.by_role[Role::King];
    }

    #[inline(always)]
    fn man(&self, role: Role, square: Square, tally: &mut impl TermSink) {
        let mirror = if self.king.is_some_and(|king| king.file() >= 4) { 7 } else { 0 };
        tally.add(self.us, PIECE + role.index(), 1);
        tally.add(self.us, SQUARE + role.index() * 64 + (square.seen_by(self.facing).index() ^ mirror), 1);
    }

    #[inline(always)]
    fn pawn_structure(&self, tally: &mut impl TermSink) {
        let us = self.us;
        let pawns = self.pawns;
        tally.add(us, DOUBLED, (pawns & front_span(pawns, us)).len() as i32);
        tally.add(us, ISOLATED, (pawns & !files_of(pawns).sideways()).len() as i32);
        for pawn in pawns & pawns.sideways() {
            tally.add(us, PHALANX + self.rank(pawn), 1);
        }
        for pawn in pawns & self.reach.by_role[Role::Pawn] {
            tally.add(us, CHAINED + self.rank(pawn), 1);
        }
    }

    /// Mobility and pressure on the king. Returns how many of these pieces press on it.
    #[inline(always)]
    fn pieces(&mut self, role: Role, mobility: usize, tally: &mut impl TermSink) -> usize {
        let board = self.board;
        let us = self.us;
        let free = !attacks::pawns(!us, self.enemy_pawns)
            & !(self.pawns & board.occupied().forward(!us))
            & !board.pieces(us, Role::King);
        let king_zone = attacks::kings(board.pieces(!us, Role::King));
        // Sliders look through their own kind, which they back up.
        let transparent = match role {
            Role::Bishop => board.pieces(us, Role::Queen),
            Role::Rook => board.straight_sliders() & board.side(us),
            _ => Bitboard::EMPTY,
        };
        let mut attackers = 0;
        for square in board.pieces(us, role) {
            let reached = attacks::of(Piece::new(us, role), square, board.occupied() & !transparent);
            self.reach.by_role[role] |= reached;
            self.man(role, square, tally);
            tally.add(us, mobility + (reached & free).len() as usize, 1);
            tally.add(us, KING_PRESSURE + role.index(), (reached & king_zone).len() as i32);
            attackers += usize::from(reached.meets(king_zone));
        }
        attackers
    }

    #[inline(always)]
    fn placement(&self, tally: &mut impl TermSink) {
        let board = self.board;
        let us = self.us;
        let pawns = self.pawns;
        let bishops = board.pieces(us, Role::Bishop);
        let rooks = board.pieces(us, Role::Rook);
        tally.add(us, BISHOP_PAIR, bishops.has_several().into());
        for colour in [Bitboard::DARK, !Bitboard::DARK] {
            tally.add(us, BISHOP_PAWNS, ((bishops & colour).len() * (pawns & colour).len()) as i32);
        }
        let outposts = self.reach.by_role[Role::Pawn] & !front_span(self.enemy_pawns, !us).sideways();
        tally.add(us, OUTPOST, (board.pieces(us, Role::Knight) & outposts).len() as i32);
        tally.add(us, OUTPOST + 1, (bishops & outposts).len() as i32);
        let unblocked = rooks & !files_of(pawns);
        tally.add(us, ROOK_FILE, unblocked.len() as i32);
        tally.add(us, ROOK_FILE + 1, (unblocked & !files_of(self.enemy_pawns)).len() as i32);
        if let Some(king) = self.king {
            let near = (king.bit() | king.bit().sideways()).forward(us);
            tally.add(us, SHELTER, (pawns & near).len() as i32);
            tally.add(us, SHELTER + 1, (pawns & near.forward(us)).len() as i32);
            tally.add(us, EXPOSURE + attacks::queen(king, board.role(Role::Pawn)).len() as usize, 1);
        }
    }

    /// The terms that need the opponent's reach.
    #[inline(always)]
    fn relations(&self, enemy: &Reach, turn: Side, tally: &mut impl TermSink) {
        self.passed_pawns(enemy, tally);
        self.threats(enemy, usize::from(turn == self.us), tally);
        let Some(king) = self.enemy_king else { return };
        let safe = !enemy.all & !self.board.side(self.us);
        let straight = attacks::rook(king, self.board.occupied());
        let diagonal = attacks::bishop(king, self.board.occupied());
        self.checks(Role::Knight, attacks::knight(king) & safe, tally);
        self.checks(Role::Bishop, diagonal & safe, tally);
        self.checks(Role::Rook, straight & safe, tally);
        self.checks(Role::Queen, (straight | diagonal) & safe, tally);
    }

    #[inline(always)]
    fn checks(&self, role: Role, squares: Bitboard, tally: &mut impl TermSink) {
        tally.add(self.us, SAFE_CHECK + role.index(), (self.reach.by_role[role] & squares).len() as i32);
    }

    #[inline(always)]
    fn passed_pawns(&self, enemy: &Reach, tally: &mut impl TermSink) {
        let us = self.us;
        let barred = front_span(self.enemy_pawns, !self.us);
        for pawn in self.pawns & !(barred | barred.sideways() | front_span(self.pawns, !us)) {
            let rank = self.rank(pawn);
            let ahead = pawn.bit().forward(us);
            let distance = |king: Option<Square>| king.map_or(0, |king| king.distance(ahead.lowest()).into());
            tally.add(us, PASSED + rank, 1);
            tally.add(us, PASSED_FREE + rank, (!ahead.meets(self.board.occupied() | enemy.all)).into());
            tally.add(us, PASSED_OWN_KING + rank, distance(self.king));
            tally.add(us, PASSED_ENEMY_KING + rank, distance(self.enemy_king));
        }
    }

    #[inline(always)]
    fn threats(&self, enemy: &Reach, to_move: usize, tally: &mut impl TermSink) {
        let board = self.board;
        let us = self.us;
        let by_role = &self.reach.by_role;
        let targets = board.side(!us) & !board.role(Role::King);
        self.threats_by(by_role[Role::Pawn] & targets, THREAT + to_move * 18, tally);
        self.threats_by((by_role[Role::Knight] | by_role[Role::Bishop]) & targets, THREAT + to_move * 18 + 6, tally);
        self.threats_by(by_role[Role::Rook] & targets, THREAT + to_move * 18 + 12, tally);
        tally.add(us, HANGING + to_move, (self.reach.all & targets & !enemy.all).len() as i32);
    }

    #[inline(always)]
    fn threats_by(&self, victims: Bitboard, first_term: usize, tally: &mut impl TermSink) {
        for role in 0..Role::King.index() {
            tally.add(self.us, first_term + role, (victims & self.board.role(Role::from_index(role))).len() as i32);
        }
    }
}

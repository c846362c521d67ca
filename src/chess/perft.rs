//! Standard chess's fast perft, on bare bitboards.
//!
//! The last ply is counted, not played. One ply earlier, a quiet move that can change none of the
//! opponent's replies has as many of them as a pass would have, so all such moves are counted at once.

use super::movegen::{MoveCounter, MoveGenerator, MoveSink};
use super::variants::Standard;
use super::{Bitboard, Board, Move, Role, Square, Wanted, attacks};
use crate::game::Side;
use crate::support::cpu::{Cpu, with_best_cpu};

pub(super) fn count(board: &Board, turn: Side, depth: u32) -> u64 {
    with_best_cpu!(cpu => match turn {
        Side::White => subtree::<_, White>(cpu, board, depth),
        Side::Black => subtree::<_, Black>(cpu, board, depth),
    })
}

/// The side to move as a type, so that every shift and mask is a constant.
trait Mover {
    const SIDE: Side;
    type Next: Mover;
}

struct White;
struct Black;

impl Mover for White {
    const SIDE: Side = Side::White;
    type Next = Black;
}

impl Mover for Black {
    const SIDE: Side = Side::Black;
    type Next = White;
}

#[inline(always)]
fn generate<M: Mover>(board: &Board, sink: &mut impl MoveSink) {
    let us = M::SIDE;
    let safety = board.king_safety(us, board.pieces(us, Role::King).lowest());
    MoveGenerator { board, variant: &Standard, us, safety, wanted: Wanted::All, movers: Bitboard::ALL }.run(sink);
}

#[inline(always)]
fn count_moves<C: Cpu, M: Mover>(cpu: C, board: &Board) -> u64 {
    cpu.run(
        #[inline(always)]
        || {
            let mut counter = MoveCounter::default();
            generate::<M>(board, &mut counter);
            u64::from(counter.0)
        },
    )
}

fn subtree<C: Cpu, M: Mover>(cpu: C, board: &Board, depth: u32) -> u64 {
    cpu.run(
        #[inline(always)]
        || match depth {
            0 => 1,
            1 => count_moves::<C, M>(cpu, board),
            2 => {
                let passed = Board { en_passant: Bitboard::EMPTY, ..*board };
                let replies = count_moves::<C, M::Next>(cpu, &passed);
                let below = |next: &Board| count_moves::<C, M::Next>(cpu, next);
                let mut walk =
                    PerftWalk { board, us: M::SIDE, felt: felt_squares(board, M::SIDE), below, unfelt: 0, total: 0 };
                generate::<M>(board, &mut walk);
                walk.total + walk.unfelt * replies
            }
            _ => {
                let below = |next: &Board| subtree::<C, M::Next>(cpu, next, depth - 1);
                let mut walk = PerftWalk { board, us: M::SIDE, felt: [Bitboard::ALL; 6], below, unfelt: 0, total: 0 };
                generate::<M>(board, &mut walk);
                walk.total
            }
        },
    )
}

/// For each role of `us`, the squares that a man cannot leave or reach without perhaps changing the opponent's moves.
#[inline(always)]
fn felt_squares(board: &Board, us: Side) -> [Bitboard; 6] {
    let them = !us;
    let theirs = board.side(!us);
    let occupied = board.occupied();
    let king = board.pieces(them, Role::King).lowest();
    let pawns = board.pieces(them, Role::Pawn);
    let pawn_attacks = attacks::pawns(them, pawns);
    let pawn_steps = pawns.forward(them);
    let double_steps = (pawn_steps & Bitboard::rank_of(them, 2) & !occupied).forward(them);
    let (straight, diagonal) = board.slider_attacks(them, occupied);
    let mut by_all = theirs | straight | diagonal | pawn_attacks | pawn_steps | double_steps;

    // The squares whose safety decides the king's moves.
    let mut zone = attacks::king(king) & !theirs;
    for castle in board.castles(them) {
        if !castle.room().meets(theirs) {
            zone |= castle.king_path();
            by_all |= Bitboard::rank_of(them, 0);
        }
    }
    for sniper in board.snipers(us, king) {
        by_all |= attacks::between(king, sniper);
    }
    let (our_straight, our_diagonal) = board.slider_attacks(us, occupied);
    let mut by_rook = Bitboard::EMPTY;
    let mut by_bishop = Bitboard::EMPTY;
    if !our_straight.is_empty() {
        by_rook = rays_into(zone, occupied, attacks::rook);
        by_all |= by_rook & our_straight;
        by_rook |= attacks::rook(king, occupied & !(attacks::rook(king, occupied) & theirs));
    }
    if !our_diagonal.is_empty() {
        by_bishop = rays_into(zone, occupied, attacks::bishop);
        by_all |= by_bishop & our_diagonal;
        by_bishop |= attacks::bishop(king, occupied & !(attacks::bishop(king, occupied) & theirs));
    }
    let guarded = zone | king.bit();
    let allows_en_passant = (pawn_attacks & Bitboard::rank_of(us, 2)).forward(us);
    let by_pawn = attacks::pawns(them, guarded) | allows_en_passant;
    let mut by_role =
        [by_pawn, attacks::knights(guarded), by_bishop, by_rook, by_rook | by_bishop, attacks::kings(zone)];
    for squares in &mut by_role {
        *squares |= by_all;
    }
    by_role
}

#[inline(always)]
fn rays_into(zone: Bitboard, occupied: Bitboard, slider: impl Fn(Square, Bitboard) -> Bitboard) -> Bitboard {
    let mut rays = Bitboard::EMPTY;
    for square in zone {
        rays |= slider(square, occupied);
    }
    rays
}

/// Plays each move that touches a felt square and adds up what lies below it; only counts the others.
struct PerftWalk<'a, F> {
    board: &'a Board,
    us: Side,
    felt: [Bitboard; 6],
    below: F,
    unfelt: u64,
    total: u64,
}

impl<F: Fn(&Board) -> u64> MoveSink for PerftWalk<'_, F> {
    #[inline(always)]
    fn piece(&mut self, role: Role, from: Square, targets: Bitboard) {
        let played = if self.felt[role].has(from) { targets } else { targets & self.felt[role] };
        self.unfelt += u64::from((targets ^ played).len());
        for to in played {
            self.total += (self.below)(&self.board.after_step(self.us, role, from, to));
        }
    }

    #[inline(always)]
    fn pawns(&mut self, targets: Bitboard, step: i8) {
        let played = targets & (self.felt[Role::Pawn] | self.felt[Role::Pawn].shifted(step));
        self.unfelt += u64::from((targets ^ played).len());
        for to in played {
            self.total += (self.below)(&self.board.after_step(self.us, Role::Pawn, to.offset(-step), to));
        }
    }

    #[inline(always)]
    fn special(&mut self, mv: Move) {
        self.total += (self.below)(&self.board.after_special(self.us, mv));
    }
}

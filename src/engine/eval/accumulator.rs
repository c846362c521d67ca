//! The NNUE's accumulators along a line of search, brought up to date only when a position is judged.

use super::features::{self, Perspective};
use crate::chess::{Board, Castle, Move, Piece, Position, Role, Variant};
use crate::game::score::Value;
use crate::game::{Game, Side};
use crate::support::cpu::Cpu;
use crate::support::nnue::Network;
use crate::support::nnue::kernels::{self, Block};

/// The move that led to a ply.
#[derive(Clone, Copy)]
struct PlyUpdate {
    mv: Move,
    piece: Piece,
    captured: Option<Role>,
    /// For each side, whether this ply's accumulator is computed.
    is_current: [bool; 2],
}

impl PlyUpdate {
    /// Whether the move turned `side`'s view over, so that no earlier accumulator helps.
    #[inline(always)]
    fn mirrors(self, side: Side) -> bool {
        let to = if self.mv.is_castle() { Castle::of(self.mv).king_to } else { self.mv.to() };
        self.piece == Piece::new(side, Role::King) && (self.mv.from().file() >= 4) != (to.file() >= 4)
    }
}

pub struct Accumulators<'a> {
    network: &'a Network,
    updates: Vec<PlyUpdate>,
    /// For each side, one accumulator a ply.
    accumulators: [Vec<Block>; 2],
}

impl<'a> Accumulators<'a> {
    pub(super) fn new(network: &'a Network) -> Self {
        Accumulators { network, updates: Vec::new(), accumulators: Default::default() }
    }

    pub(super) fn make_room(&mut self, ply: usize) {
        let unknown = PlyUpdate {
            mv: Move::NONE,
            piece: Piece::new(Side::White, Role::Pawn),
            captured: None,
            is_current: [false; 2],
        };
        let plies = self.updates.len().max(ply + 1);
        self.updates.resize(plies, unknown);
        for accumulators in &mut self.accumulators {
            accumulators.resize(plies * self.network.width(), Block::default());
        }
    }

    #[inline(always)]
    pub(super) fn note_move<V: Variant>(&mut self, position: &Position<V>, mv: Move, ply: usize) {
        self.updates[ply + 1] =
            PlyUpdate { mv, piece: position.mover(mv), captured: position.captured(mv), is_current: [false; 2] };
    }

    #[inline(never)]
    pub(super) fn evaluate<V: Variant, C: Cpu>(&mut self, cpu: C, position: &Position<V>, ply: usize) -> Value {
        cpu.run(
            #[inline(always)]
            || {
                let board = position.board();
                let width = self.network.width();
                for side in Side::BOTH {
                    self.catch_up(board, side, ply);
                }
                let accumulator = |side: Side| &self.accumulators[side][ply * width..][..width];
                let bucket = features::bucket(board.occupied(), self.network.shape().buckets);
                self.network.output(cpu, accumulator(position.turn()), accumulator(!position.turn()), bucket)
            },
        )
    }

    /// Updates incrementally from the last computed accumulator, or refreshes from the board if none helps.
    #[inline(always)]
    fn catch_up(&mut self, board: &Board, side: Side, ply: usize) {
        let view = Perspective::of(board, side);
        let width = self.network.width();
        let mut known = ply;
        while !self.updates[known].is_current[side] {
            if known == 0 || self.updates[known].mirrors(side) {
                self.network.refresh(&mut self.accumulators[side][ply * width..][..width], &view.features(board));
                self.updates[ply].is_current[side] = true;
                return;
            }
            known -= 1;
        }
        for next in known + 1..ply + 1 {
            let (before, after) = self.accumulators[side][(next - 1) * width..][..2 * width].split_at_mut(width);
            apply(self.network, view, self.updates[next], before, after);
            self.updates[next].is_current[side] = true;
        }
    }
}

#[inline(always)]
fn apply(network: &Network, view: Perspective, update: PlyUpdate, before: &[Block], after: &mut [Block]) {
    let PlyUpdate { mv, piece, captured, .. } = update;
    if mv == Move::NONE {
        return kernels::update(after, before, [], []);
    }
    let row = |role, side, square| network.row(view.feature(Piece::new(side, role), square));
    let us = piece.side();
    let left = row(piece.role(), us, mv.from());
    if mv.is_castle() {
        let castle = Castle::of(mv);
        let landed = [row(Role::King, us, castle.king_to), row(Role::Rook, us, castle.rook_to)];
        return kernels::update(after, before, landed, [left, row(Role::Rook, us, castle.rook)]);
    }
    let landed = [row(mv.promotion().unwrap_or(piece.role()), us, mv.to())];
    match captured {
        None => kernels::update(after, before, landed, [left]),
        Some(victim) => {
            let square = if mv.is_en_passant() { mv.passed_pawn() } else { mv.to() };
            kernels::update(after, before, landed, [left, row(victim, !us, square)]);
        }
    }
}

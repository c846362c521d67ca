//! The NNUE's accumulators along a line of search, brought up to date only when a position is judged.

use super::ChessNetwork;
use super::features::{self, Layout, Perspective};
use super::motifs::Motifs;
use crate::chess::{Board, Castle, Move, Piece, Position, Role, Variant};
use crate::game::score::Value;
use crate::game::{Game, Side};
use crate::support::cpu::{Avx512, Cpu};
use crate::support::nnue::kernels::{self, Block};
use crate::support::nnue::{ByteRows, Network};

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
    /// Whether the move gave `side` another view, so that no earlier accumulator helps.
    #[inline(always)]
    fn changes_view(self, side: Side, king_buckets: usize) -> bool {
        if self.piece != Piece::new(side, Role::King) || self.mv == Move::NONE {
            return false;
        }
        let to = if self.mv.is_castle() { Castle::of(self.mv).king_to } else { self.mv.to() };
        Perspective::from_king(self.mv.from(), side, king_buckets) != Perspective::from_king(to, side, king_buckets)
    }
}

/// For each view, the last board that needed a refresh and its accumulator (a Finny table).
struct RefreshCache {
    boards: Vec<Board>,
    accumulators: Vec<Block>,
}

impl RefreshCache {
    fn new(network: &Network, king_buckets: usize) -> RefreshCache {
        let views = 4 * king_buckets;
        RefreshCache { boards: vec![Board::default(); views], accumulators: network.biases().repeat(views) }
    }

    /// The accumulator of `board`, from the men that differ from the last one's.
    #[inline(always)]
    fn refresh(&mut self, network: &Network, board: &Board, view: Perspective) -> &[Block] {
        let last = std::mem::replace(&mut self.boards[view.index()], *board);
        let sums = &mut self.accumulators[view.index() * network.width()..][..network.width()];
        for side in Side::BOTH {
            for role in Role::ALL {
                let row = |square| network.row(view.feature(Piece::new(side, role), square));
                for square in board.pieces(side, role) & !last.pieces(side, role) {
                    kernels::add(sums, row(square));
                }
                for square in last.pieces(side, role) & !board.pieces(side, role) {
                    kernels::subtract(sums, row(square));
                }
            }
        }
        sums
    }
}

pub struct Accumulators<'a> {
    network: &'a Network,
    layout: Layout,
    motif_rows: &'a ByteRows,
    avx512: Option<Avx512>,
    cache: RefreshCache,
    updates: Vec<PlyUpdate>,
    /// For each side, one accumulator a ply.
    accumulators: [Vec<Block>; 2],
    motifs: Motifs,
    /// The mover's accumulator and the other's, with the motifs of the position being judged.
    with_motifs: Vec<Block>,
}

impl<'a> Accumulators<'a> {
    pub(super) fn new(own: &'a ChessNetwork) -> Self {
        let &ChessNetwork { ref network, layout, ref motif_rows } = own;
        let cache = RefreshCache::new(network, layout.king_buckets);
        Accumulators {
            network,
            layout,
            motif_rows,
            avx512: Avx512::detect(),
            cache,
            updates: Vec::new(),
            accumulators: Default::default(),
            motifs: Motifs::default(),
            with_motifs: vec![Block::ZERO; 2 * network.width()],
        }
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
            accumulators.resize(plies * self.network.width(), Block::ZERO);
        }
    }

    #[inline(always)]
    pub(super) fn note_move<V: Variant>(&mut self, position: &Position<V>, mv: Move, ply: usize) {
        self.updates[ply + 1] =
            PlyUpdate { mv, piece: position.mover(mv), captured: position.captured(mv), is_current: [false; 2] };
    }

    #[inline(always)]
    pub(super) fn evaluate<V: Variant, C: Cpu>(&mut self, cpu: C, position: &Position<V>, ply: usize) -> Value {
        match self.avx512 {
            Some(avx512) if cpu.avx2().is_some() => self.evaluate_on(avx512, position, ply),
            _ => self.evaluate_on(cpu, position, ply),
        }
    }

    #[inline(never)]
    fn evaluate_on<V: Variant, C: Cpu>(&mut self, cpu: C, position: &Position<V>, ply: usize) -> Value {
        cpu.run(
            #[inline(always)]
            || {
                let board = position.board();
                let width = self.network.width();
                for side in Side::BOTH {
                    self.catch_up(board, side, ply);
                }
                let us = position.turn();
                let mut sums =
                    [&self.accumulators[us][ply * width..][..width], &self.accumulators[!us][ply * width..][..width]];
                if self.layout.has_motifs {
                    // Saturating sums depend on their order, which must be the same for both colours.
                    let motifs = self.motifs.find(&board.seen_by(us));
                    self.motif_rows.add_pairs(&mut self.with_motifs, sums, motifs);
                    sums = self.with_motifs.split_at(width).into();
                }
                let bucket = features::bucket(board.occupied(), self.network.shape().buckets);
                self.network.output(cpu, sums[0], sums[1], bucket)
            },
        )
    }

    /// Updates incrementally from the last computed accumulator, or refreshes from the board if none helps.
    #[inline(always)]
    fn catch_up(&mut self, board: &Board, side: Side, ply: usize) {
        let view = Perspective::of(board, side, self.layout.king_buckets);
        let width = self.network.width();
        let mut known = ply;
        while !self.updates[known].is_current[side] {
            if known == 0 || self.updates[known].changes_view(side, self.layout.king_buckets) {
                let fresh = self.cache.refresh(self.network, board, view);
                kernels::update(&mut self.accumulators[side][ply * width..][..width], fresh, [], []);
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

//! A chess position as the trainer keeps it.

use arrayvec::ArrayVec;

use super::Example;
use super::data::GameData;
use super::samples::quiet_positions;
use super::targets::Blend;
use super::trainer::TrainingPosition;
use crate::chess::{Bitboard, Board, Chess, Piece, Role, Square};
use crate::engine::eval::features::{self, Layout, Perspective};
use crate::engine::eval::motifs::Motifs;
use crate::game::{Game, Side};
use crate::support::list::List;
use crate::support::nnue::Shape;

/// The mover's view and its target in 28 bytes, so that a hundred million fit in memory.
#[derive(Clone, Copy, Debug, Hash)]
#[repr(Rust, packed(4))]
pub struct PackedPosition {
    /// As if White were to move.
    occupied: u64,
    /// Four bits for each occupied square: the plane of its input for the mover.
    planes: u128,
    target: u16,
    /// The mover's first.
    kings: [u8; 2],
}

impl PackedPosition {
    /// A stored game's quiet positions; `None` if the game is not legal.
    pub fn of_game(game: &GameData, blend: Blend) -> Option<Vec<PackedPosition>> {
        quiet_positions(game, blend, &PackedPosition::new)
    }

    pub fn new(position: &Chess, target: f32) -> PackedPosition {
        let mover = position.turn();
        let occupied =
            position.board().occupied().into_iter().fold(0, |seen, square| seen | square.seen_by(mover).bit().0);
        let mut planes = 0;
        for (square, place) in Bitboard(occupied).into_iter().zip(0..32) {
            let piece = position.piece_at(square.seen_by(mover)).expect("the square is occupied");
            planes |= ((usize::from(piece.side() != mover) * 6 + piece.role().index()) as u128) << (4 * place);
        }
        let king = |side| position.board().pieces(side, Role::King).lowest().seen_by(mover).index() as u8;
        PackedPosition {
            occupied,
            planes,
            target: (target * f32::from(u16::MAX)) as u16,
            kings: [king(mover), king(!mover)],
        }
    }
}

impl TrainingPosition for PackedPosition {
    #[inline(always)]
    fn example(&self, shape: Shape) -> Example {
        let layout = Layout::of(shape.inputs).expect("it is a network of chess");
        let occupied = Bitboard(self.occupied);
        // A view's feature for its own pawn on a1 holds its bucket's first input and its flip.
        let origin = |side: Side| {
            let king = Square::from_index(self.kings[side.index()].into());
            let view = Perspective::from_king(king, side, layout.king_buckets);
            view.feature(Piece::new(side, Role::Pawn), Square::from_index(0)) as u16
        };
        let our_origin = origin(Side::White);
        let their_origin = origin(Side::Black);
        let mut planes = self.planes;
        let mut ours = ArrayVec::new();
        let mut theirs = ArrayVec::new();
        let mut board = Board::default();
        for square in occupied {
            let plane = planes as u16 % 16;
            let piece = Piece::new(Side::BOTH[usize::from(plane >= 6)], Role::from_index(usize::from(plane % 6)));
            board.toggle(piece, square.bit());
            let square = square.index() as u16;
            planes >>= 4;
            ours.add(plane * 64 + (square ^ our_origin));
            theirs.add((plane + 6) % 12 * 64 + (square ^ their_origin));
        }
        if layout.has_motifs {
            // No board of 32 men has as many as there is room for.
            for &motif in Motifs::default().find(&board).iter().take(ours.remaining_capacity()) {
                ours.add(layout.first_motif() as u16 + motif);
                theirs.add(layout.first_motif() as u16 + (motif ^ 1));
            }
        }
        Example {
            features: [ours, theirs],
            bucket: features::bucket(occupied, shape.buckets),
            prior: 0.0,
            target: f32::from(self.target) / f32::from(u16::MAX),
        }
    }
}

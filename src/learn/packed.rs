//! A chess position as the trainer keeps it.

use arrayvec::ArrayVec;

use super::Example;
use super::data::GameData;
use super::samples::quiet_positions;
use super::targets::Blend;
use super::trainer::TrainingPosition;
use crate::chess::{Bitboard, Chess};
use crate::engine::eval::features::{self, Perspective};
use crate::game::Game;
use crate::support::list::List;

/// The mover's view and its target in 28 bytes, so that a hundred million fit in memory.
#[derive(Clone, Copy, Debug, Hash)]
#[repr(Rust, packed(4))]
pub struct PackedPosition {
    occupied: u64,
    /// Four bits for each occupied square: the plane of its input.
    planes: u128,
    target: u16,
    /// What turns a square of the mover's view into one of the other's.
    flip: u16,
}

impl PackedPosition {
    /// A stored game's quiet positions; `None` if the game is not legal.
    pub fn of_game(game: &GameData, blend: Blend) -> Option<Vec<PackedPosition>> {
        quiet_positions(game, blend, PackedPosition::new)
    }

    pub fn new(position: &Chess, target: f32) -> PackedPosition {
        let ours = Perspective::of(position.board(), position.turn());
        let theirs = Perspective::of(position.board(), !position.turn());
        let mut occupied = Bitboard::EMPTY;
        let mut plane_by_square = [0; 64];
        for feature in ours.features(position.board()) {
            occupied.0 |= 1 << (feature % 64);
            plane_by_square[usize::from(feature % 64)] = feature / 64;
        }
        let mut planes = 0;
        for (square, place) in occupied.into_iter().zip(0..32) {
            planes |= u128::from(plane_by_square[square.index()]) << (4 * place);
        }
        PackedPosition {
            occupied: occupied.0,
            planes,
            target: (target * f32::from(u16::MAX)) as u16,
            flip: ours.flip_to(theirs) as u16,
        }
    }
}

impl TrainingPosition for PackedPosition {
    #[inline(always)]
    fn example(&self, buckets: usize) -> Example {
        let occupied = Bitboard(self.occupied);
        let mut planes = self.planes;
        let mut ours = ArrayVec::new();
        let mut theirs = ArrayVec::new();
        for square in occupied {
            let plane = planes as u16 % 16;
            let square = square.index() as u16;
            planes >>= 4;
            ours.add(plane * 64 + square);
            theirs.add((plane + 6) % 12 * 64 + (square ^ self.flip));
        }
        Example {
            features: [ours, theirs],
            bucket: features::bucket(occupied, buckets),
            target: f32::from(self.target) / f32::from(u16::MAX),
        }
    }
}

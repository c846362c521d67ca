//! A chess position as the trainer keeps it.

use arrayvec::ArrayVec;

use super::Example;
use super::trainer::Sample;
use crate::chess::{Bitboard, Chess};
use crate::engine::eval::features::{self, View};
use crate::game::Game;

/// The mover's view and its target in 28 bytes, so that a hundred million fit in memory.
#[derive(Clone, Copy, Debug)]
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
    pub fn new(position: &Chess, target: f32) -> PackedPosition {
        let [ours, theirs] = [position.turn(), !position.turn()].map(|side| View::of(position.board(), side));
        let (mut occupied, mut by_square) = (Bitboard::EMPTY, [0; 64]);
        for feature in ours.features(position.board()) {
            occupied.0 |= 1 << (feature % 64);
            by_square[usize::from(feature % 64)] = feature / 64;
        }
        let places = occupied.into_iter().zip(0..32);
        PackedPosition {
            occupied: occupied.0,
            planes: places.map(|(square, place)| u128::from(by_square[square.index()]) << (4 * place)).sum(),
            target: (target * f32::from(u16::MAX)) as u16,
            flip: ours.flip_to(theirs) as u16,
        }
    }
}

impl Sample for PackedPosition {
    const INPUTS: usize = features::INPUTS;

    #[inline(always)]
    fn example(&self, buckets: usize) -> Example {
        let (occupied, mut planes) = (Bitboard(self.occupied), self.planes);
        let (mut ours, mut theirs) = (ArrayVec::new(), ArrayVec::new());
        for square in occupied {
            let (plane, square) = (planes as u16 % 16, square.index() as u16);
            planes >>= 4;
            ours.push(plane * 64 + square);
            theirs.push((plane + 6) % 12 * 64 + (square ^ self.flip));
        }
        Example {
            features: [ours, theirs],
            bucket: features::bucket(occupied, buckets),
            target: f32::from(self.target) / f32::from(u16::MAX),
        }
    }
}

//! The ways in which a board maps onto itself.

use std::sync::OnceLock;

use super::placements::Classes;
use crate::support::grid::{Bitboard, Grid, bit, points};

/// A file and a rank in half steps from the board's centre.
pub type Offset = (i8, i8);

/// A group of at most 16 maps, the identity first.
pub struct Symmetries {
    pub points: Bitboard,
    /// For each map and each byte of a set, the images of that byte's values.
    images: Vec<[[Bitboard; 256]; 8]>,
    bytes: usize,
    /// For each number of pieces, their placements up to symmetry. Slices share them.
    pub(super) classes: [OnceLock<Classes>; 65],
}

impl Symmetries {
    pub fn none() -> Symmetries {
        Symmetries { points: 0, images: Vec::new(), bytes: 0, classes: [const { OnceLock::new() }; 65] }
    }

    /// Those of the maps numbered `0..maps` that take the grid's points to its points.
    pub fn of(grid: &Grid, maps: u8, map: &dyn Fn(u8, Offset) -> Offset) -> Symmetries {
        let width = grid.files as i8 - 1;
        let height = grid.ranks as i8 - 1;
        let image = |number: u8, point: u8| {
            let (file, rank) = grid.place(point);
            let (x, y) = map(number, (2 * file as i8 - width, 2 * rank as i8 - height));
            let half = |doubled: i8| (doubled >= 0 && doubled % 2 == 0).then_some(doubled as u8 / 2);
            grid.point((half(x + width)?, half(y + height)?))
        };
        let table = |number: u8| {
            let mut table = [[0; 256]; 8];
            for point in points(grid.points) {
                let target = bit(image(number, point)?);
                for value in (0..256).filter(|value| value >> (point % 8) & 1 == 1) {
                    table[usize::from(point / 8)][value] |= target;
                }
            }
            Some(table)
        };
        let bytes = grid.points.ilog2() as usize / 8 + 1;
        Symmetries { points: grid.points, images: (0..maps).filter_map(table).collect(), bytes, ..Symmetries::none() }
    }

    /// The turns and reflections of a square that fit the grid.
    pub fn of_square(grid: &Grid) -> Symmetries {
        Symmetries::of(grid, 8, &Symmetries::turn)
    }

    /// One of a square's eight maps. The first two are the identity and the mirror from left to right.
    pub fn turn(number: u8, (x, y): Offset) -> Offset {
        let x = if number & 1 == 0 { x } else { -x };
        let y = if number & 2 == 0 { y } else { -y };
        if number & 4 == 0 { (x, y) } else { (y, x) }
    }

    #[inline]
    pub fn count(&self) -> usize {
        self.images.len()
    }

    #[inline(always)]
    pub fn apply(&self, map: usize, set: Bitboard) -> Bitboard {
        let table = &self.images[map];
        let quarter = |from: usize| {
            (from..from + 4).fold(0, |image, byte| image | table[byte][(set >> (8 * byte)) as usize % 256])
        };
        if self.bytes <= 4 { quarter(0) } else { quarter(0) | quarter(4) }
    }

    /// The least image of a pair of sets.
    pub fn least(&self, pieces: [Bitboard; 2]) -> [Bitboard; 2] {
        let mut least = pieces;
        for map in 1..self.count() {
            let first = self.apply(map, pieces[0]);
            if first <= least[0] {
                least = least.min([first, self.apply(map, pieces[1])]);
            }
        }
        least
    }
}

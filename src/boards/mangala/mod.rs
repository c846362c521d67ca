//! Mangala: Turkish sowing, with extra turns, even captures, and the rest to the side that empties its row.

mod eval;
mod look;
mod rules;
mod solver;
mod tables;
mod words;

pub use look::LOOK;

use super::kit::*;

const MOST_PITS: usize = 6;

pub struct Geometry {
    /// For each side.
    pits: u8,
    /// The cells that a side sows into: all the pits, and its own store.
    ring: u8,
    /// All the bits of a row.
    row: u64,
    /// A row with one stone in each pit.
    ones: u64,
    /// In each pit, the stones of which the last would fall into the store.
    to_store: u64,
    /// One stone in each cell of the ring.
    lap: u128,
}

impl Geometry {
    pub const fn new(pits: u8) -> Geometry {
        let ring = 2 * pits + 1;
        let row = (1 << (8 * pits)) - 1;
        Geometry {
            pits,
            ring,
            row,
            ones: row / 255,
            to_store: 0x0203_0405_0607 >> (8 * (MOST_PITS - pits as usize)),
            lap: (u128::MAX / 255) >> (128 - 8 * ring),
        }
    }

    /// The top bit of each pit that holds at least as many stones as the same pit of `least`.
    #[inline(always)]
    fn holding(&self, row: u64, least: u64) -> u64 {
        ((row | self.ones << 7) - least) & self.ones << 7
    }
}

impl HasFullSize for Geometry {
    const FULL: &'static Geometry = &Geometry::new(6);
}

/// One of the mover's pits, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pit(pub u8);

impl HistoryMove for Pit {
    #[inline(always)]
    fn slot(self) -> u16 {
        self.0.into()
    }
}

#[derive(Clone, Copy)]
pub struct Mangala<S = Full> {
    /// The mover's row and then the other's: a byte for each pit, in the order of sowing.
    rows: [u64; 2],
    /// The mover's store and then the other's.
    stores: [u8; 2],
    turn: Side,
    /// The number that the game began with.
    all_stones: u8,
    size: S,
}

#[inline(always)]
fn stones(row: u64, pit: u8) -> u8 {
    (row >> (8 * pit)) as u8
}

/// The sum of a row's bytes, which is below 256.
#[inline(always)]
fn total(row: u64) -> u8 {
    (row.wrapping_mul(u64::MAX / 255) >> 56) as u8
}

impl<S: Size<Geometry>> Mangala<S> {
    /// The start with `stones` to a pit.
    pub fn start_on(size: S, stones: u8) -> Self {
        let Geometry { pits, ones, .. } = size.geometry();
        let row = ones * u64::from(stones);
        Mangala { rows: [row, row], stores: [0, 0], turn: Side::White, all_stones: 2 * pits * stones, size }
    }

    #[inline(always)]
    fn pits(&self) -> u8 {
        self.size.geometry().pits
    }

    /// The same stones with the other side to move.
    #[inline(always)]
    fn flipped(self) -> Self {
        let [own, enemy] = self.rows;
        let [own_store, enemy_store] = self.stores;
        Mangala { rows: [enemy, own], stores: [enemy_store, own_store], turn: !self.turn, ..self }
    }

    #[inline(always)]
    fn seen_by(self, side: Side) -> Self {
        if side == self.turn { self } else { self.flipped() }
    }
}

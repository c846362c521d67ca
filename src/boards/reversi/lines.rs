//! Othello's turned discs on the full board, by tables. Each line through a square is gathered into a byte by one
//! multiplication, which unlike PEXT is quick on every processor.

use super::Rays;
use crate::boards::kit::{Bitboard, Point};

const FILE_A: Bitboard = u64::MAX / 255;
/// Carries the squares of file a into the top byte, the first rank's lowest.
const FILE_TO_BYTE: u64 = 0x0102_0408_1020_4080;

/// The inverse of that.
static BYTE_TO_FILE: [Bitboard; 256] = {
    let mut files = [0; 256];
    let mut byte = 1;
    while byte < 256 {
        files[byte] = files[byte / 2] << 8 | (byte % 2) as Bitboard;
        byte += 1;
    }
    files
};

/// For each place in a line and each byte.
type ByteTable = [[u8; 256]; 8];

/// From the enemy's discs: the places that end a run of them which begins beside the square.
static RUN_ENDS: ByteTable = table(Table::RunEnds);
/// From those ends: the discs between them and the square.
static ENCLOSED: ByteTable = table(Table::Enclosed);
/// From the mover's discs, where all the others are the enemy's: how many are turned.
static TURNED_LAST: ByteTable = table(Table::TurnedLast);

#[derive(Clone, Copy)]
enum Table {
    RunEnds,
    Enclosed,
    TurnedLast,
}

const fn table(kind: Table) -> ByteTable {
    let mut table = [[0; 256]; 8];
    let mut index = 0;
    while index < 8 * 256 {
        let (place, byte) = (index as u32 / 256, index as u8);
        table[index / 256][index % 256] = match kind {
            Table::RunEnds => run_ends(place, byte),
            Table::Enclosed => enclosed(place, byte),
            Table::TurnedLast => enclosed(place, run_ends(place, !byte)).count_ones() as u8,
        };
        index += 1;
    }
    table
}

const fn run_ends(place: u32, enemy: u8) -> u8 {
    let above = (enemy as u32 >> (place + 1)).trailing_ones();
    let below = (((enemy as u32) << (8 - place)) as u8).leading_ones();
    let upper = (1_u32 << (place + 1 + above)) as u8;
    upper | ((1_u32 << place) >> (below + 1)) as u8
}

const fn enclosed(place: u32, ends: u8) -> u8 {
    let upper = ends as u32 >> (place + 1);
    let lower = ends as u32 & ((1 << place) - 1);
    let above = if upper == 0 { 0 } else { ((1 << upper.trailing_zeros()) - 1) << (place + 1) };
    let below = if lower == 0 { 0 } else { (1 << place) - (2 << lower.ilog2()) };
    (above | below) as u8
}

/// A set on the lines through a square: its rank and diagonals, whose places are files, and then its file.
#[inline(always)]
fn gather(set: Bitboard, square: Point, diagonals: [Bitboard; 2]) -> [usize; 4] {
    [
        (set >> (square & 56)) as usize % 256,
        ((set & diagonals[0]).wrapping_mul(FILE_A) >> 56) as usize,
        ((set & diagonals[1]).wrapping_mul(FILE_A) >> 56) as usize,
        ((set >> (square % 8) & FILE_A).wrapping_mul(FILE_TO_BYTE) >> 56) as usize,
    ]
}

#[inline(always)]
fn diagonals(rays: &Rays) -> [Bitboard; 2] {
    [rays.rising[2] | rays.falling[2], rays.rising[3] | rays.falling[3]]
}

#[inline(always)]
fn turned_in_line(place: Point, own: usize, enemy: usize) -> u64 {
    let place = usize::from(place) % 8;
    ENCLOSED[place][usize::from(RUN_ENDS[place][enemy]) & own].into()
}

/// The discs that a placement on `square`, whose rays these are, turns.
#[inline(always)]
pub(super) fn turned(square: Point, rays: &Rays, own: Bitboard, enemy: Bitboard) -> Bitboard {
    let diagonals = diagonals(rays);
    let [own, enemy] = [gather(own, square, diagonals), gather(enemy, square, diagonals)];
    turned_in_line(square, own[0], enemy[0]) << (square & 56)
        | (turned_in_line(square, own[1], enemy[1]) * FILE_A) & diagonals[0]
        | (turned_in_line(square, own[2], enemy[2]) * FILE_A) & diagonals[1]
        | BYTE_TO_FILE[turned_in_line(square / 8, own[3], enemy[3]) as usize] << (square % 8)
}

/// How many they are, where the square is the last empty one.
#[inline(always)]
pub(super) fn count_last(square: Point, rays: &Rays, own: Bitboard) -> i32 {
    let own = gather(own, square, diagonals(rays));
    let by_file = &TURNED_LAST[usize::from(square) % 8];
    i32::from(by_file[own[0]] + by_file[own[1]] + by_file[own[2]] + TURNED_LAST[usize::from(square / 8) % 8][own[3]])
}

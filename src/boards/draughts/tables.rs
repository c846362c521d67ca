//! The draughts games' endgame tables: a slice for each number of men and of kings on each side.
//!
//! A spot is seen as White sees it. Its first word is the occupied points. The second has a bit for each of them in
//! order, whether it is the mover's, and from the next byte on likewise whether it is a king.

use std::marker::PhantomData;
use std::sync::OnceLock;

use super::{Draughts, DraughtsRules};
use crate::boards::kit::*;
use crate::solve::tables::{Numbering, Ranks, Slice, Spot, Tiering, choose, unrank};
use crate::support::cpu::{Cpu, Portable, with_best_cpu};

/// The mover's men, the other side's men, the mover's kings, and the other side's.
type Armies = [u8; 4];

#[inline(always)]
fn slice_of(armies: Armies) -> Slice {
    u32::from_be_bytes(armies).into()
}

fn armies_of(slice: Slice) -> Armies {
    (slice as u32).to_be_bytes()
}

/// The sets are so sparse that the plain loops keep up with PEXT and PDEP, which some processors take long over.
#[inline(always)]
fn pack(occupied: Bitboard, own: Bitboard, kings: Bitboard) -> [u64; 2] {
    [occupied, Portable.gather(own, occupied) | Portable.gather(kings, occupied) << 8]
}

/// In the order of [`Armies`].
#[inline(always)]
fn unpack([occupied, kinds]: [u64; 2]) -> [Bitboard; 4] {
    let own = Portable.scatter(kinds % 256, occupied);
    let kings = Portable.scatter(kinds >> 8, occupied);
    [own & !kings, occupied & !own & !kings, own & kings, kings & !own]
}

#[inline(always)]
pub(super) fn spot_of<R: DraughtsRules>(position: &Draughts<R>) -> Spot {
    let Board { mut own, mut enemy, turn, .. } = position.board;
    let mut kings = position.kings;
    if turn == Side::Black {
        [own, enemy, kings] = [R::seen_by_black(own), R::seen_by_black(enemy), R::seen_by_black(kings)];
    }
    let armies =
        [count(own & !kings) as u8, count(enemy & !kings) as u8, count(own & kings) as u8, count(enemy & kings) as u8];
    Spot { slice: slice_of(armies), pieces: pack(own | enemy, own, kings) }
}

#[inline(always)]
pub(super) fn position_at<R: DraughtsRules>(spot: Spot) -> Draughts<R> {
    let [own_men, enemy_men, own_kings, enemy_kings] = unpack(spot.pieces);
    Draughts::new(Board::new(own_men | own_kings, enemy_men | enemy_kings, Side::White), own_kings | enemy_kings)
}

/// For each way to share out the most pieces that a table has, the slice with the fewest kings that can follow.
pub(super) fn largest_below<R: DraughtsRules>(position: &Draughts<R>) -> Vec<Slice> {
    let army = |side: Side, pieces: i32| {
        let men = pieces.min(count(position.men(side)));
        (pieces <= count(position.board.of(side))).then_some([men as u8, (pieces - men) as u8])
    };
    let turn = position.board.turn;
    let share = |own: i32| {
        let ([own_men, own_kings], [enemy_men, enemy_kings]) = (army(turn, own)?, army(!turn, R::TABLE_PIECES - own)?);
        Some(slice_of([own_men, enemy_men, own_kings, enemy_kings]))
    };
    (1..R::TABLE_PIECES).filter_map(share).collect()
}

/// Each side's men among all the points where they may stand, and then the kings among those that are left.
struct ArmyNumbering {
    armies: Armies,
    points: Bitboard,
    /// Where the mover's men may stand, and the other side's.
    rooms: [Bitboard; 2],
    /// The number of points that each of the four is placed among, and of its placements.
    widths: [usize; 4],
    ways: [usize; 4],
    /// Each one's placements by rank. Only the building of a table needs them.
    listed: OnceLock<[Vec<u64>; 4]>,
}

impl ArmyNumbering {
    fn new(armies: Armies, points: Bitboard, far_ranks: [Bitboard; 2]) -> ArmyNumbering {
        let rooms = far_ranks.map(|rank| points & !rank);
        let free = count(points) as usize - usize::from(armies[0] + armies[1]);
        let widths = [count(rooms[0]) as usize, count(rooms[1]) as usize, free, free - usize::from(armies[2])];
        let ways = std::array::from_fn(|army| choose(widths[army], armies[army].into()) as usize);
        ArmyNumbering { armies, points, rooms, widths, ways, listed: OnceLock::new() }
    }

    /// `taken` holds the armies before this one.
    #[inline(always)]
    fn room(&self, army: usize, taken: Bitboard) -> Bitboard {
        if army < 2 { self.rooms[army] } else { self.points & !taken }
    }

    #[cold]
    fn list(&self) -> [Vec<u64>; 4] {
        let placement = |army: usize, rank: usize| unrank(rank as u64, self.armies[army].into(), self.widths[army]);
        std::array::from_fn(|army| (0..self.ways[army]).map(|rank| placement(army, rank)).collect())
    }
}

impl Numbering for ArmyNumbering {
    fn size(&self) -> u64 {
        self.ways.iter().map(|&ways| ways as u64).product()
    }

    fn index(&self, pieces: [u64; 2]) -> usize {
        let ranks = Ranks::shared();
        with_best_cpu!(cpu => cpu.run(#[inline(always)] || {
            let mut index = 0;
            let mut taken = 0;
            for (army, &set) in unpack(pieces).iter().enumerate() {
                index = index * self.ways[army] + ranks.of(Portable.gather(set, self.room(army, taken)));
                taken |= set;
            }
            index
        }))
    }

    fn pieces(&self, mut index: usize) -> Option<[u64; 2]> {
        let listed = self.listed.get_or_init(|| self.list());
        with_best_cpu!(cpu => cpu.run(#[inline(always)] || {
            let mut sets = [0; 4];
            for army in (0..4).rev() {
                sets[army] = listed[army][index % self.ways[army]];
                index /= self.ways[army];
            }
            let mut taken = 0;
            for (army, set) in sets.iter_mut().enumerate() {
                *set = Portable.scatter(*set, self.room(army, taken));
                taken |= *set;
            }
            (sets[0] & sets[1] == 0).then_some(pack(taken, sets[0] | sets[2], sets[2] | sets[3]))
        }))
    }
}

pub(super) struct ByArmies<R>(PhantomData<R>);

impl<R: DraughtsRules> ByArmies<R> {
    pub fn new() -> Self {
        ByArmies(PhantomData)
    }

    fn armies(slice: Slice) -> ArmyNumbering {
        ArmyNumbering::new(armies_of(slice), R::GRID.points, R::FAR_RANKS)
    }
}

impl<R: DraughtsRules> Tiering for ByArmies<R> {
    fn name(&self, slice: Slice) -> String {
        let [own_men, enemy_men, own_kings, enemy_kings] = armies_of(slice);
        format!("{own_men}m{own_kings}k-{enemy_men}m{enemy_kings}k")
    }

    fn estimate(&self, slice: Slice) -> u64 {
        Self::armies(slice).size()
    }

    fn numbering(&self, slice: Slice) -> Box<dyn Numbering> {
        Box::new(Self::armies(slice))
    }

    fn successors(&self, slice: Slice) -> Vec<Slice> {
        let [men, enemy_men, kings, enemy_kings] = armies_of(slice);
        let mut slices = Vec::new();
        for crowned in 0..=men.min(1) {
            for men_left in 0..=enemy_men {
                for kings_left in u8::from(men_left == 0)..=enemy_kings {
                    slices.push(slice_of([men_left, men - crowned, kings_left, kings + crowned]));
                }
            }
        }
        slices
    }

    /// The steps and slides that Black may just have made, where it had no capture.
    fn parents(&self, spot: Spot, out: &mut Vec<Spot>) {
        with_best_cpu!(cpu => cpu.run(#[inline(always)] || {
            let position = position_at::<R>(spot);
            let Board { own, enemy, .. } = position.board;
            let empty = position.empty();
            let mut undo = |to: Point, from: Point| {
                let moved = bit(to) | bit(from);
                let kings = if position.kings & bit(to) == 0 { position.kings } else { position.kings ^ moved };
                let parent = Draughts::<R>::new(Board::new(own, enemy ^ moved, Side::Black), kings);
                if parent.threatened(Side::Black) == 0 {
                    out.push(spot_of(&parent));
                }
            };
            for_each_step(R::man_steps(Side::White), position.men(Side::Black), empty, &mut undo);
            for_each_slide(R::KING_DIRECTIONS, position.kings(Side::Black), empty, empty, &mut undo);
        }))
    }
}

//! The draughts games' endgame tables: a slice for each number of men and of kings on each side.
//!
//! A spot is seen as White sees it. Its first word has a byte for each piece's point, army by army from the top down.
//!
//! Where the rules are the same in a mirror, an army of odd size has most of its pieces on one half of the board. That
//! is made the left half, which halves the slice.

use std::marker::PhantomData;

use super::{Draughts, DraughtsRules};
use crate::boards::kit::*;
use crate::solve::tables::{Numbering, Slice, Spot, Tiering, choose, words_of};
use crate::support::cpu::{Cpu, with_best_cpu};

const LEFT_HALF: Bitboard = 0x0f0f_0f0f_0f0f_0f0f;

/// The mover's men, the other side's men, the mover's kings, and the other side's.
type Armies = [u8; 4];

#[inline(always)]
fn slice_of(armies: Armies) -> Slice {
    u32::from_be_bytes(armies).into()
}

#[inline(always)]
fn armies_of(slice: Slice) -> Armies {
    (slice as u32).to_be_bytes()
}

#[inline(always)]
fn mirrored(set: Bitboard) -> Bitboard {
    set.reverse_bits().swap_bytes()
}

/// The armies from the one that changes fastest in a numbering. A move swaps the sides but keeps this order of the
/// pieces, so neighbours' children are neighbours, and seldom need the mirror.
#[inline(always)]
fn order_of([own_men, enemy_men, own_kings, enemy_kings]: Armies) -> [usize; 4] {
    if 8 * own_kings + own_men >= 8 * enemy_kings + enemy_men { [2, 3, 0, 1] } else { [3, 2, 1, 0] }
}

/// The army that is kept mostly on the left half.
#[inline(always)]
fn leaning_army<R: DraughtsRules>(armies: Armies) -> Option<usize> {
    order_of(armies).into_iter().rfind(|&army| R::HAS_MIRROR && armies[army] % 2 == 1)
}

#[inline(always)]
fn leans_left(set: Bitboard) -> bool {
    2 * count(set & LEFT_HALF) > count(set)
}

/// The sets are in the order of [`Armies`].
#[inline(always)]
fn pack(sets: [Bitboard; 4]) -> [u64; 2] {
    let mut word = 0;
    for set in sets {
        for point in points(set) {
            word = word << 8 | u64::from(point);
        }
    }
    [word, 0]
}

#[inline(always)]
pub(super) fn spot_of<R: DraughtsRules>(position: &Draughts<R>) -> Spot {
    let Board { mut own, mut enemy, turn, .. } = position.board;
    let mut kings = position.kings;
    if turn == Side::Black {
        [own, enemy, kings] = [R::seen_by_black(own), R::seen_by_black(enemy), R::seen_by_black(kings)];
    }
    let mut sets = [own & !kings, enemy & !kings, own & kings, enemy & kings];
    let armies = [count(sets[0]) as u8, count(sets[1]) as u8, count(sets[2]) as u8, count(sets[3]) as u8];
    if leaning_army::<R>(armies).is_some_and(|army| !leans_left(sets[army])) {
        sets = [mirrored(sets[0]), mirrored(sets[1]), mirrored(sets[2]), mirrored(sets[3])];
    }
    Spot { slice: slice_of(armies), pieces: pack(sets) }
}

/// Black is to move, so that the positions next to it need not be turned round.
#[inline(always)]
pub(super) fn position_at<R: DraughtsRules>(spot: Spot) -> Draughts<R> {
    let mut word = spot.pieces[0];
    let mut take = |size: u8| {
        let mut set = 0;
        for _ in 0..size {
            set |= bit(word as Point);
            word >>= 8;
        }
        set
    };
    let [own_men, enemy_men, own_kings, enemy_kings] = armies_of(spot.slice);
    let (enemy_kings, own_kings) = (take(enemy_kings), take(own_kings));
    let (enemy, own) = (take(enemy_men) | enemy_kings, take(own_men) | own_kings);
    let board = Board::new(R::seen_by_black(enemy), R::seen_by_black(own), Side::Black);
    Draughts::new(board, R::seen_by_black(own_kings | enemy_kings))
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

/// One army's placements.
struct Army {
    size: usize,
    listed: Vec<Bitboard>,
    /// What each adds to the index, by its rank among all words of as many bits.
    offsets: Vec<u32>,
}

/// Each army is placed as if it were alone. That wastes up to a fifth of the numbers, and makes the index a plain sum.
struct ArmyNumbering {
    armies: [Army; 4],
    order: [usize; 4],
}

impl ArmyNumbering {
    fn new(sizes: Armies, rooms: [Bitboard; 4], leaning: Option<usize>) -> ArmyNumbering {
        let order = order_of(sizes);
        let mut armies = sizes.map(|size| Army { size: size.into(), listed: Vec::new(), offsets: Vec::new() });
        let mut stride = 1;
        for index in order {
            let Army { size, listed, offsets } = &mut armies[index];
            for set in words_of(*size) {
                offsets.push(stride * listed.len() as u32);
                if set & !rooms[index] == 0 && (leaning != Some(index) || leans_left(set)) {
                    listed.push(set);
                }
            }
            stride *= listed.len() as u32;
        }
        ArmyNumbering { armies, order }
    }
}

impl Numbering for ArmyNumbering {
    fn size(&self) -> u64 {
        self.armies.iter().map(|army| army.listed.len() as u64).product()
    }

    fn index(&self, [mut word, _]: [u64; 2]) -> usize {
        let mut index = 0;
        for army in self.armies.iter().rev() {
            let mut rank = 0;
            for place in (0..army.size).rev() {
                rank += choose(word as usize % 64, place % 8 + 1);
                word >>= 8;
            }
            index += army.offsets[rank as usize];
        }
        index as usize
    }

    fn pieces(&self, index: usize) -> Option<[u64; 2]> {
        let mut index = index as u32;
        let mut sets = [0; 4];
        let mut taken = 0;
        for army in self.order {
            let listed = &self.armies[army].listed;
            sets[army] = listed[(index % listed.len() as u32) as usize];
            index /= listed.len() as u32;
            if taken & sets[army] != 0 {
                return None;
            }
            taken |= sets[army];
        }
        Some(pack(sets))
    }
}

pub(super) struct ByArmies<R>(PhantomData<R>);

impl<R: DraughtsRules> ByArmies<R> {
    pub fn new() -> Self {
        ByArmies(PhantomData)
    }

    /// Where each army may stand.
    const ROOMS: [Bitboard; 4] = {
        let points = R::GRID.points;
        [points & !R::FAR_RANKS[0], points & !R::FAR_RANKS[1], points, points]
    };
}

impl<R: DraughtsRules> Tiering for ByArmies<R> {
    fn name(&self, slice: Slice) -> String {
        let [own_men, enemy_men, own_kings, enemy_kings] = armies_of(slice);
        format!("{own_men}m{own_kings}k-{enemy_men}m{enemy_kings}k")
    }

    fn estimate(&self, slice: Slice) -> u64 {
        let armies = armies_of(slice);
        let ways = Self::ROOMS.iter().zip(armies).map(|(&room, size)| choose(count(room) as usize, size.into()));
        ways.product::<u64>() >> u32::from(leaning_army::<R>(armies).is_some())
    }

    fn numbering(&self, slice: Slice) -> Box<dyn Numbering> {
        let armies = armies_of(slice);
        Box::new(ArmyNumbering::new(armies, Self::ROOMS, leaning_army::<R>(armies)))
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

    fn inner_children(&self, spot: Spot) -> Option<usize> {
        with_best_cpu!(cpu => cpu.run(#[inline(always)] || {
            let position = position_at::<R>(spot);
            let occupied = position.board.own | position.board.enemy;
            let may_crown = spread(R::man_steps(Side::Black), position.men(Side::Black)) & R::FAR_RANKS[1] != 0;
            // Only next to a symmetric position can two moves lead to each other's images.
            let may_meet = R::HAS_MIRROR && count(occupied & !mirrored(occupied)) <= 2;
            let is_plain = !may_crown && !may_meet && position.threatened(Side::Black) == 0;
            is_plain.then(|| position.count_moves()).filter(|&moves| moves > 0)
        }))
    }

    /// The steps and slides that White may just have made.
    fn parents(&self, spot: Spot, out: &mut Vec<Spot>) {
        with_best_cpu!(cpu => cpu.run(#[inline(always)] || {
            let position = position_at::<R>(spot);
            let empty = position.empty();
            let (men, kings) = (position.men(Side::White), position.kings(Side::White));
            for_each_step(R::man_steps(Side::Black), men, empty, #[inline(always)] |to, from| {
                add_parent(&position, bit(to) | bit(from), 0, out);
            });
            for_each_slide(R::KING_DIRECTIONS, kings, empty, empty, #[inline(always)] |to, from| {
                add_parent(&position, bit(to) | bit(from), bit(to) | bit(from), out);
            });
        }))
    }
}

/// Takes back White's move between the two points of `moved`, unless White had a capture there.
#[inline(always)]
fn add_parent<R: DraughtsRules>(position: &Draughts<R>, moved: Bitboard, moved_kings: Bitboard, out: &mut Vec<Spot>) {
    let Board { own, enemy, .. } = position.board;
    let parent = Draughts::<R>::new(Board::new(enemy ^ moved, own, Side::White), position.kings ^ moved_kings);
    if parent.threatened(Side::White) == 0 {
        out.push(spot_of(&parent));
    }
}

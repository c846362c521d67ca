//! Mangala. The stores do not affect the play, so codes and tables leave them out; a slice is the stones in the pits.

use std::sync::Arc;

use arrayvec::ArrayVec;

use crate::boards::kit::*;
use crate::boards::mangala::{Mangala, Pit};
use crate::solve::Solvable;
use crate::solve::rules::Kind;
use crate::solve::tables::{Numbering, Slice, Spot, Symmetries, Tables, Tiering, choose};
use crate::support::cpu::{Cpu, with_best_cpu};

/// So few stones are soon searched to the end, even without tables.
const FEW_STONES: u64 = 14;
const DEEPEST_FORESIGHT: u64 = 9;
const UNBOUNDED: Value = 1 << 20;

#[inline(always)]
fn stones([own, enemy]: [u64; 2]) -> u64 {
    (own + enemy).wrapping_mul(u64::MAX / 255) >> 56
}

/// The mover's likely final lead, in hundredths of a stone, by a search of `turns` whole turns.
fn foresee<const PITS: u8, const STONES: u8>(
    position: &Mangala<PITS, STONES>,
    turns: u64,
    mut alpha: Value,
    beta: Value,
    nodes: &mut u64,
) -> Value {
    with_best_cpu!(cpu => cpu.run(#[inline(always)] || {
        let mut moves = ArrayVec::new();
        position.moves(&mut moves);
        if moves.is_empty() {
            return position.material();
        }
        *nodes += 1;
        // The likeliest first: extra turns, then by the rival's value.
        let mut children: ArrayVec<(Value, Mangala<PITS, STONES>), 6> = ArrayVec::new();
        for &mv in moves.iter().rev() {
            let child = position.after(mv);
            if child.turn == position.turn {
                children.push((-UNBOUNDED, child));
                continue;
            }
            let value = if child.is_over() { child.material() } else { child.weighed() };
            if turns > 1 {
                children.push((value, child));
            } else if -value >= beta {
                return -value;
            } else {
                alpha = alpha.max(-value);
            }
        }
        children.sort_by_key(|&(value, _)| value);
        for (_, child) in &children {
            let keeps_turn = child.turn == position.turn;
            alpha = alpha.max(if keeps_turn { foresee(child, turns, alpha, beta, nodes) } else { -foresee(child, turns - 1, -beta, -alpha, nodes) });
            if alpha >= beta {
                break;
            }
        }
        alpha
    }))
}

/// The ways to share `stones` among two rows of `PITS` pits: the places of the walls between pits in a row of both.
struct Shares<const PITS: u8> {
    stones: usize,
}

impl<const PITS: u8> Shares<PITS> {
    const WALLS: usize = 2 * PITS as usize - 1;

    /// The row of the pit before a wall, and that pit's shift.
    #[inline(always)]
    fn pit(wall: usize) -> (usize, usize) {
        (wall / usize::from(PITS), 8 * (wall % usize::from(PITS)))
    }
}

impl<const PITS: u8> Numbering for Shares<PITS> {
    fn size(&self) -> u64 {
        choose(self.stones + Self::WALLS, Self::WALLS)
    }

    fn index(&self, rows: [u64; 2]) -> usize {
        let (mut index, mut before) = (0, 0);
        for wall in 0..Self::WALLS {
            let (row, shift) = Self::pit(wall);
            before += usize::from((rows[row] >> shift) as u8);
            index += choose(before + wall, wall + 1);
        }
        index as usize
    }

    fn pieces(&self, index: usize) -> Option<[u64; 2]> {
        let (mut rows, mut rest, mut before) = ([0; 2], index as u64, self.stones);
        for wall in (0..Self::WALLS).rev() {
            let (row, shift) = Self::pit(wall + 1);
            while choose(before + wall, wall + 1) > rest {
                (before, rows[row]) = (before - 1, rows[row] + (1 << shift));
            }
            rest -= choose(before + wall, wall + 1);
        }
        Some([rows[0] + before as u64, rows[1]])
    }
}

struct ByStones<const PITS: u8>;

impl<const PITS: u8> Tiering for ByStones<PITS> {
    fn name(&self, slice: Slice) -> String {
        slice.to_string()
    }

    fn estimate(&self, slice: Slice) -> u64 {
        self.numbering(slice).size()
    }

    fn numbering(&self, slice: Slice) -> Box<dyn Numbering> {
        Box::new(Shares::<PITS> { stones: slice as usize })
    }

    fn successors(&self, slice: Slice) -> Vec<Slice> {
        (2..=slice).collect()
    }

    /// No position recurs, so tiers are built forwards.
    fn parents(&self, _spot: Spot, _out: &mut Vec<Spot>) {}
}

impl<const PITS: u8, const STONES: u8> Solvable for Mangala<PITS, STONES> {
    type Code = [u64; 2];
    const KIND: Kind = Kind::Scored;
    const ENTRY_COST: u64 = 4;

    #[inline(always)]
    fn encode(&self) -> [u64; 2] {
        self.rows
    }

    #[inline(always)]
    fn decode(rows: &[u64; 2]) -> Self {
        Mangala { rows: *rows, stores: [0, 0], turn: Side::White }
    }

    fn is_finished(&self) -> bool {
        self.is_over()
    }

    #[inline(always)]
    fn appeal(&self, mv: Pit, child: &Self) -> i32 {
        if child.turn == self.turn { 10_000 + i32::from(mv.0) } else { -child.evaluate() }
    }

    /// Once a move looks good enough, it matters more that it shortens the game and leaves few quiet replies.
    #[inline(always)]
    fn appeal_for(&self, _mv: Pit, child: &Self, target: i16, tables: &Tables, nodes: &mut u64) -> i32 {
        let (keeps_turn, left) = (child.turn == self.turn, stones(self.rows));
        // The search ends at the tables, or where the stones that are left cannot decide the matter.
        let horizon = tables.highest.max(FEW_STONES).max(self.banked().abs_diff(target).into());
        let depth = (left.saturating_sub(horizon + 4) / 3).min(DEEPEST_FORESIGHT);
        let value = if depth > 0 { foresee(child, depth, -UNBOUNDED, UNBOUNDED, nodes) } else { child.weighed() };
        let surplus = (if keeps_turn { value } else { -value }) - 100 * i32::from(target);
        let rival = child.rows[usize::from(keeps_turn)];
        let (replies, banking) = (Self::holding(rival, Self::ONES), Self::holding(rival, Self::TO_STORE));
        surplus - (surplus - 200).max(0) * 3 / 4
            + 100 * (left - stones(child.rows)) as i32
            + 250 * i32::from(keeps_turn)
            - 50 * count(replies)
            + 35 * count(banking)
    }

    #[inline(always)]
    fn banked(&self) -> i16 {
        i16::from(self.stores[0]) - i16::from(self.stores[1])
    }

    #[inline(always)]
    fn range(&self) -> (i16, i16) {
        let stones = stones(self.rows) as i16;
        (-stones, stones)
    }

    #[inline(always)]
    fn spot(&self) -> Option<Spot> {
        (!self.is_over()).then(|| Spot { slice: stones(self.rows), pieces: self.rows })
    }

    #[inline(always)]
    fn at(spot: Spot) -> Option<Self> {
        Some(Self::decode(&spot.pieces)).filter(|position| !position.is_over())
    }

    fn tiering(_symmetries: &Arc<Symmetries>) -> Option<Box<dyn Tiering>> {
        Some(Box::new(ByStones::<PITS>))
    }
}

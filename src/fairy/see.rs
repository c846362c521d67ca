//! Static exchange evaluation (SEE): what a move wins once the captures on its square are played out.

use super::definition::Fate;
use super::moves::{Deed, Move};
use super::position::Fairy;
use super::squares::{Square, Squares, bit, each, has, lowest};
use crate::game::Side;
use crate::game::score::Value;
use crate::support::cpu::{Cpu, with_best_cpu};

/// More than any exchange can win back.
const FATAL: Value = 10_000;

impl Fairy {
    /// The pieces of `side` whose loss ends the game, though no rule protects them.
    #[inline(always)]
    pub(super) fn vital(&self, side: Side) -> Squares {
        let extinction = &self.rules.definition.extinction;
        let mut vital = 0;
        if extinction.fate == Some(Fate::Loss) && !extinction.allows_reply {
            for &kinds in &self.rules.endangered {
                if self.owned(side, kinds) == extinction.count + 1 {
                    vital |= self.of_kinds(kinds) & self.sides[side];
                }
            }
        }
        vital
    }

    /// What a piece is worth in an exchange.
    #[inline(always)]
    fn stake(&self, square: Square, vital: Squares) -> Value {
        if has(vital, square) { FATAL } else { self.rules.values.pieces[self.kind_on(square)] }
    }

    /// False where captures are forced or pieces are to be given away, so that an exchange says nothing.
    #[inline(always)]
    pub(super) fn values_material(&self) -> bool {
        !self.rules.definition.must_capture && !self.rules.values.is_giveaway
    }

    /// What a move wins at once.
    #[inline(always)]
    pub(super) fn gain(&self, mv: Move) -> Value {
        if self.rules.definition.captures_blast {
            return self.see(mv);
        }
        let values = &self.rules.values.pieces;
        let prize = match self.victim(mv) {
            Some(square) => self.stake(square, self.vital(!self.turn)),
            None => 0,
        };
        prize + if mv.deed == Deed::Promotion { values[mv.placed()] - values[self.kind_on(mv.from)] } else { 0 }
    }

    /// Whether the exchange that a move starts wins at least `threshold`.
    #[inline(always)]
    pub(super) fn wins_at_least(&self, mv: Move, threshold: Value) -> bool {
        let is_plain = self.rules.endangered.is_empty() && !self.rules.definition.captures_blast;
        !self.values_material()
            || (is_plain && self.gain(mv) - self.rules.values.pieces[mv.placed()] >= threshold)
            || self.see(mv) >= threshold
    }

    /// A promotion to a piece that is worth less than another on offer.
    #[inline(always)]
    pub(super) fn is_under_promotion(&self, mv: Move) -> bool {
        mv.deed == Deed::Promotion && self.values_material() && !self.rules.is_best_promotion(self.turn, mv.placed())
    }

    #[inline(never)]
    fn see(&self, mv: Move) -> Value {
        with_best_cpu!(cpu => cpu.run(#[inline(always)] || self.trade(mv)))
    }

    /// What a move wins if both sides go on capturing there while it pays.
    #[inline(always)]
    fn trade(&self, mv: Move) -> Value {
        let (values, us) = (&self.rules.values.pieces, self.turn);
        let vital = self.vital(us) | self.vital(!us) | self.any_of(self.rules.king);
        let victim = self.victim(mv);
        let mut gains = [0; 8];
        gains[0] = victim.map_or(0, |square| self.stake(square, vital));
        if victim.is_some() && self.rules.definition.captures_blast {
            let around = self.rules.neighbours.at(mv.to) & self.occupied() & !self.any_of(self.rules.pawn);
            let blasted = each((around | bit(mv.from)) & !bit(mv.to));
            let lead = |square| if self.side_on(square) == us { -1 } else { 1 } * self.stake(square, vital);
            return gains[0] + blasted.map(lead).sum::<Value>();
        }
        let mut at_stake = if mv.deed == Deed::Drop { values[mv.placed()] } else { self.stake(mv.from, vital) };
        if mv.deed == Deed::Promotion {
            gains[0] += values[mv.placed()] - values[self.kind_on(mv.from)];
            at_stake = values[mv.placed()];
        }
        let mut occupied = self.occupied() & !bit(mv.from) & !victim.map_or(0, bit);
        let (mut side, mut length) = (!us, 1);
        while length < gains.len() && (length > 1 || gains[0] < FATAL) {
            let attackers = self.attackers(mv.to, side, occupied);
            if attackers == 0 {
                break;
            }
            let mut cheapest = lowest(attackers);
            for square in each(attackers & (attackers - 1)) {
                if self.stake(square, vital) < self.stake(cheapest, vital) {
                    cheapest = square;
                }
            }
            gains[length] = at_stake - gains[length - 1];
            length += 1;
            if at_stake == FATAL {
                break;
            }
            (at_stake, occupied, side) = (self.stake(cheapest, vital), occupied ^ bit(cheapest), !side);
        }
        for index in (1..length).rev() {
            gains[index - 1] = gains[index - 1].min(-gains[index]);
        }
        gains[0]
    }
}

//! What the board games' search needs to know of a fairy position.

use super::definition::Fate;
use super::movegen::Wanted;
use super::moves::{Deed, Move, MoveList};
use super::position::Fairy;
use super::squares::{Square, Squares, bit, count, each, has, lowest};
use crate::boards::learned::{FULL_SCALE, Features, ListedInputs, View};
use crate::boards::search::{HistoryMove, NOISY, Selectivity, Strategy};
use crate::game::Side;
use crate::game::score::Value;
use crate::support::cpu::{Cpu, with_best_cpu};

/// More than any exchange can win back.
const FATAL: Value = 10_000;
const SAFE_CHECK: i32 = 120;
const LOSING_CAPTURE: i32 = -40;

impl HistoryMove for Move {
    #[inline(always)]
    fn slot(self) -> u16 {
        (self.placed() as u16 * 2 + u16::from(self.deed == Deed::Drop)) * 128 + u16::from(self.to)
    }
}

impl Fairy {
    /// The pieces of `side` whose loss ends the game, though no rule protects them.
    #[inline(always)]
    fn vital(&self, side: Side) -> Squares {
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

    #[inline(always)]
    fn gives_direct_check(&self, mv: Move) -> bool {
        let (king, captures) = (self.king(!self.turn), &self.rules.man(self.turn, mv.placed()).captures);
        captures.reach.at(mv.to) & king != 0 && captures.arrives(mv.to, lowest(king), self.occupied() & !bit(mv.from))
    }

    #[inline(always)]
    fn must_capture_now(&self) -> bool {
        let mut captures = MoveList::new();
        self.generate(Wanted::Noisy, &mut captures);
        captures.iter().any(|&mv| self.victim(mv).is_some())
    }
}

impl Strategy for Fairy {
    const SWING: Value = 110;
    const SELECTIVITY: Selectivity = Selectivity::Bold;

    #[inline(always)]
    fn evaluate(&self) -> Value {
        let judgement = self.judge();
        judgement.value * judgement.scale / FULL_SCALE
    }

    #[inline(always)]
    fn features(&self) -> Option<&'static Features> {
        Some(&self.rules.inputs.features)
    }

    #[inline(always)]
    fn view(&self) -> Option<View> {
        let judgement = self.judge();
        let (phase, scale) = (judgement.phase as u8, judgement.scale as u8);
        Some(View { turn: self.turn, phase, scale, prior: judgement.value, ..View::default() })
    }

    #[inline(always)]
    fn list_inputs(&self, out: &mut ListedInputs) {
        self.rules.inputs.list(self, out);
    }

    #[inline(always)]
    fn material(&self) -> Value {
        self.material_lead()
    }

    #[inline(always)]
    fn order_score(&self, mv: Move) -> i32 {
        let victim = self.victim(mv);
        if self.rules.definition.must_capture {
            return 0;
        }
        if victim.is_none() && mv.deed != Deed::Promotion {
            return if self.gives_direct_check(mv) && self.see(mv) >= 0 { SAFE_CHECK } else { 0 };
        }
        let is_best_promotion = mv.deed != Deed::Promotion || self.rules.is_best_promotion(self.turn, mv.placed());
        let prize = match victim {
            Some(square) => self.stake(square, self.vital(!self.turn)),
            None => self.rules.values.pieces[mv.placed()] / 2,
        };
        let risk = self.stake(mv.from, self.vital(self.turn));
        let is_clear_gain = victim.is_some() && prize >= risk && !self.rules.definition.captures_blast;
        if is_best_promotion && (is_clear_gain || self.see(mv) >= -30) {
            NOISY + 200 + prize - risk.min(3_000) / 16
        } else {
            LOSING_CAPTURE
        }
    }

    /// Where captures are forced, or pieces are to be given away, an exchange says nothing.
    #[inline(always)]
    fn exchange(&self, mv: Move) -> Value {
        if self.rules.definition.must_capture || self.rules.values.is_giveaway { 0 } else { self.see(mv) }
    }

    #[inline(always)]
    fn is_over(&self) -> bool {
        let mut moves = MoveList::new();
        self.generate(Wanted::Some, &mut moves);
        moves.is_empty()
    }

    #[inline(always)]
    fn is_forced(&self) -> bool {
        self.is_check || (self.rules.definition.must_capture && self.must_capture_now())
    }

    /// As a check is, but with no rule that narrows the answers.
    #[inline(always)]
    fn is_threatened(&self) -> bool {
        each(self.vital(self.turn)).any(|square| self.is_attacked(square, !self.turn, self.occupied()))
    }

    #[inline(always)]
    fn noisy_moves(&self, out: &mut MoveList) {
        self.generate(Wanted::Noisy, out);
        out.retain(|&mut mv| self.order_score(mv) >= NOISY);
    }

    /// Having to move is often the trouble with few pieces, and always where captures are forced.
    #[inline(always)]
    fn after_passing(&self) -> Option<Fairy> {
        let (rules, us) = (self.rules, self.turn);
        let pieces = self.sides[us] & !self.of_kinds(rules.armies[us].promoting) & !self.king(us);
        let is_safe = count(pieces) >= 2 && !rules.definition.must_capture && !rules.definition.flag_allows_reply;
        is_safe.then(|| self.with_turn_passed())
    }

    /// A counter's last plies count, since the value falls with them.
    #[inline(always)]
    fn extra_key(&self) -> u64 {
        match self.counter() {
            Some(counter) if counter.limit.saturating_sub(counter.plies) < 20 => {
                1 + u64::from(counter.limit.saturating_sub(counter.plies))
            }
            _ => 0,
        }
    }
}

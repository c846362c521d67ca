//! What the draughts games' evaluations and move orders share.

use super::{Chain, Chains, Draughts, DraughtsRules};
use crate::boards::kit::*;

/// One game's own evaluation. It is faded as the counter runs.
pub trait DraughtsEvaluation: DraughtsRules {
    fn evaluate(position: &Draughts<Self>) -> Value;

    /// See [`Strategy::without_network`].
    #[inline(always)]
    fn without_network(_position: &Draughts<Self>) -> Option<Value> {
        None
    }

    /// See [`Strategy::contempt`].
    #[inline(always)]
    fn contempt(_position: &Draughts<Self>) -> Value {
        0
    }
}

impl<R: DraughtsEvaluation> Strategy for Draughts<R> {
    #[inline(always)]
    fn evaluate(&self) -> Value {
        self.board.faded(R::evaluate(self), R::counter_limit(self))
    }

    #[inline(always)]
    fn contempt(&self) -> Value {
        self.board.faded(R::contempt(self), R::counter_limit(self))
    }

    #[inline(always)]
    fn without_network(&self) -> Option<Value> {
        R::without_network(self)
    }

    #[inline(always)]
    fn material(&self) -> Value {
        100 * self.board.lead() + 200 * (count(self.board.own & self.kings) - count(self.board.enemy & self.kings))
    }

    #[inline(always)]
    fn order_score(&self, mv: Chain) -> i32 {
        let is_crowning = self.kings & bit(mv.from) == 0 && bit(mv.to) & R::FAR_RANKS[self.board.turn] != 0;
        let gain = count(mv.victims) + 2 * count(mv.victims & self.kings) + 2 * i32::from(is_crowning);
        if gain == 0 { 0 } else { NOISY + 100 * gain }
    }

    #[inline(always)]
    fn is_over(&self) -> bool {
        self.is_decided_by_material() || self.mobility(self.board.turn) == 0 && !self.is_forced()
    }

    #[inline(always)]
    fn is_forced(&self) -> bool {
        self.threatened(self.board.turn) != 0
    }

    #[inline(always)]
    fn noisy_moves(&self, out: &mut Chains) {
        let turn = self.board.turn;
        let targets = self.empty() & R::FAR_RANKS[turn];
        for_each_step(R::man_steps(turn), self.men(turn), targets, |from, to| out.add(Chain { from, to, victims: 0 }));
    }

    #[inline(always)]
    fn extra_key(&self) -> u64 {
        self.board.urgency(R::counter_limit(self))
    }
}

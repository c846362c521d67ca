//! What the draughts games' evaluations and move orders share.

use super::{Chain, Chains, Draughts, DraughtsRules};
use crate::boards::kit::*;
use crate::solve::tables::Tables;
use crate::solve::{self, Request, Session};

/// A win by the tables, less its plies: above any evaluation, and below a proved win, since a counter may yet spoil it.
const TABLE_WIN_SCORE: Value = 10_000;

/// One game's own evaluation. It is faded as the counter runs.
pub trait DraughtsEvaluation: DraughtsRules {
    fn features() -> &'static Features;

    /// Its prior and its scale are the hand-written evaluation.
    fn view(position: &Draughts<Self>) -> View;

    /// See [`Strategy::contempt`].
    #[inline(always)]
    fn contempt(_position: &Draughts<Self>) -> Value {
        0
    }
}

impl<R: DraughtsRules> Draughts<R> {
    /// A number below 24 for a side's men and kings, as far as they tell endings apart.
    #[inline(always)]
    pub fn size_code(&self, side: Side) -> u16 {
        (8 * count(self.kings(side)).min(2) + count(self.men(side)).min(7)) as u16
    }
}

impl<R: DraughtsEvaluation> Strategy for Draughts<R> {
    #[inline(always)]
    fn evaluate(&self) -> Value {
        let view = R::view(self).faded(self.board, R::counter_limit(self));
        view.prior * Value::from(view.scale) / FULL_SCALE
    }

    #[inline(always)]
    fn features(&self) -> Option<&'static Features> {
        Some(R::features())
    }

    #[inline(always)]
    fn view(&self) -> Option<View> {
        Some(R::view(self).faded(self.board, R::counter_limit(self)))
    }

    #[inline(always)]
    fn contempt(&self) -> Value {
        self.board.faded(R::contempt(self), R::counter_limit(self))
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
    fn is_threatened(&self) -> bool {
        self.threatened(!self.board.turn) != 0
    }

    #[inline(always)]
    fn noisy_moves(&self, out: &mut Chains) {
        let turn = self.board.turn;
        let targets = self.empty() & R::FAR_RANKS[turn];
        for_each_step(R::man_steps(turn), self.men(turn), targets, |from, to| out.add(Chain { from, to, victims: 0 }));
    }

    fn open_tables(request: &Request) -> Option<Result<Tables, solve::Error>> {
        (R::TABLE_PIECES > 0).then(|| Session::new(R::features().id, Self::start()).into_stored_tables(request))
    }

    /// The tables know no counter. One of the short ones may spoil a slow win, so that is left to the search.
    #[inline(always)]
    fn look_up(&self, tables: &Tables) -> Option<Value> {
        let proved = tables.probe(self)?;
        let Some(plies) = proved.plies() else { return Some(0) };
        let limit = R::counter_limit(self);
        let is_in_time = limit == R::counter_limit(&Self::start()) || plies + self.board.counter <= limit;
        is_in_time.then_some(Value::from(proved.low.signum()) * (TABLE_WIN_SCORE - Value::from(plies)))
    }

    #[inline(always)]
    fn extra_key(&self) -> u64 {
        self.board.urgency(R::counter_limit(self))
    }
}

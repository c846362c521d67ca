//! The quickest win, by searches of every move to ever greater depths. A search of fixed depth needs no path.

use crate::solve::Proved;
use crate::solve::memo::{Memo, Note, hash, weight_of};
use crate::solve::meter::{Stint, Ticker};
use crate::solve::rules::{Child, Code, Order, Rules};
use crate::solve::tables::Tables;

const DEEPEST: u8 = 200;

/// Bounds on the plies that the other side needs to win, and on those that the mover needs.
#[derive(Clone, Copy)]
pub struct DistanceNote {
    more_than: [u8; 2],
    within: [u8; 2],
    weight: u8,
}

impl Default for DistanceNote {
    fn default() -> DistanceNote {
        DistanceNote { more_than: [0; 2], within: [u8::MAX; 2], weight: 0 }
    }
}

impl DistanceNote {
    fn answers(&self, mover_wins: bool, plies: u8) -> Option<bool> {
        let side = usize::from(mover_wins);
        (self.within[side] <= plies || self.more_than[side] >= plies).then_some(self.within[side] <= plies)
    }

    pub fn proved(&self) -> Proved {
        let Some(side) = (0..2).find(|&side| self.within[side] < u8::MAX) else { return Proved::between(-1, 1) };
        let is_quickest = self.more_than[side] + 1 == self.within[side];
        Proved { is_quickest, ..Proved::after_plies(2 * side as i16 - 1, self.within[side].into()) }
    }
}

impl Note for DistanceNote {
    fn weight(&self) -> u8 {
        self.weight
    }

    fn merge(&mut self, newer: DistanceNote) {
        for side in 0..2 {
            self.more_than[side] = self.more_than[side].max(newer.more_than[side]);
            self.within[side] = self.within[side].min(newer.within[side]);
        }
        self.weight = self.weight.max(newer.weight);
    }
}

struct Search<'a, C> {
    rules: &'a dyn Rules<C>,
    tables: &'a Tables,
    memo: &'a Memo<C, DistanceNote>,
    ticker: Ticker<'a>,
    /// The children of every position on the path.
    children: Vec<Child<C>>,
}

/// The distance of the mover's win, or else of its loss, in an unfinished position: `Some(None)` if over `most`.
pub fn measure<C: Code>(
    code: &C,
    mover_wins: bool,
    most: u16,
    rules: &dyn Rules<C>,
    tables: &Tables,
    memo: &Memo<C, DistanceNote>,
    stint: &Stint<'_>,
) -> Option<Option<u16>> {
    let mut search = Search { rules, tables, memo, ticker: stint.ticker(), children: Vec::new() };
    for plies in 1..=most.min(DEEPEST.into()) {
        if search.is_won(code, mover_wins, plies as u8)? {
            return Some(Some(plies));
        }
    }
    Some(None)
}

impl<C: Code> Search<'_, C> {
    fn is_won(&mut self, code: &C, mover_wins: bool, plies: u8) -> Option<bool> {
        let hash = hash(code);
        if let Some(answer) = self.memo.get(code, hash).and_then(|note| note.answers(mover_wins, plies)) {
            return Some(answer);
        }
        let (first, nodes) = (self.children.len(), self.ticker.nodes);
        self.rules.expand(code, self.tables, if plies > 1 { Order::Bold } else { Order::Any }, &mut self.children);
        self.ticker.tick(self.children.len() - first)?;
        self.children[first..].sort_by_key(|child| (child.proved.score().is_none(), std::cmp::Reverse(child.appeal)));
        // The winner needs one move that is in time; the loser, one that is not.
        let mut is_won = !mover_wins;
        for index in first..self.children.len() {
            let Child { code, keeps_turn, proved, .. } = self.children[index];
            let for_winner = proved.turned(mover_wins);
            let is_in_time = match for_winner.plies() {
                _ if for_winner.high < 1 => false,
                Some(distance) => distance <= plies.into(),
                None => plies > 1 && self.is_won(&code, mover_wins == keeps_turn, plies - 1)?,
            };
            if is_in_time == mover_wins {
                is_won = mover_wins;
                break;
            }
        }
        self.children.truncate(first);
        let mut note = DistanceNote { weight: weight_of(self.ticker.nodes - nodes), ..DistanceNote::default() };
        (if is_won { &mut note.within } else { &mut note.more_than })[usize::from(mover_wins)] = plies;
        self.memo.store(code, hash, note);
        Some(is_won)
    }
}

//! The quickest win, by iterative deepening over every move. A search of fixed depth needs no path.

use crate::solve::memo::{Memo, Note, hash, weight_of};
use crate::solve::meter::{Quota, Ticker};
use crate::solve::rules::{Child, Code, CodeRules, Order};
use crate::solve::tables::Tables;
use crate::solve::{Limit, Proved};

const DEEPEST: u8 = 200;

/// Bounds on the plies that one side needs to win.
#[derive(Clone, Copy)]
struct WinBounds {
    more_than: u8,
    within: u8,
}

impl WinBounds {
    const UNKNOWN: WinBounds = WinBounds { more_than: 0, within: u8::MAX };

    #[inline]
    fn and(self, other: WinBounds) -> WinBounds {
        WinBounds { more_than: self.more_than.max(other.more_than), within: self.within.min(other.within) }
    }

    /// Whether the win takes no more than `plies`, if that is known.
    #[inline]
    fn is_within(self, plies: u8) -> Option<bool> {
        if self.within <= plies {
            Some(true)
        } else if self.more_than >= plies {
            Some(false)
        } else {
            None
        }
    }
}

#[derive(Clone, Copy)]
pub struct DistanceNote {
    mover: WinBounds,
    opponent: WinBounds,
    weight: u8,
}

impl Default for DistanceNote {
    #[inline]
    fn default() -> DistanceNote {
        DistanceNote { mover: WinBounds::UNKNOWN, opponent: WinBounds::UNKNOWN, weight: 0 }
    }
}

impl DistanceNote {
    #[inline]
    fn winner(&mut self, mover_wins: bool) -> &mut WinBounds {
        if mover_wins { &mut self.mover } else { &mut self.opponent }
    }

    pub fn proved(&self) -> Proved {
        for (bounds, score) in [(self.opponent, -1), (self.mover, 1)] {
            if bounds.within < u8::MAX {
                let is_quickest = bounds.more_than + 1 == bounds.within;
                return Proved { is_quickest, ..Proved::after_plies(score, bounds.within.into()) };
            }
        }
        Proved::between(-1, 1)
    }
}

impl Note for DistanceNote {
    #[inline]
    fn weight(&self) -> u8 {
        self.weight
    }

    #[inline]
    fn merge(&mut self, newer: DistanceNote) {
        self.mover = self.mover.and(newer.mover);
        self.opponent = self.opponent.and(newer.opponent);
        self.weight = self.weight.max(newer.weight);
    }
}

struct DistanceSearch<'a, C> {
    rules: &'a dyn CodeRules<C>,
    tables: &'a Tables,
    memo: &'a Memo<C, DistanceNote>,
    ticker: Ticker<'a>,
    /// The children of every position on the path.
    children: Vec<Child<C>>,
}

/// The distance of the mover's win, or else of its loss, in an unfinished position: `None` if over `most`.
pub fn measure<C: Code>(
    code: &C,
    mover_wins: bool,
    most: u16,
    rules: &dyn CodeRules<C>,
    tables: &Tables,
    memo: &Memo<C, DistanceNote>,
    quota: &Quota<'_>,
) -> Result<Option<u16>, Limit> {
    let mut search = DistanceSearch { rules, tables, memo, ticker: quota.ticker(), children: Vec::new() };
    for plies in 1..=most.min(DEEPEST.into()) {
        if search.is_won(code, mover_wins, plies as u8).ok_or(Limit::Time)? {
            return Ok(Some(plies));
        }
    }
    Ok(None)
}

impl<C: Code> DistanceSearch<'_, C> {
    fn is_won(&mut self, code: &C, mover_wins: bool, plies: u8) -> Option<bool> {
        let hash = hash(code);
        if let Some(mut note) = self.memo.get(code, hash)
            && let Some(answer) = note.winner(mover_wins).is_within(plies)
        {
            return Some(answer);
        }
        let first = self.children.len();
        let nodes = self.ticker.nodes;
        let order = if plies > 1 { Order::Bold } else { Order::Any };
        self.rules.expand(code, self.tables, order, &mut self.children);
        self.ticker.tick(self.children.len() - first)?;
        self.children[first..].sort_by_key(|child| (child.proved.score().is_none(), std::cmp::Reverse(child.priority)));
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
        if is_won {
            note.winner(mover_wins).within = plies;
        } else {
            note.winner(mover_wins).more_than = plies;
        }
        self.memo.store(code, hash, note);
        Some(is_won)
    }
}

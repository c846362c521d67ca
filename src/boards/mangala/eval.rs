//! Mangala's evaluations and its move order. The terms have weights fitted to self-play.

use super::{Geometry, Mangala, Pit, stones, total};
use crate::boards::kit::*;

/// The planes hold three pits each, with a point for each number of stones.
static FEATURES: Features = Features {
    symmetries: |grid| Symmetries::of(grid, 1, &Symmetries::turn),
    planes: 2,
    notes: 16,
    logit: 1_000,
    ..Features::new("mangala", &Grid::rectangle(8, 8), include_bytes!("../learned/weights/mangala.eval"))
};

/// The steps that a row's stones must take to leave it: the side whose row empties first takes what is left.
#[inline(always)]
fn steps_to_clear(geometry: &Geometry, row: u64) -> i32 {
    let mut steps = 0;
    for pit in 0..geometry.pits {
        let held = i32::from(stones(row, pit));
        let to_store = i32::from(geometry.pits - pit);
        steps += if held == 0 { 0 } else { to_store + (held - 1).min(to_store) * to_store / 2 };
    }
    steps
}

/// The most stones that the owner of `own` could take from an enemy pit with one move, short of a second lap.
#[inline(always)]
fn best_capture(&Geometry { pits, ring, .. }: &Geometry, own: u64, enemy: u64) -> i32 {
    let mut best = 0;
    for pit in 0..pits {
        let held = stones(own, pit);
        let last = pit + held.max(2) - 1;
        let across = stones(enemy, (pits - 1).wrapping_sub(last) % 8);
        let from_empty_pit = if last < pits && stones(own, last % 8) == 0 && across > 0 { across + 1 } else { 0 };
        let reached = stones(enemy, last.wrapping_sub(pits + 1) % 8) + 1;
        let from_even_pit = if last > pits && last < ring && reached.is_multiple_of(2) { reached } else { 0 };
        best = best.max(if held == 0 { 0 } else { from_empty_pit | from_even_pit });
    }
    best.into()
}

impl<S: Size<Geometry>> Fitted for Mangala<S> {
    #[inline(always)]
    fn terms(&self, side: Side, mut term: impl FnMut(&'static str, i32, TermWeights)) {
        let geometry = self.size.geometry();
        let &Geometry { pits, ones, to_store, .. } = geometry;
        let Mangala { rows: [own, enemy], stores: [store, _], .. } = self.seen_by(side);
        let steps = steps_to_clear(geometry, own);
        let enemy_steps = steps_to_clear(geometry, enemy);
        let head_start = (enemy_steps - steps).max(0) * 16 / (steps + enemy_steps + 4);
        let filled = geometry.holding(own, ones);
        let crossing = geometry.holding(own, to_store + ones);
        let exact = geometry.holding(own, to_store) & !crossing;
        let from_store = |pit: u8| i32::from(stones(own, pits - pit));
        term("turn", 1, [986, 1010, 14, -10]);
        term("stones in the store", store.into(), [522, 2025, 819, 1992]);
        term("stones in the row", total(own).into(), [-649, 1589, -296, 1138]);
        term("stones in the first pit", stones(own, 0).into(), [-746, -414, -802, -501]);
        term("stones in the second pit", stones(own, 1).into(), [-210, -439, -233, -346]);
        term("stones in the last pit but one", from_store(2), [-173, 567, -201, 657]);
        term("stones in the last pit", from_store(1), [90, -205, -76, -16]);
        term("first pit filled", from_store(pits).min(1), [-2857, 3172, -1962, 3011]);
        term("last pit filled", from_store(1).min(1), [1457, 2144, -317, 3170]);
        term("filled pits", count(filled), [3, -1896, -86, -1618]);
        term("lone stones", count(filled & !geometry.holding(own, 2 * ones)), [-243, 1594, -457, 1241]);
        term("odd pits", count(own & ones), [-195, 343, -382, 650]);
        term("pits that cross", count(crossing), [-146, 2646, -734, 3318]);
        term("pits that end in the store", count(exact), [1383, 3207, 506, 3046]);
        term("best capture", best_capture(geometry, own, enemy), [638, 859, 96, 324]);
        term("steps to clear", steps, [480, -634, 410, -595]);
        term("head start", head_start, [-1855, 850, -1729, 613]);
        term("head start times the stake", head_start * i32::from(total(enemy)), [62, -7, 39, 21]);
    }

    #[inline(always)]
    fn earliness(&self) -> i32 {
        i32::from(total(self.rows[0] + self.rows[1])) * 4 / 3
    }
}

impl<S: Size<Geometry>> Strategy for Mangala<S> {
    const PLAYS_FOR_MARGIN: bool = true;
    const SWING: Value = 300;

    #[inline(always)]
    fn evaluate(&self) -> Value {
        let has_majority = |store: u8| Value::from(2 * store > self.all_stones);
        let certainty = 5_000 * (has_majority(self.stores[0]) - has_majority(self.stores[1]));
        self.weighed() + certainty
    }

    #[inline(always)]
    fn features(&self) -> Option<&'static Features> {
        S::IS_ALWAYS_FULL.then_some(&FEATURES)
    }

    #[inline(always)]
    fn view(&self) -> Option<View> {
        self.features()?;
        let geometry = self.size.geometry();
        let [own, enemy] = self.rows;
        let pits = |row: u64, first: u8| {
            let pit = |place: u8| one_hot(21 * i32::from(place), stones(row, first + place).into(), 21);
            pit(0) | pit(1) | pit(2)
        };
        let note = |own, enemy| one_hot(0, best_capture(geometry, own, enemy), 16);
        let view = View {
            turn: self.turn,
            notes: [note(own, enemy), note(enemy, own)],
            phase: self.earliness().min(LAST_PHASE) as u8,
            scale: FULL_SCALE as u8,
            prior: self.material(),
            ..View::default()
        };
        Some(view.with_plane(0, [pits(own, 0), pits(enemy, 0)]).with_plane(1, [pits(own, 3), pits(enemy, 3)]))
    }

    #[inline(always)]
    fn material(&self) -> Value {
        100 * (Value::from(self.stores[0]) - Value::from(self.stores[1]))
    }

    #[inline(always)]
    fn order_score(&self, mv: Pit) -> i32 {
        let gain = i32::from(self.sown(mv).stores[0] - self.stores[0]);
        if self.ends_in_store(mv) {
            NOISY + 500 + 20 * i32::from(mv.0)
        } else if gain > 1 {
            NOISY + 50 * gain
        } else {
            30 * gain
        }
    }

    #[inline(always)]
    fn is_over(&self) -> bool {
        self.rows[0] == 0 || self.rows[1] == 0
    }
}

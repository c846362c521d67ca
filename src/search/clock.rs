//! Time management: how much of the clock one move may take.

use std::time::Duration;

use crate::game::limits::{Limits, Signals};

/// Sudden death is played as if this many moves were left.
const HORIZON: u32 = 24;
/// A busy system can hold the engine up for this long, so a long game should not run the clock lower.
const STALL: Duration = Duration::from_millis(200);

/// The time allowed for one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    /// No iteration starts after this. `None` when all the time is there to be used.
    soft: Option<Duration>,
    /// The search is cut off here.
    hard: Option<Duration>,
}

impl Budget {
    /// `overhead` is what a move loses between the engine and the clock.
    pub fn new(limits: &Limits, overhead: Duration) -> Budget {
        let mut budget = match limits.time_left {
            Some(left) => Budget::share_of_clock(left, limits, overhead),
            None => Budget { soft: None, hard: None },
        };
        if let Some(time) = limits.move_time {
            let fixed = time - overhead.min(time / 10);
            budget.hard = Some(budget.hard.unwrap_or(fixed).min(fixed));
        }
        budget
    }

    fn share_of_clock(left: i64, limits: &Limits, overhead: Duration) -> Budget {
        let left = Duration::from_millis(left.max(0).unsigned_abs());
        let reserve = overhead.saturating_mul(2).saturating_add(STALL.min(left / 2));
        let usable = left.saturating_sub(reserve).max(left.saturating_sub(overhead) / 8);
        let moves = limits.moves_to_go.filter(|&moves| moves > 0).map_or(HORIZON, |moves| moves.min(HORIZON));
        let income = limits.increment.saturating_sub(overhead / 2).min(left);
        let ceiling = usable.mul_f64(if moves == 1 { 0.85 } else { 0.55 });
        let soft = (usable / moves).mul_f64(0.85) + income.mul_f64(0.75);
        Budget { soft: Some(soft.min(ceiling.mul_f64(0.7))), hard: Some(soft.saturating_mul(4).min(ceiling)) }
    }

    /// Whether the mover plays on a clock, where time saved is time gained.
    pub fn is_on_clock(&self) -> bool {
        self.soft.is_some()
    }

    /// Whether the search must end now.
    pub fn is_spent(&self, signals: &Signals) -> bool {
        self.hard.is_some_and(|hard| signals.on_clock().is_some_and(|used| used >= hard))
    }

    /// Whether another iteration should not start. `scale` above 1 gives an unsettled search more time.
    pub fn is_mostly_spent(&self, signals: &Signals, scale: f64) -> bool {
        // Pondering counts here: what it has done need not be done again on the clock.
        let enough = |soft: Duration| signals.on_clock().is_some() && signals.elapsed() >= soft.mul_f64(scale);
        self.soft.is_some_and(enough) || self.is_spent(signals)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_clock_is_overdrawn() {
        for left in [i64::MIN, -5, 0, 1, 9, 30, 1_000, 600_000, i64::MAX] {
            for increment in [0, 10, 100_000, u64::MAX] {
                for moves_to_go in [None, Some(0), Some(1), Some(2), Some(40)] {
                    let increment = Duration::from_millis(increment);
                    let limits = Limits { time_left: Some(left), increment, moves_to_go, ..Limits::default() };
                    let budget = Budget::new(&limits, Duration::from_millis(10));
                    let available = Duration::from_millis(left.max(10).unsigned_abs() - 10);
                    assert!(budget.soft <= budget.hard, "{limits:?}");
                    assert!(budget.hard.unwrap() <= available, "{limits:?}");
                }
            }
        }
    }

    #[test]
    fn a_long_game_keeps_enough_on_the_clock_to_survive_a_stall() {
        let mut left = Duration::from_secs(1);
        let increment = Duration::from_millis(10);
        for _ in 0..500 {
            let limits = Limits { time_left: Some(left.as_millis() as i64), increment, ..Limits::default() };
            // The last iteration runs on past the soft limit.
            left = left + increment - Budget::new(&limits, increment).soft.unwrap().mul_f64(1.4);
        }
        assert!(left > STALL, "{left:?}");
    }

    #[test]
    fn the_shorter_of_clock_and_move_time_holds() {
        let limits = Limits { time_left: Some(600_000), ..Limits::move_time(Duration::from_millis(200)) };
        assert_eq!(Budget::new(&limits, Duration::ZERO).hard, Some(Duration::from_millis(200)));
    }

    #[test]
    fn pondering_takes_nothing_from_the_clock() {
        let budget = Budget::new(&Limits { time_left: Some(0), ..Limits::default() }, Duration::ZERO);
        let signals = Signals::pondering();
        assert!(!budget.is_mostly_spent(&signals, 1.0));
        signals.start_clock();
        assert!(budget.is_spent(&signals));
    }
}

//! The engine as an opponent: its levels, its moves, and its answer to a draw offer.

use std::time::Duration;

use super::LiveGame;
use crate::catalogue::Spelling;
use crate::game::Side;
use crate::game::limits::{Limits, Signals};
use crate::game::settings::Settings;

/// The rating that each level plays at. The last plays at full strength.
const RATINGS: [Option<u32>; 8] =
    [Some(600), Some(900), Some(1200), Some(1500), Some(1800), Some(2200), Some(2600), None];
const OFFER_THOUGHT: Duration = Duration::from_millis(300);
/// Before this many plies the engine takes a draw only when it stands clearly worse.
const OPENING_PLIES: usize = 30;
const CLEARLY_WORSE: i32 = -100;
const ABOUT_EVEN: i32 = 15;

/// From 1, a beginner, to [`OpponentLevel::STRONGEST`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(try_from = "u8")]
pub struct OpponentLevel(u8);

impl OpponentLevel {
    pub const STRONGEST: OpponentLevel = OpponentLevel(RATINGS.len() as u8);

    pub fn number(self) -> u8 {
        self.0
    }
}

impl TryFrom<u8> for OpponentLevel {
    type Error = String;

    fn try_from(number: u8) -> Result<OpponentLevel, String> {
        let OpponentLevel(strongest) = OpponentLevel::STRONGEST;
        if !(1..=strongest).contains(&number) {
            return Err(format!("a level is a number from 1 to {strongest}"));
        }
        Ok(OpponentLevel(number))
    }
}

/// The time for one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ThinkTime {
    pub most: Duration,
    /// What is left on the mover's clock, and its increment.
    pub clock: Option<(Duration, Duration)>,
}

impl ThinkTime {
    pub const HINT: ThinkTime = ThinkTime { most: Duration::from_millis(600), clock: None };

    /// What the engine takes for a move of its own. Nobody likes to wait for it, however long the clock.
    pub fn for_move(clock: Option<(Duration, Duration)>) -> ThinkTime {
        ThinkTime { most: Duration::from_millis(if clock.is_some() { 4000 } else { 1500 }), clock }
    }
}

impl LiveGame {
    /// The engine's choice among `only`, or among all moves. `None` if there is no move.
    pub fn think(
        &mut self,
        level: OpponentLevel,
        time: ThinkTime,
        only: Option<&[String]>,
        signals: &Signals,
    ) -> Option<Spelling> {
        let legal = self.driver.legal();
        if let [forced] = &legal[..] {
            return self.driver.spell(forced).ok();
        }
        let limits = Limits {
            time_left: time.clock.map(|(left, _)| i64::try_from(left.as_millis()).unwrap_or(i64::MAX)),
            increment: time.clock.map_or(Duration::ZERO, |(_, increment)| increment),
            ..Limits::move_time(time.most)
        };
        let elo = RATINGS[usize::from(level.0 - 1)];
        self.driver.configure(&Settings { elo, move_overhead: Duration::from_millis(100), ..Settings::default() });
        let best = self.driver.think(only, &limits, signals, &mut |_| {});
        self.driver.spell(best.line.first()?).ok()
    }

    /// Whether the engine, playing `side`, takes a draw.
    pub fn accepts_draw(&mut self, side: Side, signals: &Signals) -> bool {
        self.driver.configure(&Settings::default());
        let for_mover =
            self.driver.think(None, &Limits::move_time(OFFER_THOUGHT), signals, &mut |_| {}).score.to_value();
        let is_opening = self.start().is_none() && self.plies().len() < OPENING_PLIES;
        let for_side = if side == self.turn() { for_mover } else { -for_mover };
        let most = if is_opening { CLEARLY_WORSE } else { ABOUT_EVEN };
        for_side <= most
    }
}

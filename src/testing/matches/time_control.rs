//! What limits an engine's moves, and its clock during a game.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::Serialize;

use super::convention::Convention;
use crate::game::Side;
use crate::support::text::quoted;
use crate::testing::client::{ClockReading, SearchLimits};

/// About three years: any more could overflow a deadline.
const MAX_SECONDS: f64 = 1e8;
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(20);

/// Reads `90`, `0.5`, `2s` or `1:30`.
pub fn parse_seconds(text: &str) -> Option<Duration> {
    let text = text.strip_suffix('s').unwrap_or(text);
    let mut seconds = 0.0;
    for part in text.split(':') {
        let number = part.parse::<f64>().ok().filter(|&number| number >= 0.0)?;
        seconds = seconds * 60.0 + number;
    }
    (seconds <= MAX_SECONDS).then(|| Duration::from_micros((seconds * 1e6).round() as u64))
}

/// `moves/time+increment`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct TimeControl {
    /// `time` is added again after this many moves.
    moves: Option<u32>,
    time: Duration,
    increment: Duration,
}

impl TimeControl {
    pub const DEFAULT: TimeControl =
        TimeControl { moves: None, time: Duration::from_secs(1), increment: Duration::from_millis(10) };

    fn read(text: &str) -> Option<TimeControl> {
        let (moves, rest) = match text.split_once('/') {
            Some(("inf" | "infinite", rest)) => (None, rest),
            Some((moves, rest)) => (Some(moves.parse().ok()?).filter(|&moves| moves > 0), rest),
            None => (None, text),
        };
        let (time, increment) = rest.split_once('+').unwrap_or((rest, "0"));
        let control = TimeControl { moves, time: parse_seconds(time)?, increment: parse_seconds(increment)? };
        (control.time + control.increment >= Duration::from_millis(1)).then_some(control)
    }
}

impl FromStr for TimeControl {
    type Err = String;

    fn from_str(text: &str) -> Result<TimeControl, String> {
        TimeControl::read(text)
            .ok_or_else(|| format!("{} is not a time control such as 8+0.08, 40/60 or 1:30+1", quoted(text)))
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = |time: Duration| time.as_micros() as f64 / 1e6;
        if let Some(moves) = self.moves {
            write!(f, "{moves}/")?;
        }
        write!(f, "{}", seconds(self.time))?;
        if self.increment.is_zero() { Ok(()) } else { write!(f, "+{}", seconds(self.increment)) }
    }
}

/// All the limits on one engine's moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct MoveLimits {
    pub control: Option<TimeControl>,
    pub move_time: Option<Duration>,
    pub nodes: Option<u64>,
    pub depth: Option<u32>,
    /// How far the engine may overstep its time.
    pub margin: Option<Duration>,
    /// How long it may take over an answer that no clock limits.
    pub timeout: Option<Duration>,
    /// The same for the answers other than moves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub patience: Option<Duration>,
}

impl MoveLimits {
    pub fn is_timed(&self) -> bool {
        self.control.is_some() || self.move_time.is_some()
    }

    /// How long an answer other than a move may take.
    pub fn answer_timeout(&self) -> Duration {
        self.patience.or(self.timeout).unwrap_or(DEFAULT_TIMEOUT)
    }

    /// When a search without a clock counts as hung. It leaves room for a very slow engine.
    pub fn search_timeout(&self) -> Duration {
        let by_nodes = self.nodes.map_or(MAX_SECONDS, |nodes| nodes as f64 / 1e3);
        let by_depth = self.depth.map_or(MAX_SECONDS, |depth| 2_f64.powf(f64::from(depth)) / 1e2);
        self.timeout.unwrap_or(DEFAULT_TIMEOUT + Duration::from_secs_f64(by_nodes.min(by_depth).min(MAX_SECONDS)))
    }

    /// The value of PGN's `TimeControl` tag.
    pub fn tag(&self) -> String {
        match (self.control, self.move_time) {
            (Some(control), _) => control.to_string(),
            (None, Some(time)) => format!("{}/move", time.as_secs_f64()),
            (None, None) => "-".to_owned(),
        }
    }
}

impl fmt::Display for MoveLimits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            self.is_timed().then(|| self.tag()),
            self.nodes.map(|nodes| format!("{nodes} nodes")),
            self.depth.map(|depth| format!("{depth} plies")),
        ];
        f.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join(" "))
    }
}

/// One side's clock.
pub(super) struct PlayerClock {
    pace: MoveLimits,
    left: Duration,
    moves_made: u32,
}

impl PlayerClock {
    pub fn new(pace: MoveLimits, convention: Convention) -> PlayerClock {
        let first = |TimeControl { time, increment, .. }| {
            if time.is_zero() || convention == Convention::Fastchess { time + increment } else { time }
        };
        PlayerClock { pace, left: pace.control.map_or(Duration::ZERO, first), moves_made: 0 }
    }

    pub fn left(&self) -> Duration {
        self.left
    }

    /// The longest that the next move may take.
    pub fn allowance(&self) -> Duration {
        match (self.pace.control, self.pace.move_time) {
            (Some(_), _) => self.left + self.pace.margin.unwrap_or_default(),
            // An engine that is told to use its time answers just after it.
            (None, Some(time)) => time + self.pace.margin.unwrap_or(Duration::from_millis(100)),
            (None, None) => self.pace.search_timeout(),
        }
    }

    pub fn charge(&mut self, used: Duration) {
        self.moves_made += 1;
        if let Some(control) = self.pace.control {
            let is_new_period = control.moves.is_some_and(|moves| self.moves_made.is_multiple_of(moves));
            self.left = self.left.saturating_sub(used) + control.increment;
            if is_new_period {
                self.left += control.time;
            }
        }
    }
}

pub(super) fn search_limits(clocks: &[PlayerClock; 2], mover: Side) -> SearchLimits {
    let PlayerClock { pace, moves_made, .. } = &clocks[mover];
    let reading =
        |clock: &PlayerClock| Some(ClockReading { left: clock.left, increment: clock.pace.control?.increment });
    SearchLimits {
        // UGI engines expect both clocks, so an opponent without one shows the mover's.
        clocks: reading(&clocks[mover]).map(|own| clocks.each_ref().map(|clock| reading(clock).unwrap_or(own))),
        moves_to_go: pace.control.and_then(|control| control.moves).map(|moves| moves - moves_made % moves),
        move_time: pace.move_time,
        depth: pace.depth,
        nodes: pace.nodes,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::client::ClientDialect;

    fn clock(control: &str) -> PlayerClock {
        PlayerClock::new(
            MoveLimits { control: Some(control.parse().unwrap()), ..MoveLimits::default() },
            Convention::Zeka,
        )
    }

    #[test]
    fn time_controls_are_read_in_seconds() {
        for (text, shown) in [("8+0.08", "8+0.08"), ("40/60", "40/60"), ("1:30+1", "90+1"), ("0+1.12s", "0+1.12")] {
            assert_eq!(text.parse::<TimeControl>().unwrap().to_string(), shown);
        }
        for text in ["", "0", "-1", "1+", "1+-1", "nan", "1e99", "x/60", "8+0,08"] {
            assert!(text.parse::<TimeControl>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_new_period_adds_its_time() {
        let mut clocks = [clock("2/10+1"), clock("5")];
        clocks[0].charge(Duration::from_secs(3));
        assert_eq!(
            search_limits(&clocks, Side::White).go_words(ClientDialect::Uci),
            " wtime 8000 btime 5000 winc 1000 movestogo 1"
        );
        clocks[0].charge(Duration::from_secs(8));
        assert_eq!(
            search_limits(&clocks, Side::White).go_words(ClientDialect::Ugi),
            " p1time 11000 p2time 5000 p1inc 1000 movestogo 2"
        );
    }
}

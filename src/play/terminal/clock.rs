//! A game clock. It starts with the first move.

use std::fmt;
use std::str::FromStr;
use std::time::{Duration, Instant};

use crate::game::Side;

const MAX_SECONDS: f64 = 1e6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayClock {
    base: Duration,
    increment: Duration,
}

fn seconds(text: &str, unit: f64) -> Option<Duration> {
    let seconds = unit * text.parse::<f64>().ok()?;
    (0.0..=MAX_SECONDS).contains(&seconds).then(|| Duration::from_secs_f64(seconds))
}

impl PlayClock {
    /// Reads `BASE+INCREMENT`, where the base counts `unit` seconds.
    pub(super) fn read(text: &str, unit: f64) -> Option<PlayClock> {
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        Some(PlayClock {
            base: seconds(base, unit).filter(|base| !base.is_zero())?,
            increment: seconds(increment, 1.0)?,
        })
    }
}

/// As players say it: minutes, and seconds a move.
impl FromStr for PlayClock {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<PlayClock, Self::Err> {
        PlayClock::read(text, 60.0).ok_or("a clock is minutes and then seconds a move, such as 10 or 5+3")
    }
}

/// As PGN writes it: all in seconds.
impl fmt::Display for PlayClock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}+{}", self.base.as_secs_f64(), self.increment.as_secs_f64())
    }
}

pub(super) struct GameClock {
    increment: Duration,
    /// As of the start of this turn.
    left: [Duration; 2],
    /// The same for each earlier turn.
    earlier: Vec<[Duration; 2]>,
    running: Option<(Side, Instant)>,
}

impl GameClock {
    pub fn new(control: PlayClock) -> GameClock {
        GameClock::showing(control, [control.base; 2])
    }

    pub fn showing(control: PlayClock, left: [Duration; 2]) -> GameClock {
        GameClock { increment: control.increment, left, earlier: Vec::new(), running: None }
    }

    pub fn increment(&self) -> Duration {
        self.increment
    }

    pub fn left(&self, side: Side) -> Duration {
        match self.running {
            Some((running, since)) if running == side => self.left[side].saturating_sub(since.elapsed()),
            _ => self.left[side],
        }
    }

    fn add(&mut self, side: Side, time: Duration) {
        self.left[side] += time;
    }

    /// Time for the other side's offence, which stays when moves are taken back.
    pub fn award(&mut self, side: Side, time: Duration) {
        self.add(side, time);
        self.earlier.iter_mut().for_each(|left| left[side] += time);
    }

    pub fn stop(&mut self) {
        self.left = Side::BOTH.map(|side| self.left(side));
        self.running = None;
    }

    /// `mover` has moved, and it is the turn of `next`.
    pub fn press(&mut self, mover: Side, next: Side) {
        self.earlier.push(self.left);
        self.stop();
        self.add(mover, self.increment);
        self.running = Some((next, Instant::now()));
    }

    /// Goes back to the times of `plies` turns ago, and runs for `next`.
    pub fn take_back(&mut self, plies: usize, next: Option<Side>) {
        let kept = self.earlier.len().saturating_sub(plies);
        self.left = self.earlier.drain(kept..).next().unwrap_or(self.left);
        self.running = next.map(|side| (side, Instant::now()));
    }

    pub fn face(&self, side: Side) -> String {
        let seconds = self.left(side).as_secs_f64().ceil() as u64;
        format!("{}:{:02}", seconds / 60, seconds % 60)
    }
}

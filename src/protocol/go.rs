//! The arguments of `go`.

use std::num::IntErrorKind;
use std::time::Duration;

use crate::game::Side;
use crate::game::limits::Limits;
use crate::game::perft::MAX_DEPTH;
use crate::support::text::quoted;

/// A `go` whose only limit is unreadable must still end.
const TIME_WITHOUT_A_READABLE_LIMIT: Duration = Duration::from_millis(100);

const FLAGS: [&str; 3] = ["infinite", "ponder", "searchmoves"];
const NUMBERS: [&str; 14] = [
    "wtime",
    "btime",
    "winc",
    "binc",
    "p1time",
    "p2time",
    "p1inc",
    "p2inc",
    "movestogo",
    "depth",
    "nodes",
    "mate",
    "movetime",
    "perft",
];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Go {
    numbers: Vec<(&'static str, i64)>,
    pub is_infinite: bool,
    pub is_pondering: bool,
    pub is_perft: bool,
    pub search_moves: Option<Vec<String>>,
    /// What was missing or unreadable.
    pub faults: Vec<String>,
    /// The numbers that were out of range.
    pub repairs: Vec<String>,
}

struct ClockReading {
    /// In milliseconds. It may be below zero.
    left: i64,
    increment: Duration,
}

fn milliseconds(number: i64) -> Duration {
    Duration::from_millis(number.unsigned_abs())
}

fn is_keyword(word: &str) -> bool {
    FLAGS.contains(&word) || NUMBERS.contains(&word)
}

/// A number too large for its type becomes the nearest one that fits.
pub(super) fn saturating_number(word: &str) -> Option<i64> {
    match word.parse::<i64>() {
        Ok(number) => Some(number),
        Err(error) => match error.kind() {
            IntErrorKind::PosOverflow => Some(i64::MAX),
            IntErrorKind::NegOverflow => Some(i64::MIN),
            _ => None,
        },
    }
}

impl Go {
    pub fn parse(text: &str) -> Go {
        let mut go = Go::default();
        let mut words = text.split_whitespace().peekable();
        while let Some(word) = words.next() {
            let mut argument = || words.next_if(|word| !is_keyword(word));
            go.is_infinite |= word == "infinite";
            go.is_pondering |= word == "ponder";
            go.is_perft |= word == "perft";
            if word == "searchmoves" {
                go.search_moves = Some(std::iter::from_fn(argument).map(str::to_owned).collect());
            } else if let Some(name) = NUMBERS.into_iter().find(|&name| name == word) {
                let Some(text) = argument() else {
                    go.faults.push(format!("go {name} lacks its number"));
                    continue;
                };
                match saturating_number(text) {
                    Some(number) => go.take_number(name, number, text),
                    None => go.faults.push(format!("go {name} needs a whole number, not {}", quoted(text))),
                }
            }
        }
        go.faults.truncate(NUMBERS.len());
        go.repairs.truncate(NUMBERS.len());
        go
    }

    fn take_number(&mut self, name: &'static str, number: i64, text: &str) {
        let nearest = match name {
            "depth" | "mate" | "movestogo" => number.clamp(0, u32::MAX.into()),
            // A clock may well be below zero, and perft has an error of its own.
            "wtime" | "btime" | "p1time" | "p2time" | "perft" => number,
            _ => number.max(0),
        };
        if text.parse() != Ok(nearest) && name != "perft" {
            self.repairs.push(format!("go {name} {} is out of range; using {nearest}", quoted(text)));
        }
        self.numbers.push((name, nearest));
    }

    /// The last number given under any of `names`.
    fn number(&self, names: &[&str]) -> Option<i64> {
        self.numbers.iter().rev().find(|(name, _)| names.contains(name)).map(|&(_, number)| number)
    }

    /// The depth of `go perft`; `None` if [`Go::faults`] already says why there is none.
    pub fn perft_depth(&self) -> Option<Result<u32, String>> {
        let depth = self.number(&["perft"])?;
        let fitting = u32::try_from(depth).ok().filter(|&depth| depth <= MAX_DEPTH);
        Some(fitting.ok_or_else(|| format!("go perft needs a depth from 0 to {MAX_DEPTH}, not {depth}")))
    }

    fn clock(&self, side: Side, first_player: Side) -> Option<ClockReading> {
        let is_first = side == first_player;
        let time_names = [side.pick("wtime", "btime"), if is_first { "p1time" } else { "p2time" }];
        let increment_names = [side.pick("winc", "binc"), if is_first { "p1inc" } else { "p2inc" }];
        let left = self.number(&time_names)?;
        let increment = milliseconds(self.number(&increment_names).unwrap_or(0));
        Some(ClockReading { left, increment })
    }

    /// The limits for a search by `mover`. `first_player` is the side that UGI calls p1.
    pub fn limits(&self, mover: Side, first_player: Side) -> Limits {
        let count = |name| self.number(&[name]).map(|number| number as u32);
        let mut limits = Limits {
            depth: count("depth"),
            nodes: self.number(&["nodes"]).map(i64::unsigned_abs),
            mate: count("mate"),
            moves_to_go: count("movestogo"),
            ..Limits::default()
        };
        if self.is_infinite {
            return limits;
        }
        limits.move_time = self.number(&["movetime"]).map(milliseconds);
        let mut clock = self.clock(mover, first_player);
        // The opponent's clock stands in for one that was left out, but not for one that was unreadable.
        if clock.is_none() && self.faults.is_empty() {
            clock = self.clock(!mover, first_player);
        }
        if let Some(clock) = clock {
            limits.time_left = Some(clock.left);
            limits.increment = clock.increment;
        }
        if !self.faults.is_empty() && !limits.is_finite() {
            limits.move_time = Some(TIME_WITHOUT_A_READABLE_LIMIT);
        }
        limits
    }
}

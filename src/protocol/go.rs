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
}

fn is_keyword(word: &str) -> bool {
    FLAGS.contains(&word) || NUMBERS.contains(&word)
}

/// A number too large for its type becomes the nearest one that fits.
pub(super) fn saturating_number(word: &str) -> Option<i64> {
    word.parse().map_or_else(
        |error: std::num::ParseIntError| match error.kind() {
            IntErrorKind::PosOverflow => Some(i64::MAX),
            IntErrorKind::NegOverflow => Some(i64::MIN),
            _ => None,
        },
        Some,
    )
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
                match argument().map(|word| saturating_number(word).ok_or(word)) {
                    Some(Ok(number)) => go.numbers.push((name, number)),
                    Some(Err(word)) => go.faults.push(format!("go {name} needs a whole number, not {}", quoted(word))),
                    None => go.faults.push(format!("go {name} lacks its number")),
                }
            }
        }
        go.faults.truncate(NUMBERS.len());
        go
    }

    fn number(&self, names: &[&str]) -> Option<i64> {
        self.numbers.iter().rev().find(|(name, _)| names.contains(name)).map(|&(_, number)| number)
    }

    /// The depth of `go perft`; `None` if [`Go::faults`] already says why there is none.
    pub fn perft_depth(&self) -> Option<Result<u32, String>> {
        let depth = self.number(&["perft"])?;
        let fitting = u32::try_from(depth).ok().filter(|&depth| depth <= MAX_DEPTH);
        Some(fitting.ok_or_else(|| format!("go perft needs a depth from 0 to {MAX_DEPTH}, not {depth}")))
    }

    /// The limits for a search by `mover`. `first_player` is the side that UGI calls p1.
    pub fn limits(&self, mover: Side, first_player: Side) -> Limits {
        let count = |name| self.number(&[name]).map(|number| number.clamp(0, u32::MAX.into()) as u32);
        let milliseconds = |number: i64| Duration::from_millis(number.max(0).unsigned_abs());
        let clock = |side: Side| {
            let [time, increment] = if side == first_player { ["p1time", "p1inc"] } else { ["p2time", "p2inc"] };
            let increment = self.number(&[side.pick("winc", "binc"), increment]).map_or(Duration::ZERO, milliseconds);
            Some((self.number(&[side.pick("wtime", "btime"), time])?, increment))
        };
        // The opponent's clock stands in for one that was left out, but not for one that was unreadable.
        let stand_in = || clock(!mover).filter(|_| self.faults.is_empty());
        let clock = clock(mover).or_else(stand_in).filter(|_| !self.is_infinite);
        let mut limits = Limits {
            depth: count("depth"),
            nodes: self.number(&["nodes"]).map(|nodes| nodes.max(0).unsigned_abs()),
            soft_nodes: None,
            mate: count("mate"),
            move_time: self.number(&["movetime"]).filter(|_| !self.is_infinite).map(milliseconds),
            time_left: clock.map(|(left, _)| left),
            increment: clock.map_or(Duration::ZERO, |(_, increment)| increment),
            moves_to_go: count("movestogo"),
        };
        if !self.is_infinite && !self.faults.is_empty() && !limits.is_finite() {
            limits.move_time = Some(TIME_WITHOUT_A_READABLE_LIMIT);
        }
        limits
    }
}

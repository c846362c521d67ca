//! What a caller asks of the solver, and what it gets back.

use std::io;
use std::path::PathBuf;

use super::Proved;
use crate::game::limits::Signals;
use crate::game::messages::{Lang, Text};
use crate::support::system::available_memory;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    /// Prove the value of every move, and not only of the position.
    pub all_moves: bool,
    /// With 1, no thread is started.
    pub threads: usize,
    /// In bytes.
    pub memory: u64,
    /// The most work to do, in moves made: five to ten million a second. On one thread this limit repeats exactly.
    pub work: u64,
    /// Where tables are kept between runs.
    pub folder: Option<PathBuf>,
    /// Check every table that is built or read.
    pub verify: bool,
    /// The one method to use, in place of the solver's choice.
    pub method: Option<Method>,
}

impl Request {
    /// What an engine may take of the tables in `folder`: half of the free memory.
    pub fn for_stored_tables(folder: &str) -> Request {
        let usual = Request::default();
        Request { folder: Some(folder.into()), memory: usual.memory.max(available_memory().unwrap_or(0) / 2), ..usual }
    }
}

impl Default for Request {
    fn default() -> Request {
        Request {
            all_moves: false,
            threads: 1,
            memory: 256 << 20,
            work: u64::MAX,
            folder: None,
            verify: false,
            method: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Endgame tables of every arrangement of the pieces.
    Tables,
    /// Retrograde analysis of the positions that can be reached.
    Graph,
    /// A forward search.
    Search,
}

/// Follows a run, and may end it. Any of the run's threads may call it.
pub trait Watcher: Sync {
    /// Asked every few thousand moves.
    fn should_stop(&self) -> bool {
        false
    }

    fn progress(&self, _progress: Progress<'_>) {}
}

/// Lets a run go on to its end.
pub struct Unwatched;

impl Watcher for Unwatched {}

impl Watcher for Signals {
    fn should_stop(&self) -> bool {
        self.is_stopped()
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Progress<'a> {
    /// The tier in hand, and estimates of the work that is done and of all that is planned.
    Building { tier: &'a str, done: u64, planned: u64 },
    /// A round of search begins; so much is proved of the position.
    Searching { proved: Proved, work: u64 },
}

/// What ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Limit {
    #[error("out of time")]
    Time,
    #[error("out of memory")]
    Memory,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveValue {
    pub text: String,
    pub notation: String,
    /// For the player who makes the move; the distance counts the move itself.
    pub proved: Proved,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub proved: Proved,
    /// Whether scores are final leads, and not just 1, 0 and -1.
    pub has_margin: bool,
    /// Every legal move, best first.
    pub moves: Vec<MoveValue>,
    /// How many of `moves`, from the first, are proved to keep the value.
    pub best: usize,
    /// Best play. It stops short where a draw goes on for ever or a limit ran out.
    pub line: Vec<MoveValue>,
    pub method: Method,
    /// The positions in the tables and the graph that are held.
    pub positions: u64,
    /// The tables that passed the check.
    pub verified: usize,
    pub work: u64,
    /// Why something that was asked for is not proved.
    pub limit: Option<Limit>,
    /// A rule that the solution leaves out.
    pub caveat: Option<&'static str>,
}

impl Solution {
    /// `won` is for the player of that name.
    pub fn win_in_words(&self, name: &str, won: Proved, lang: Lang) -> String {
        match (won.within, won.plies()) {
            _ if self.has_margin && won.low == won.high => lang.fill(Text::WinsBy, &[&name, &won.low]),
            _ if self.has_margin => lang.fill(Text::WinsByRange, &[&name, &won.low, &won.high]),
            (Some(0) | None, _) => lang.fill(Text::SideWins, &[&name]),
            (Some(1), _) => lang.fill(Text::WinsInOne, &[&name]),
            (Some(count), Some(_)) => lang.fill(Text::WinsIn, &[&name, &count]),
            (Some(count), None) => lang.fill(Text::WinsWithin, &[&name, &count]),
        }
    }
}

/// A tier that can be built on its own, once those of lower levels are.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Job {
    pub level: usize,
    pub tier: String,
    /// An estimate.
    pub positions: u64,
}

/// The values in one slice of a table, for the side to move. Symmetric positions count once.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Census {
    pub slice: String,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    /// In plies; none in a game that is played for its margin.
    pub longest_win: Option<u16>,
    pub longest_loss: Option<u16>,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{} is damaged: {reason}; delete it and it is made again", .path.display())]
    Damaged { path: PathBuf, reason: String },
    #[error("the table {name} is wrong: {fault}")]
    Wrong { name: String, fault: String },
    #[error("this position of {0} has no table")]
    NoTable(&'static str),
    #[error("{0}")]
    Usage(String),
    #[error(transparent)]
    Limit(#[from] Limit),
    #[error(transparent)]
    Io(#[from] io::Error),
}

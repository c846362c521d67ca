//! One machine's part of a larger job.

use std::fmt;
use std::str::FromStr;

use crate::support::text::quoted;

/// Part `I` of `N`, counted from 1. The parts are disjoint and together make the whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: u64,
    count: u64,
}

impl Shard {
    pub const WHOLE: Shard = Shard { number: 1, count: 1 };

    pub fn number(self) -> u64 {
        self.number
    }

    pub fn count(self) -> u64 {
        self.count
    }

    /// Whether this part does the task with that index, counted from 0.
    pub fn owns(self, task: u64) -> bool {
        task % self.count == self.number - 1
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Shard, String> {
        text.split_once('/')
            .and_then(|(number, count)| Some(Shard { number: number.parse().ok()?, count: count.parse().ok()? }))
            .filter(|shard| (1..=shard.count).contains(&shard.number))
            .ok_or_else(|| format!("{} is not a shard: write I/N with I from 1 to N, such as 2/4", quoted(text)))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

//! One shard's perft count as JSON, and the sum of several.

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use crate::game::shard::Shard;

pub const FORMAT: &str = "zeka perft";
/// A change in how the tree is split needs a new version: shards of two ways of splitting do not add up.
pub const VERSION: u32 = 1;

/// A count, with all that says what was counted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Count {
    pub game: String,
    pub fen: String,
    pub depth: u32,
    pub nodes: u64,
    /// The count under each legal move, where it was taken.
    pub moves: Vec<(String, u64)>,
    /// The figures of `--stats`, where they were taken.
    pub stats: Vec<(String, u64)>,
}

#[derive(Serialize)]
struct StoredCount<'a> {
    format: &'static str,
    version: u32,
    run: String,
    shard: String,
    #[serde(flatten)]
    count: &'a Count,
}

/// `None` if the lists name different things, or a sum is too large.
fn add_lists(sums: &mut [(String, u64)], part: &[(String, u64)]) -> Option<()> {
    if sums.len() != part.len() {
        return None;
    }
    for ((name, sum), (other, count)) in sums.iter_mut().zip(part) {
        if name != other {
            return None;
        }
        *sum = sum.checked_add(*count)?;
    }
    Some(())
}

fn lines(list: &[(String, u64)]) -> String {
    list.iter().map(|(name, count)| format!("{name} {count}\n")).collect()
}

impl Count {
    fn run(&self) -> String {
        format!("{} depth {} from {}", self.game, self.depth, self.fen)
    }

    pub fn to_json(&self, shard: Shard) -> serde_json::Result<String> {
        serde_json::to_string(&StoredCount {
            format: FORMAT,
            version: VERSION,
            run: self.run(),
            shard: shard.to_string(),
            count: self,
        })
    }

    /// The figures of `--stats`, each move's count and an empty line if `divides`, and the bare total.
    pub fn to_text(&self, divides: bool) -> String {
        let moves = if divides { lines(&self.moves) + "\n" } else { String::new() };
        format!("{}{moves}{}\n", lines(&self.stats), self.nodes)
    }

    /// Adds another shard of the same count.
    pub fn add(&mut self, part: &Count) -> anyhow::Result<()> {
        ensure!(self.run() == part.run(), "it counts {}, not {}", part.run(), self.run());
        self.nodes = self.nodes.checked_add(part.nodes).context("the sum is too large")?;
        let added = add_lists(&mut self.moves, &part.moves).and(add_lists(&mut self.stats, &part.stats));
        added.context("its moves or its --stats do not match those of the other shards")
    }
}

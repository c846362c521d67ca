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
struct Stored<'a> {
    format: &'static str,
    version: u32,
    run: String,
    shard: String,
    #[serde(flatten)]
    count: &'a Count,
}

fn add_lists(sums: &mut [(String, u64)], part: &[(String, u64)]) -> Option<()> {
    (sums.len() == part.len()).then_some(())?;
    for ((name, sum), (other, count)) in sums.iter_mut().zip(part) {
        *sum = sum.checked_add(*count).filter(|_| name == other)?;
    }
    Some(())
}

impl Count {
    fn run(&self) -> String {
        format!("{} depth {} from {}", self.game, self.depth, self.fen)
    }

    pub fn to_json(&self, shard: Shard) -> serde_json::Result<String> {
        serde_json::to_string(&Stored {
            format: FORMAT,
            version: VERSION,
            run: self.run(),
            shard: shard.to_string(),
            count: self,
        })
    }

    /// The figures of `--stats`, each move's count and an empty line if `divides`, and the bare total.
    pub fn to_text(&self, divides: bool) -> String {
        let lines = |list: &[(String, u64)]| list.iter().map(|(name, count)| format!("{name} {count}\n")).collect();
        let (stats, moves): (String, String) = (lines(&self.stats), lines(&self.moves));
        format!("{stats}{}{}\n", if divides { moves + "\n" } else { String::new() }, self.nodes)
    }

    /// Adds another shard of the same count.
    pub fn add(&mut self, part: &Count) -> anyhow::Result<()> {
        ensure!(self.run() == part.run(), "it counts {}, not {}", part.run(), self.run());
        self.nodes = self.nodes.checked_add(part.nodes).context("the sum is too large")?;
        let added = add_lists(&mut self.moves, &part.moves).and(add_lists(&mut self.stats, &part.stats));
        added.context("its moves or its --stats do not match those of the other shards")
    }
}

//! The threads, the table and the progress bar behind a count.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use anyhow::Context;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::catalogue::{Driver, GameInfo};
use crate::cli::progress::{self, note};
use crate::game::perft::{CountTable, Perft};
use crate::game::shard::Shard;
use crate::support::system::{STACK_BYTES, core_count};

const MAX_DEFAULT_MEGABYTES: usize = 512;
/// Shorter counts end before a table has paid for its pages.
const NODES_WORTH_A_TABLE: f64 = 1e7;
/// The nodes of a count for each megabyte that it can put to use.
const NODES_PER_MEGABYTE: f64 = 1e8;
const BAR_AFTER: Duration = Duration::from_millis(500);

pub struct Counter {
    pool: Option<ThreadPool>,
    /// `None` fits the table to each count.
    megabytes: Option<usize>,
    table: Option<CountTable>,
    /// The game that `table` serves, and the megabytes that were asked for it.
    table_use: (&'static str, usize),
}

/// A guess at the count of `depth`, from how the first plies grow.
pub fn estimate(board: &dyn Driver, depth: u32) -> f64 {
    let mut totals = vec![1.0];
    for ply in 1..=depth {
        let counts = board.divide(ply, &Perft::default()).unwrap_or_default();
        let total = counts.iter().map(|&(_, count)| count as f64).sum::<f64>();
        // The two sides may differ widely in their number of moves, so growth is taken over two plies.
        if let [.., earlier, _] = totals[..]
            && total > 2_000.0
        {
            return total * (total / earlier).max(1.0).powf(f64::from(depth - ply) / 2.0);
        }
        totals.push(total);
    }
    totals[depth as usize]
}

impl Counter {
    pub fn new(threads: Option<usize>, megabytes: Option<usize>) -> anyhow::Result<Counter> {
        let threads = threads.unwrap_or_else(core_count);
        let pool = (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build());
        let pool = pool.transpose().with_context(|| format!("cannot start {threads} threads"))?;
        Ok(Counter { pool, megabytes, table: None, table_use: ("", 0) })
    }

    /// Makes the table ready for a count of `depth` from `board`.
    pub fn fit_table(&mut self, game: &'static GameInfo, board: &dyn Driver, depth: u32) {
        let wanted = self.megabytes.unwrap_or_else(|| match estimate(board, depth) {
            ..NODES_WORTH_A_TABLE => 0,
            nodes => ((nodes / NODES_PER_MEGABYTE) as usize).clamp(4, MAX_DEFAULT_MEGABYTES).next_power_of_two(),
        });
        if self.table_use.0 == game.id && self.table_use.1 >= wanted {
            return;
        }
        // The old table goes first, so that the two never share the memory.
        self.table = None;
        self.table = CountTable::new(wanted);
        self.table_use = (game.id, wanted);
        let given = self.table.as_ref().map_or(0, CountTable::megabytes);
        if self.megabytes.is_some() && given < wanted {
            note(format_args!("warning: the system gives {given} MB for the table, not {wanted}"));
        }
    }

    pub fn perft(&self) -> Perft<'_> {
        Perft { pool: self.pool.as_ref(), table: self.table.as_ref(), ..Perft::default() }
    }

    /// Runs one count, with a progress bar if it turns out to be long.
    pub fn with_bar<T>(&self, count: impl FnOnce(Perft<'_>) -> T) -> T {
        let (bar, done, started) = (progress::bar(0), AtomicU64::new(0), Instant::now());
        let on_task_done = |tasks: usize| {
            let done = done.fetch_add(1, Ordering::Relaxed) + 1;
            if started.elapsed() > BAR_AFTER {
                bar.update(|state| {
                    state.set_len(tasks as u64);
                    state.set_pos(done);
                });
            }
        };
        let result = count(Perft { on_task_done: &on_task_done, ..self.perft() });
        bar.finish_and_clear();
        result
    }

    /// The shard's count under each move; `None` if their sum is above `ceiling`.
    pub fn divide(
        &mut self,
        game: &'static GameInfo,
        board: &dyn Driver,
        depth: u32,
        shard: Shard,
        ceiling: u64,
    ) -> Option<Vec<(String, u64)>> {
        if depth == 0 {
            return Some(Vec::new());
        }
        self.fit_table(game, board, depth);
        self.with_bar(|perft| board.divide(depth, &Perft { shard, ceiling, ..perft }))
    }
}

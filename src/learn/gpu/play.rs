//! Self-play and matches, with a game on each warp.

use std::fmt;
use std::time::{Duration, Instant};

use anyhow::ensure;
use bytemuck::Zeroable;

use super::arguments::{LONGEST_GAME, Play, Player, Ply, TABLE_SIZE, TableEntry, Totals};
use super::device::{Address, Buffer, Device};
use super::lab::Lab;
use crate::testing::matches::stats::{Estimate, Sample};

const KERNEL: &str = "play_games";
const MOST_HELD_OUT: u64 = 1 << 20;

pub(super) struct PlayMemory {
    tables: Address,
    records: Address,
    totals: Buffer<Totals>,
}

impl PlayMemory {
    pub fn new(device: &dyn Device) -> anyhow::Result<PlayMemory> {
        let warps = device.warps(KERNEL)?;
        Ok(PlayMemory {
            tables: Buffer::<TableEntry>::new(device, warps * TABLE_SIZE)?.address,
            records: Buffer::<Ply>::new(device, warps * LONGEST_GAME)?.address,
            totals: Buffer::new(device, 1)?,
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub struct GameLimits {
    /// Self-play ends then. A match finishes the pairs that it has begun.
    pub time: Duration,
    /// No game begins once so many have ended.
    pub games: u64,
    /// For each move, after which the search finishes its iteration.
    pub nodes: u32,
}

/// What was played.
pub struct Games {
    totals: Totals,
    time: Duration,
}

impl fmt::Display for Games {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Totals { games, draws, plies, nodes, depths, .. } = self.totals;
        let each = |total: u64, count: u64| total as f64 / count.max(1) as f64;
        write!(f, "{games} games of {:.0} plies, {:.0}% drawn; ", each(plies, games), 100.0 * each(draws, games))?;
        write!(f, "{:.0} nodes and depth {:.1} a move; ", each(nodes, plies), each(depths, plies))?;
        write!(f, "{:.1} million nodes a second", nodes as f64 / self.time.as_secs_f64() / 1e6)
    }
}

impl Lab {
    pub fn sample_count(&self) -> u64 {
        self.sample_count
    }

    /// Adds the samples of `name`'s games against itself.
    pub fn play(&mut self, name: &str, limits: GameLimits) -> anyhow::Result<Games> {
        let games = self.run_games([name, name], limits, false)?;
        let added = games.totals.samples - self.sample_count;
        self.held_out = (added / 16).min(MOST_HELD_OUT);
        self.sample_count = games.totals.samples;
        Ok(games)
    }

    /// The estimate is of the first network's lead.
    pub fn play_match(&mut self, names: [&str; 2], limits: GameLimits) -> anyhow::Result<(Games, Estimate)> {
        let games = self.run_games(names, limits, true)?;
        ensure!(games.totals.pairs != [0; 5], "no opening was fair enough to be played in that time");
        let estimate = Sample::Pairs(games.totals.pairs).estimate();
        Ok((games, estimate))
    }

    fn run_games(&mut self, names: [&str; 2], limits: GameLimits, is_match: bool) -> anyhow::Result<Games> {
        let seed = self.rng.u64(..);
        let player = |name: &str| {
            self.pupil(name).map(|pupil| Player { net: pupil.rounded, soft_nodes: limits.nodes, scale: pupil.scale })
        };
        let memory = &self.play_memory;
        let play = Play {
            tables: memory.tables,
            records: memory.records,
            totals: memory.totals.address,
            samples: self.samples,
            players: [player(names[0])?, player(names[1])?],
            seed,
            nanoseconds: limits.time.as_nanos() as u64,
            games: limits.games,
            is_match: is_match.into(),
        };
        memory.totals.write(&*self.device, &[Totals { samples: self.sample_count, ..Totals::zeroed() }])?;
        let started = Instant::now();
        self.launch(KERNEL, &play)?;
        Ok(Games { totals: memory.totals.read(&*self.device)?[0], time: started.elapsed() })
    }
}

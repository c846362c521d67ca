//! The flags of the commands that ask an engine about positions.

use std::time::Duration;

use anyhow::Error;

use crate::game::limits::Limits;
use crate::support::system::core_count;
use crate::testing::client::{Consultant, Launch, SearchLimits, Setup};
use crate::testing::matches::time_control::MoveLimits;

#[derive(clap::Args)]
pub struct EngineArgs {
    /// Another UCI engine, with its arguments [default: zeka]
    #[arg(long, value_name = "COMMAND")]
    pub engine: Option<String>,
    /// An option of the engine; may be repeated
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = option)]
    pub options: Vec<(String, String)>,
    /// Nodes to search in each position
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Depth to search in each position
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100))]
    depth: Option<u32>,
    /// Milliseconds to search in each position; the results then differ from run to run
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(1..=3_600_000))]
    movetime: Option<u64>,
    /// Positions to search at once [default: as many as the cores have room for]
    #[arg(long, visible_alias = "concurrency", value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

fn option(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').filter(|_| !text.contains(['\n', '\r'])).ok_or("write it as Hash=64")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}

impl EngineArgs {
    pub fn limits(&self, usual: Limits) -> Limits {
        let move_time = self.movetime.map(Duration::from_millis);
        let limits = Limits { nodes: self.nodes, depth: self.depth, move_time, ..Limits::default() };
        if limits.is_finite() { limits } else { usual }
    }

    pub fn concurrency(&self) -> usize {
        let threads = self.options.iter().rfind(|(name, _)| name.eq_ignore_ascii_case("Threads"));
        let each: usize = threads.and_then(|(_, value)| value.parse().ok()).unwrap_or(1);
        self.threads.map_or_else(|| (core_count() / each.max(1)).max(1), usize::from)
    }

    /// One for each position that is searched at once. `more` is a further option.
    pub fn consultants(&self, limits: &Limits, more: Option<(String, String)>) -> anyhow::Result<Vec<Consultant>> {
        let launch = match &self.engine {
            Some(command) => Launch::new(command, None).map_err(Error::msg)?,
            None => Launch { program: std::env::current_exe()?.to_string_lossy().into_owned(), ..Launch::default() },
        };
        let options = self.options.iter().cloned().chain(more).map(|(name, value)| (name, Some(value))).collect();
        let setup = Setup { options, ..Setup::new(launch) };
        let Limits { nodes, depth, move_time, .. } = *limits;
        let pace = MoveLimits { nodes, depth, ..MoveLimits::default() };
        let timeout = move_time.map_or_else(|| pace.search_timeout(), |time| time + pace.answer_timeout());
        let limits = SearchLimits { nodes, depth, move_time, ..SearchLimits::default() };
        Ok((0..self.concurrency()).map(|_| Consultant::new(setup.clone(), limits, timeout)).collect())
    }
}

//! `zeka` as an engine: on standard input, or on commands given as arguments.

use std::ffi::OsString;
use std::io::{self, BufReader, Cursor};

use super::Verdict;
use crate::catalogue;
use crate::game::settings::Settings;
use crate::protocol::{self, Dialect, UciCommand};

#[derive(clap::Args)]
pub struct Args {
    /// The game to start in; 'zeka games' lists them
    #[arg(long, value_name = "ID", default_value = "chess")]
    game: String,
}

pub fn run(args: Args, dialect: Dialect) -> anyhow::Result<Verdict> {
    protocol::serve(BufReader::new(io::stdin()), io::stdout(), catalogue::find(&args.game)?, dialect)?;
    Ok(Verdict::Done)
}

/// The protocol has no options of its own.
#[derive(clap::Args)]
pub struct NboardArgs {
    /// Threads that search
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: u16,
    /// The size of the transposition table
    #[arg(long, value_name = "MB", default_value_t = 64, value_parser = clap::value_parser!(u32).range(1..=1 << 20))]
    hash: u32,
}

pub fn run_nboard(args: &NboardArgs) -> anyhow::Result<Verdict> {
    let settings = Settings { threads: args.threads.into(), hash_mb: args.hash as usize, ..Settings::default() };
    protocol::nboard::serve(io::stdin().lock(), io::stdout(), settings)?;
    Ok(Verdict::Done)
}

/// Engine commands given as arguments, one to each. That is how OpenBench calls `genfens`.
pub struct Script {
    game: Option<String>,
    lines: Vec<String>,
}

impl Script {
    /// `None` if the arguments are for clap.
    pub fn read(arguments: impl Iterator<Item = OsString>) -> Option<Script> {
        let mut arguments = arguments.map(|argument| argument.to_string_lossy().into_owned());
        let mut script = Script { game: None, lines: Vec::new() };
        while let Some(argument) = arguments.next() {
            match argument.strip_prefix("--game") {
                Some("") => script.game = Some(arguments.next()?),
                Some(rest) => script.game = Some(rest.strip_prefix('=')?.to_owned()),
                None => script.lines.push(argument),
            }
        }
        let first = script.lines.first()?;
        // These words are also commands of the program, which take arguments of their own.
        let is_script = match first.as_str() {
            "bench" | "help" => false,
            "uci" | "ugi" => script.lines.get(1).is_some_and(|second| UciCommand::begins(second)),
            _ => {
                UciCommand::begins(first)
                    || (first.contains(' ') && !first.starts_with('-') && UciCommand::parse(first).is_ok())
            }
        };
        is_script.then_some(script)
    }

    pub fn run(&self) -> anyhow::Result<Verdict> {
        let game = self.game.as_deref().map_or(Ok(catalogue::chess()), catalogue::find)?;
        // The end of input lets the work finish, where `quit` would cut it short.
        let end = self.lines.iter().position(|line| line == "quit").unwrap_or(self.lines.len());
        protocol::serve(Cursor::new(self.lines[..end].join("\n")), io::stdout(), game, Dialect::Uci)?;
        Ok(Verdict::Done)
    }
}

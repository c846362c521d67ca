//! `zeka` as an engine: on standard input, or on commands given as arguments.

use std::ffi::OsString;
use std::io::{self, BufReader, Cursor};

use super::Verdict;
use crate::catalogue;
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

/// The arguments as lines of input, if the first is a whole engine command. That is how OpenBench calls `genfens`.
pub fn script(arguments: impl Iterator<Item = OsString>) -> Option<String> {
    let lines: Vec<String> = arguments.map(|argument| argument.to_string_lossy().into_owned()).collect();
    let first = lines.first()?;
    if !first.contains(' ') || first.starts_with('-') || UciCommand::parse(first).is_err() {
        return None;
    }
    // The end of input lets the work finish, where `quit` would cut it short.
    let end = lines.iter().position(|line| line == "quit").unwrap_or(lines.len());
    Some(lines[..end].join("\n"))
}

pub fn run_script(script: String) -> anyhow::Result<Verdict> {
    protocol::serve(Cursor::new(script), io::stdout(), catalogue::chess(), Dialect::Uci)?;
    Ok(Verdict::Done)
}

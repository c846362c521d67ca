//! `zeka pgn check`.

use std::io::{self, IsTerminal, Write};

use super::Files;
use crate::cli::Verdict;
use crate::game::messages::{Lang, Text};

/// Say whether every move is legal, why not, and how each game stands by the rules
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    files: Files,
    /// Print one JSON object a game: {game, plies, fen, ending, faults, ...}
    #[arg(long)]
    json: bool,
    /// Leave out the games that have neither a fault nor a warning
    #[arg(long, short)]
    quiet: bool,
    /// Exit with 1 for a warning too, such as an illegal move in a variation
    #[arg(long)]
    strict: bool,
}

pub fn run(args: &Args, lang: Lang) -> anyhow::Result<Verdict> {
    let is_watched = io::stdout().is_terminal();
    let mut out = io::BufWriter::new(io::stdout().lock());
    let totals = args.files.check_each(lang, &mut |checked| {
        let is_faulty = checked.report.fault.is_some();
        if args.quiet && !is_faulty && checked.report.warnings.is_empty() {
            return Ok(());
        }
        let text = if args.json { serde_json::to_string(&checked.json(lang))? } else { checked.lines(lang).join("\n") };
        writeln!(out, "{text}")?;
        // What follows a refused game may take long to skip.
        if is_faulty || is_watched {
            out.flush()?;
        }
        Ok(())
    })?;
    if !args.json && totals.items > 1 {
        writeln!(out, "{}", lang.fill(Text::Tally, &[&totals.items, &totals.faulty, &totals.with_warnings]))?;
    }
    out.flush()?;
    let verdict = totals.verdict(lang)?;
    Ok(if args.strict && totals.with_warnings > 0 { Verdict::Wrong } else { verdict })
}

//! `zeka suite`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, ensure};
use serde_json::json;

use super::consulting::EngineArgs;
use super::{Verdict, progress};
use crate::catalogue::{self, GameInfo};
use crate::game::limits::Limits;
use crate::records::read::{MoveDialect, Records};
use crate::support::files::open_input;
use crate::testing::suite::{self, Problem};

const USUAL_TIME: Duration = Duration::from_secs(1);
const EXAMPLES: &str = "\
Without a limit, each position gets a second.

Examples:
  zeka suite wac.epd --movetime 100
  zeka suite sts.epd --engine stockfish --option Hash=64 --depth 12 --json";

/// Run an EPD test suite on zeka or another engine: bm, am, dm and the points of STS
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// EPD files; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Any game that 'zeka games' lists
    #[arg(long, value_name = "ID", default_value = "chess", value_parser = catalogue::find)]
    game: &'static GameInfo,
    #[command(flatten)]
    engine: EngineArgs,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// With the number of lines that were refused.
fn read(args: &Args) -> anyhow::Result<(Vec<Problem>, u64)> {
    let mut problems = Vec::new();
    let mut refusals = 0;
    for path in &args.files {
        let cannot_read = || format!("cannot read {}", path.display());
        for record in Records::new(open_input(path).with_context(cannot_read)?, MoveDialect::of(args.game)) {
            let problem = match record {
                Ok(record) => {
                    Problem::read(&record, args.game).map_err(|reason| format!("line {}: {reason}", record.line))
                }
                Err(error) if error.is_in_one_line() => Err(error.to_string()),
                Err(error) => return Err(error).with_context(cannot_read),
            };
            match problem {
                Ok(problem) => problems.push(problem),
                Err(reason) => {
                    progress::note(format_args!("error: {}, {reason}", path.display()));
                    refusals += 1;
                }
            }
        }
    }
    ensure!(!problems.is_empty(), "there is no position to run");
    Ok((problems, refusals))
}

pub fn run(args: &Args) -> anyhow::Result<Verdict> {
    let (problems, refusals) = read(args)?;
    let mut engines = args.engine.consultants(&args.engine.limits(Limits::move_time(USUAL_TIME)), None)?;
    let bar = progress::bar(problems.len() as u64);
    let marks = suite::run(&problems, &mut engines, &|| bar.inc(1));
    bar.finish_and_clear();
    let marks = marks?;
    let failures: Vec<_> =
        problems.iter().zip(&marks).filter_map(|(problem, mark)| Some((&problem.id, mark.failure.as_ref()?))).collect();
    let positions = problems.len();
    let solved = positions - failures.len();
    let points: u64 = marks.iter().map(|mark| u64::from(mark.points)).sum();
    let most: u64 = problems.iter().map(|problem| u64::from(problem.most_points())).sum();
    let mut out = io::stdout().lock();
    if args.json {
        let failed: Vec<&String> = failures.iter().map(|&(id, _)| id).collect();
        let summary =
            json!({"positions": positions, "solved": solved, "points": points, "max_points": most, "failed": failed});
        writeln!(out, "{summary}")?;
    } else {
        for (id, failure) in failures {
            writeln!(out, "{}: {failure}", id.replace(char::is_control, " "))?;
        }
        let points = if most > 0 { format!(", {points} of {most} points") } else { String::new() };
        writeln!(out, "solved {solved} of {positions}{points}")?;
    }
    if refusals > 0 {
        progress::note(format_args!("error: the suite went without {refusals} of its lines"));
    }
    Ok(if refusals > 0 { Verdict::Wrong } else { Verdict::Done })
}

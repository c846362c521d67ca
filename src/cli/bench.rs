//! `zeka bench`.

use std::io::{self, Write};

use super::{Verdict, progress};
use crate::engine::bench;
use crate::engine::eval::Evaluator;
use crate::game::limits::Signals;
use crate::game::settings::{Evaluation, Settings};
use crate::support::cpu;

/// Search fixed positions on one thread, and print the nodes and the speed
#[derive(clap::Args)]
pub struct Args {
    /// The depth of each search
    #[arg(default_value_t = bench::DEFAULT_DEPTH, value_parser = clap::value_parser!(u32).range(1..=100))]
    depth: u32,
    /// What judges the positions
    #[arg(long, value_enum, default_value_t)]
    evaluation: Evaluation,
    /// A network or weights in place of the embedded ones
    #[arg(long, value_name = "FILE")]
    eval_file: Option<String>,
}

pub fn run(args: Args) -> anyhow::Result<Verdict> {
    if let Some(path) = &args.eval_file {
        Evaluator::from_file(path).map_err(anyhow::Error::msg)?;
    }
    let settings =
        Settings { evaluation: args.evaluation, eval_file: args.eval_file.unwrap_or_default(), ..Settings::default() };
    progress::note(format_args!("instructions: {}", cpu::best_cpu_name()));
    let bar = progress::bar(bench::positions().count() as u64);
    let total = bench::run(&settings, args.depth, &Signals::start(), || bar.inc(1));
    bar.finish_and_clear();
    if let Some(total) = total {
        writeln!(io::stdout(), "{total}")?;
    }
    Ok(Verdict::Done)
}

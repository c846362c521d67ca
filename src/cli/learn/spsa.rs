//! `zeka spsa`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{bail, ensure};

use crate::catalogue;
use crate::cli::{Verdict, progress};
use crate::engine::params;
use crate::learn::spsa::{self, Pairs, SpsaComparison};
use crate::support::system;
use crate::testing::matches::book::{Book, Openings};
use crate::testing::matches::convention::Convention;

const PAIRS_BETWEEN_LINES: u64 = 100;
/// The last learning rate that OpenBench recommends.
const OPENBENCH_RATE: f64 = 0.002;
const RANDOM_PLIES: usize = 8;
const EXAMPLES: &str = "\
Examples:
  zeka spsa --book book.epd --pairs 1100
  zeka spsa --compare --book book.epd --pairs 500 --seed 2 NAME=VALUE...";

/// Tune the chess search's parameters by games, in a build with the feature 'tuning'
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Each parameter that does not start at its built-in value
    #[arg(value_name = "NAME=VALUE")]
    values: Vec<String>,
    /// Only play the values against the built-in ones
    #[arg(long)]
    compare: bool,
    /// Only print the parameters as OpenBench's SPSA input
    #[arg(long, conflicts_with = "compare")]
    openbench: bool,
    /// An EPD or PGN file of openings [default: 8 random plies]
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    /// Nodes a move
    #[arg(long, value_name = "N", default_value_t = 15_000)]
    nodes: u64,
    /// Pairs of games
    #[arg(long, value_name = "N", default_value_t = 2_000, value_parser = clap::value_parser!(u64).range(2..))]
    pairs: u64,
    /// Chooses the openings and the pushes
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Games at once [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Args {
    fn load_book(&self) -> anyhow::Result<Book> {
        let plies = self.book.is_none().then_some(RANDOM_PLIES);
        let openings = Openings { file: self.book.clone(), plies, is_shuffled: true, ..Openings::default() };
        let mut first_refusal = None;
        let book = Book::load(catalogue::chess(), &openings, &mut |reason| {
            first_refusal.get_or_insert(reason);
        });
        if let Some(reason) = first_refusal {
            bail!(reason);
        }
        Ok(book?.seeded(self.seed, Convention::Zeka))
    }
}

pub(crate) fn run(args: Args) -> anyhow::Result<Verdict> {
    let values = spsa::parse_values(&args.values)?;
    if args.openbench {
        for (param, value) in params::PARAMS.iter().zip(values) {
            let (min, max) = param.range().into_inner();
            writeln!(
                io::stdout(),
                "{}, int, {value}, {min}, {max}, {}, {OPENBENCH_RATE}",
                param.name,
                f64::from(param.step) / 2.0
            )?;
        }
        return Ok(Verdict::Done);
    }
    ensure!(
        params::IS_TUNABLE,
        "the search's parameters are constants in this build: make one with 'cargo build --release --features tuning'"
    );
    let threads = args.threads.map_or_else(system::core_count, usize::from);
    let pairs = Pairs { book: args.load_book()?, count: args.pairs, nodes: args.nodes, seed: args.seed, threads };
    let bar = progress::bar(args.pairs);
    if args.compare {
        let SpsaComparison { estimate, time_ratio } = pairs.compare(values, &|| bar.inc(1))?;
        bar.finish_and_clear();
        let elo = format!("{:+.1} +/- {:.1} Elo", estimate.elo, estimate.elo_error);
        writeln!(io::stdout(), "{} games: {elo}, in {time_ratio:.3} times the processor time", 2 * args.pairs)?;
    } else {
        pairs.tune(values, &|count, values| {
            bar.inc(1);
            if count.is_multiple_of(PAIRS_BETWEEN_LINES) || count == args.pairs {
                bar.suspend(|| writeln!(io::stdout(), "{count} pairs: {}", spsa::describe_values(&values)))?;
            }
            Ok(())
        })?;
        bar.finish_and_clear();
    }
    Ok(Verdict::Done)
}

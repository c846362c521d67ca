//! `zeka perft`.

mod against;
mod counter;
mod stats;
mod suite;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, ensure};
use clap::builder::RangedU64ValueParser;

use self::counter::Counter;
use super::progress::note;
use super::{Verdict, choices, kinds};
use crate::catalogue::{self, Driver, GameInfo};
use crate::game::perft::MAX_DEPTH;
use crate::game::shard::Shard;
use crate::support::files::Output;
use crate::testing::perft::shards::Count;

const MAX_THREADS: u64 = 1_024;
const EXAMPLES: &str = "\
Examples:
  zeka perft 7
  zeka perft 5 --moves 'e2e4 c7c5' --divide
  zeka perft 10 --game mangala
  zeka perft --suite perft/*.epd --max-nodes 1000000
  zeka perft --against ./my-engine
  zeka perft 5 --game othello --against ./my-engine
  zeka perft 9 --shard 2/4 --json perft-2.json";

/// Count the move sequences of a length, or find where another engine's count goes wrong
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Args {
    /// Plies to count; with --suite, the deepest count to take
    #[arg(required_unless_present_any = ["suite", "against"], value_parser = clap::value_parser!(u32).range(0..=i64::from(MAX_DEPTH)))]
    depth: Option<u32>,
    /// The position as perftree passes it to a script; implies --divide
    #[arg(value_name = "FEN", conflicts_with_all = ["fen", "suite"])]
    perftree_fen: Option<String>,
    /// The moves as perftree passes them
    #[arg(value_name = "MOVES", conflicts_with = "moves")]
    perftree_moves: Vec<String>,
    /// Any game that 'zeka games' lists [default: chess, or the game that a suite is named after]
    #[arg(long, value_name = "ID", value_parser = catalogue::find)]
    game: Option<&'static GameInfo>,
    /// The position to count from [default: the start]
    #[arg(long, allow_hyphen_values = true)]
    fen: Option<String>,
    /// Moves to play first
    #[arg(long, value_name = "'M1 M2'")]
    moves: Option<String>,
    /// First print the count under each move
    #[arg(long)]
    divide: bool,
    /// First print the last ply's captures, castles, checks and so on (chess and its variants)
    #[arg(long)]
    stats: bool,
    /// Check the counts in EPD files, written ';D1 20 ;D2 400'
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["fen", "moves", "divide", "stats", "shard", "json"])]
    suite: Vec<PathBuf>,
    /// Leave out a suite's counts above N [default: none; 1000000 for the built-in suites]
    #[arg(long, value_name = "N")]
    max_nodes: Option<u64>,
    /// Compare with a UCI or UGI engine's 'go perft', or with a perftree script, and find its fault.
    /// With neither a depth nor --suite, it goes through the built-in suites
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["divide", "stats", "shard", "json"])]
    against: Option<String>,
    /// Run the command of --against as a perftree script, without first greeting it as an engine
    #[arg(long, requires = "against")]
    script: bool,
    /// The line that makes the engine of --against count, such as 'divide' or 'perft {depth} split'
    #[arg(long, value_name = "LINE", default_value = "go perft", requires = "against")]
    perft_command: String,
    /// Threads to count on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_THREADS))]
    threads: Option<usize>,
    /// The size of the table of counts; 0 for none [default: to fit the count, up to 512]
    #[arg(long, value_name = "MB")]
    hash: Option<usize>,
    /// Count one part of the tree; the parts' totals add up to the whole
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Write the count as JSON, which 'zeka merge' adds up [default: standard output]
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "-")]
    json: Option<PathBuf>,
}

impl Args {
    fn game(&self) -> &'static GameInfo {
        self.game.unwrap_or_else(catalogue::chess)
    }

    /// `None` for the start position.
    fn fen(&self) -> Option<&str> {
        self.fen.as_deref().or(self.perftree_fen.as_deref()).filter(|fen| fen.trim() != "startpos")
    }

    /// The position, and the moves that lead to it.
    fn board(&self) -> anyhow::Result<(Box<dyn Driver>, Vec<String>)> {
        let moves = self.moves.clone().unwrap_or_else(|| self.perftree_moves.join(" "));
        choices::position(self.game(), self.fen(), &moves)
    }
}

/// At depth 0 there is no move to count under, and the first shard owns the one node.
fn total(moves: &[(String, u64)], depth: u32, shard: Shard) -> u64 {
    if depth == 0 { u64::from(shard.owns(0)) } else { moves.iter().map(|(_, count)| count).sum() }
}

fn note_speed(nodes: u64, started: Instant) {
    let seconds = started.elapsed().as_secs_f64();
    note(format_args!("{nodes} nodes in {seconds:.3} s, {:.1} million a second", nodes as f64 / seconds / 1e6));
}

fn count(args: &Args, depth: u32, counter: &mut Counter) -> anyhow::Result<Verdict> {
    let game = args.game();
    let (board, _) = args.board()?;
    let shard = args.shard.unwrap_or(Shard::WHOLE);
    let json = args.json.as_deref().map(|path| Output::claim(path, kinds::PERFT_JSON, &[])).transpose()?;
    let started = Instant::now();
    let (moves, stats) = if args.stats {
        stats::count(game, board.as_ref(), depth, shard, counter)?
    } else {
        let moves = counter.divide(game, board.as_ref(), depth, shard, u64::MAX);
        (moves.context("the count does not fit in 64 bits")?, Vec::new())
    };
    let nodes = total(&moves, depth, shard);
    note_speed(nodes, started);
    let count = Count { game: game.id.to_owned(), fen: board.fen(), depth, nodes, moves, stats };
    // Neither a closed pipe nor a file that cannot be written may cost the result of a long count.
    let saved = match json {
        Some(output) => output.save((count.to_json(shard)? + "\n").as_bytes()),
        None => Ok(()),
    };
    let is_printed = args.json.as_deref() != Some(Path::new("-"));
    let text = if is_printed { count.to_text(args.divide || args.perftree_fen.is_some()) } else { String::new() };
    let printed = io::stdout().write_all(text.as_bytes());
    saved?;
    printed?;
    Ok(Verdict::Done)
}

pub fn run(args: Args) -> anyhow::Result<Verdict> {
    let depth = args.depth.filter(|_| args.suite.is_empty());
    ensure!(depth.is_none() || args.max_nodes.is_none(), "--max-nodes is for suites, not for one count");
    ensure!(depth.is_some() || (args.fen.is_none() && args.moves.is_none()), "--fen and --moves need a DEPTH");
    let counter = &mut Counter::new(args.threads, args.hash)?;
    match (depth, &args.against) {
        (Some(depth), None) => count(&args, depth, counter),
        (Some(depth), Some(command)) => against::one_position(&args, command, depth, counter),
        (None, None) => suite::check(&args, counter),
        (None, Some(command)) => against::suites(&args, command, counter),
    }
}

//! `zeka train`.

use std::path::PathBuf;

use anyhow::ensure;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::{BOARD_GAMES, DataArgs, learned_game, up_to_one};
use crate::catalogue;
use crate::chess::Variant;
use crate::chess::variants::Standard;
use crate::cli::Verdict;
use crate::learn::trainer::TrainingSchedule;
use crate::learn::variants::ChessVariant;
use crate::support::system::STACK_BYTES;

const EXAMPLES: &str = "\
Examples:
  zeka train games.zg --output new.net --hidden 64
  zeka train games.zg --game atomic --output atomic.net
  zeka train --game trap --output trap.eval --rounds 24";

/// Train a network, or a board game's evaluation, on self-play games; for chess, run it again to resume
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    pub(super) data: DataArgs,
    /// The file for the network; for chess, FILE.svg gets the loss plot, and FILE.checkpoint an unfinished run
    #[arg(short, long, value_name = "FILE")]
    pub(super) output: PathBuf,
    /// Chess, a variant, or a board game at its full size
    #[arg(long, value_name = "ID", default_value = "chess")]
    pub(super) game: String,
    /// Neurons for each side, a multiple of 32; allow 100,000 positions for each; in a board game 0 is no network [default: 64, or those of --from or of the board game]
    #[arg(long, value_name = "N")]
    pub(super) hidden: Option<usize>,
    /// Output buckets, chosen by the number of men [default: 1, or those of --from]
    #[arg(long, value_name = "N")]
    pub(super) buckets: Option<usize>,
    /// Sets of inputs, chosen by the own king's square: 1, 2, 4 or 8 [default: 1, or those of --from]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=8))]
    pub(super) king_buckets: Option<u8>,
    /// Whether a network of chess is also told of hanging men, checks, pins and passed pawns [default: false, or as --from is]
    #[arg(long, value_name = "BOOL")]
    pub(super) motifs: Option<bool>,
    /// Whether a lichess variant's network adds to the hand-written evaluation [default: true, or as --from does]
    #[arg(long, value_name = "BOOL")]
    pub(super) prior: Option<bool>,
    /// Start from this network, which --hidden, --buckets and --king-buckets can widen
    #[arg(long, value_name = "FILE")]
    pub(super) from: Option<String>,
    /// Passes over the positions [default: 15, or in a board game 8, or 1 in each round]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    pub(super) epochs: Option<u16>,
    /// Positions for each step [default: 8192, or 512 for a board game]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub(super) batch: Option<u32>,
    /// The first learning rate, which falls a hundredfold [default: 0.002, or 0.003 for a board game]
    #[arg(long, value_parser = up_to_one)]
    pub(super) rate: Option<f32>,
    /// Weight decay [default: 0.02, or 0.01 for a board game]
    #[arg(long, value_parser = up_to_one)]
    pub(super) decay: Option<f32>,
    /// Chooses the first weights, the order of the positions, and a board game's openings
    #[arg(long, default_value_t = 1)]
    pub(super) seed: u64,
    /// [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub(super) threads: Option<u16>,
    /// Rounds of play and training; the network is written after each
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..))]
    #[arg(conflicts_with = "files", help_heading = BOARD_GAMES)]
    pub(super) rounds: u16,
    /// New positions in each round
    #[arg(long, value_name = "N", default_value_t = 100_000, value_parser = clap::value_parser!(u32).range(100..))]
    #[arg(conflicts_with = "files", help_heading = BOARD_GAMES)]
    pub(super) positions: u32,
    /// Nodes a move, after which the search finishes its iteration
    #[arg(long, value_name = "N", default_value_t = 150, conflicts_with = "files", help_heading = BOARD_GAMES)]
    pub(super) nodes: u32,
    /// Whether to learn pattern tables, in a game that has patterns [default: as --from or the board game has]
    #[arg(long, value_name = "BOOL", help_heading = BOARD_GAMES)]
    pub(super) patterns: Option<bool>,
}

pub(crate) fn run(args: Args) -> anyhow::Result<Verdict> {
    let id = catalogue::find(&args.game)?.rules_id;
    ensure!(args.motifs.is_none() || id == Standard::ID, "--motifs is for standard chess");
    match ChessVariant::find(id) {
        Some(variant) if variant.is_standard => args.train_chess()?,
        Some(variant) => args.train_variant(variant)?,
        None => args.train_board_game(learned_game(id)?)?,
    }
    Ok(Verdict::Done)
}

impl Args {
    pub(super) fn schedule(&self, default: TrainingSchedule) -> TrainingSchedule {
        TrainingSchedule {
            epochs: self.epochs.map_or(default.epochs, usize::from),
            batch: self.batch.map_or(default.batch, |batch| batch as usize),
            rate: self.rate.unwrap_or(default.rate),
            decay: self.decay.unwrap_or(default.decay),
            seed: self.seed,
        }
    }

    /// Its threads have room for a board game's search.
    pub(super) fn thread_pool(&self) -> anyhow::Result<ThreadPool> {
        let threads = self.threads.map_or(0, usize::from);
        Ok(ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build()?)
    }
}

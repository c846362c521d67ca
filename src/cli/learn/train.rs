//! `zeka train`.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, bail, ensure};
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::{BOARD_GAMES, CHESS_BLEND, DataArgs, learned_game, show_losses, up_to_one};
use crate::catalogue;
use crate::chess::Variant;
use crate::chess::variants::Standard;
use crate::cli::{Verdict, kinds, progress};
use crate::engine::eval::{Evaluator, features};
use crate::learn::packed::PackedPosition;
use crate::learn::samples::Samples;
use crate::learn::trainer::{Trainer, TrainingSchedule};
use crate::learn::variants::ChessVariant;
use crate::learn::{Model, plot};
use crate::support::files::{Output, is_stream};
use crate::support::nnue::Shape;
use crate::support::system::STACK_BYTES;

const DEFAULT_HIDDEN: usize = 64;
const CHESS_SCHEDULE: TrainingSchedule =
    TrainingSchedule { epochs: 15, batch: 8_192, rate: 0.002, decay: 0.02, seed: 1 };
const EXAMPLES: &str = "\
Examples:
  zeka train games.zg --output new.net --hidden 64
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
    /// Chess, or a board game at its full size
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
    if ChessVariant::find(id).is_some_and(|variant| variant.id == Standard::ID) {
        args.train_chess()?;
    } else {
        args.train_board_game(learned_game(id)?)?;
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

    fn beside_output(&self, ending: &str) -> PathBuf {
        let mut name = self.output.clone().into_os_string();
        name.push(ending);
        name.into()
    }

    /// `base` with what the flags change.
    fn chess_shape(&self, base: Shape) -> anyhow::Result<Shape> {
        let shape = Shape {
            inputs: self.king_buckets.map_or(base.inputs, |count| usize::from(count) * features::INPUTS),
            hidden: self.hidden.unwrap_or(base.hidden),
            buckets: self.buckets.unwrap_or(base.buckets),
        };
        ensure!(features::king_buckets(shape.inputs).is_some(), "--king-buckets needs 1, 2, 4 or 8");
        ensure!(shape.is_valid(), "--hidden needs a multiple of 32 up to {}, and --buckets 1 to 32", Shape::MAX_HIDDEN);
        Ok(shape)
    }

    fn first_chess_model(&self) -> anyhow::Result<Model> {
        let Some(path) = &self.from else {
            let shape = self.chess_shape(Shape { inputs: features::INPUTS, hidden: DEFAULT_HIDDEN, buckets: 1 })?;
            return Ok(Model::random(shape, self.seed));
        };
        let Evaluator::Network(network) = Evaluator::from_file(path).map_err(anyhow::Error::msg)? else {
            bail!("{path} holds hand-written weights, not a network");
        };
        let old = network.shape();
        let shape = self.chess_shape(old)?;
        ensure!(
            shape.buckets.is_multiple_of(old.buckets),
            "{path} has {} buckets, and --buckets must be a multiple",
            old.buckets
        );
        ensure!(shape.inputs >= old.inputs, "{path} has more king buckets, and --king-buckets cannot join them");
        ensure!(shape.hidden >= old.hidden, "{path} has {} neurons, and --hidden cannot narrow it", old.hidden);
        Ok(Model::from_network(&network).widened(shape, features::INPUTS, self.seed))
    }

    fn train_chess(&self) -> anyhow::Result<()> {
        ensure!(!is_stream(&self.output), "--output must be a plain file, since two more are written beside it");
        ensure!(self.patterns.is_none(), "--patterns is for the board games");
        let inputs = self.data.inputs(self.from.as_deref());
        let output = Output::claim(&self.output, kinds::NETWORK, &inputs)?;
        let checkpoint = Output::claim(&self.beside_output(".checkpoint"), kinds::CHECKPOINT, &inputs)?;
        let picture = Output::claim(&self.beside_output(".svg"), kinds::LOSS_PLOT, &inputs)?;
        let model = self.first_chess_model()?;
        let mut samples = self.data.load(Standard::ID, CHESS_BLEND, &PackedPosition::of_game)?;
        let schedule = self.schedule(CHESS_SCHEDULE);
        let pool = self.thread_pool()?;
        let mut trainer =
            pool.install(|| resume(checkpoint.path(), model, &mut samples, &schedule)).with_context(|| {
                format!("cannot resume from {} (delete it to start afresh)", checkpoint.path().display())
            })?;
        let epochs_left = schedule.epochs.saturating_sub(trainer.losses.len());
        let bar = progress::bar((epochs_left * samples.training.len()) as u64);
        let on_batch = |count: usize| bar.inc(count as u64);
        for _ in 0..epochs_left {
            let losses = pool.install(|| trainer.epoch(&mut samples.training, &samples.held_out, &schedule, &on_batch));
            checkpoint.save(&trainer.to_checkpoint())?;
            picture.save(plot::svg(&trainer.losses).as_bytes())?;
            bar.suspend(|| show_losses("epoch", trainer.losses.len(), losses))?;
        }
        bar.finish_and_clear();
        output.save(&trainer.model.to_network().to_bytes())?;
        Ok(fs::remove_file(checkpoint.path())?)
    }
}

/// The run in the checkpoint if there is one, which must be the very run that starts from `model`.
fn resume(
    checkpoint: &Path,
    model: Model,
    samples: &mut Samples<PackedPosition>,
    schedule: &TrainingSchedule,
) -> anyhow::Result<Trainer> {
    let mut fresh = Trainer::new(model);
    fresh.identity = Some(fresh.run_identity(&samples.training, schedule));
    let mut saved = match fs::read(checkpoint) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(fresh),
        bytes => Trainer::from_checkpoint(&bytes?)?,
    };
    ensure!(saved.model.shape() == fresh.model.shape(), "it holds a network of another shape");
    let is_same_run = match (saved.identity, saved.losses.last()) {
        // Version 1 has no identity, but its last loss recurs only on the same games and targets.
        (None, Some(last)) => (saved.loss(&samples.held_out) / last.held_out - 1.0).abs() < 1e-4,
        (known, _) => known == fresh.identity,
    };
    ensure!(is_same_run && saved.losses.len() <= schedule.epochs, "it is from a run with other games or settings");
    progress::note(format_args!("resuming after epoch {}", saved.losses.len()));
    saved.repeat_shuffles(&mut samples.training, schedule);
    saved.identity = fresh.identity;
    Ok(saved)
}

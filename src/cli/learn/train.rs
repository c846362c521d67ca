//! `zeka train`.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, bail, ensure};

use super::{Data, number_within, show_losses};
use crate::cli::{Verdict, progress};
use crate::engine::eval::Evaluator;
use crate::learn::packed::PackedPosition;
use crate::learn::trainer::{Sample, Schedule, Trainer};
use crate::learn::{Model, plot};
use crate::support::files::write_atomically;
use crate::support::nnue::Shape;

const DEFAULT_HIDDEN: usize = 64;

/// Train a network on self-play games; run it again to resume
#[derive(clap::Args)]
#[command(after_help = "Example:\n  zeka train games.zg --output new.net --hidden 64")]
pub(crate) struct Args {
    #[command(flatten)]
    data: Data,
    /// The file for the network; FILE.svg gets the loss plot, and FILE.checkpoint an unfinished run
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Neurons for each side, a multiple of 32; allow 100,000 positions for each [default: 64, or those of --from]
    #[arg(long, value_name = "N")]
    hidden: Option<usize>,
    /// Output buckets, chosen by the number of men
    #[arg(long, value_name = "N", default_value_t = 1)]
    buckets: usize,
    /// Start from this network, which --hidden can widen
    #[arg(long, value_name = "FILE", conflicts_with = "buckets")]
    from: Option<String>,
    /// Passes over the positions
    #[arg(long, value_name = "N", default_value_t = 15, value_parser = clap::value_parser!(u16).range(1..))]
    epochs: u16,
    /// Positions for each step
    #[arg(long, value_name = "N", default_value_t = 8_192, value_parser = clap::value_parser!(u32).range(1..))]
    batch: u32,
    /// The first learning rate, which falls a hundredfold
    #[arg(long, default_value_t = 0.002, value_parser = |text: &str| number_within(text, 0.0, 1.0))]
    rate: f32,
    /// Weight decay
    #[arg(long, default_value_t = 0.02, value_parser = |text: &str| number_within(text, 0.0, 1.0))]
    decay: f32,
    /// Chooses the first weights and the order of the positions
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Args {
    fn beside_output(&self, ending: &str) -> PathBuf {
        let mut name = self.output.clone().into_os_string();
        name.push(ending);
        name.into()
    }

    fn first_model(&self) -> anyhow::Result<Model> {
        let Some(path) = &self.from else {
            let hidden = self.hidden.unwrap_or(DEFAULT_HIDDEN);
            let shape = checked(Shape { inputs: PackedPosition::INPUTS, hidden, buckets: self.buckets })?;
            return Ok(Model::random(shape, self.seed));
        };
        let Evaluator::Network(network) = Evaluator::from_file(path).map_err(anyhow::Error::msg)? else {
            bail!("{path} holds hand-written weights, not a network");
        };
        let own = network.shape();
        let Shape { hidden, .. } = checked(Shape { hidden: self.hidden.unwrap_or(own.hidden), ..own })?;
        ensure!(hidden >= own.hidden, "{path} has {} neurons, and --hidden cannot narrow it", own.hidden);
        Ok(Model::from_network(&network).widened(hidden, self.seed))
    }
}

fn checked(shape: Shape) -> anyhow::Result<Shape> {
    ensure!(shape.is_valid(), "--hidden needs a multiple of 32 up to {}, and --buckets 1 to 32", Shape::MAX_HIDDEN);
    Ok(shape)
}

fn resume(checkpoint: &Path, model: Model) -> anyhow::Result<Trainer> {
    let trainer = match fs::read(checkpoint) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Trainer::new(model)),
        bytes => Trainer::from_checkpoint(&bytes?).map_err(anyhow::Error::msg)?,
    };
    ensure!(trainer.model.shape() == model.shape(), "it holds a network of another shape");
    progress::note(format_args!("resuming after epoch {}", trainer.losses.len()));
    Ok(trainer)
}

pub(crate) fn run(args: Args) -> anyhow::Result<Verdict> {
    let checkpoint = args.beside_output(".checkpoint");
    let mut trainer = resume(&checkpoint, args.first_model()?)
        .with_context(|| format!("cannot resume from {} (delete it to start afresh)", checkpoint.display()))?;
    let save = |path: &Path, bytes: &[u8]| write_atomically(path, |out| out.write_all(bytes));
    let mut samples = args.data.load(PackedPosition::new)?;
    let Args { rate, decay, seed, .. } = args;
    let schedule = Schedule { epochs: args.epochs.into(), batch: args.batch as usize, rate, decay, seed };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(args.threads.map_or(0, usize::from)).build()?;
    let bar = progress::bar((schedule.epochs.saturating_sub(trainer.losses.len()) * samples.training.len()) as u64);
    while trainer.losses.len() < schedule.epochs {
        let losses = pool.install(|| {
            trainer.epoch(&mut samples.training, &samples.held_out, &schedule, |count| bar.inc(count as u64))
        });
        save(&checkpoint, &trainer.to_checkpoint())?;
        save(&args.beside_output(".svg"), plot::svg(&trainer.losses).as_bytes())?;
        bar.suspend(|| show_losses(trainer.losses.len(), losses))?;
    }
    bar.finish_and_clear();
    save(&args.output, &trainer.model.to_network().to_bytes())?;
    fs::remove_file(&checkpoint)?;
    Ok(Verdict::Done)
}

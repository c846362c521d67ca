//! `zeka tune`.

use std::path::PathBuf;

use super::{Data, number_within, show_losses};
use crate::chess::Variant;
use crate::chess::variants::Visitor;
use crate::cli::Verdict;
use crate::engine::eval::Weights;
use crate::learn::trainer::Schedule;
use crate::learn::tuner::{Counted, Tuner};
use crate::support::files::write_atomically;

/// Fit the weights of the hand-written evaluation to self-play games
#[derive(clap::Args)]
#[command(after_help = "Example:\n  zeka tune games.zg --output weights.txt")]
pub(crate) struct Args {
    #[command(flatten)]
    data: Data,
    /// The file for the weights, which EvalFile can load
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Chess or a variant
    #[arg(long, value_name = "ID", default_value = "chess")]
    game: String,
    /// Passes over the positions
    #[arg(long, value_name = "N", default_value_t = 12, value_parser = clap::value_parser!(u16).range(1..))]
    epochs: u16,
    /// How hard rare terms are pulled towards zero
    #[arg(long, default_value_t = 0.03, value_parser = |text: &str| number_within(text, 0.0, 1_000.0))]
    decay: f32,
}

pub(crate) fn run(args: Args) -> anyhow::Result<Verdict> {
    super::in_variant(&args.game, &args)
}

impl Visitor for &Args {
    type Output = anyhow::Result<Verdict>;

    fn visit<V: Variant>(self) -> Self::Output {
        let mut samples = self.data.load(Counted::new::<V>)?;
        let batch = (samples.training.len() / 400).clamp(64, 8_192);
        let schedule = Schedule { epochs: self.epochs.into(), batch, rate: 1.5, decay: self.decay, seed: 1 };
        let mut tuner = Tuner::new(&Weights::embedded(V::ID));
        for epoch in 1..=schedule.epochs {
            show_losses(epoch, tuner.epoch(&mut samples.training, &samples.held_out, &schedule))?;
            write_atomically(&self.output, |out| write!(out, "{}", tuner.weights()))?;
        }
        Ok(Verdict::Done)
    }
}

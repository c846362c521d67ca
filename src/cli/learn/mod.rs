//! The commands that learn from self-play, and what they share.

pub mod datagen;
pub mod train;
pub mod tune;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Context;

use super::{Verdict, progress};
use crate::catalogue;
use crate::chess::variants::{self, Visitor};
use crate::chess::{Position, Variant};
use crate::game::settings::Notice;
use crate::learn::samples::{self, Blend, Samples};
use crate::learn::trainer::Losses;

/// Runs `work` for the chess variant that `game` names.
fn in_variant(game: &str, work: impl Visitor<Output = anyhow::Result<Verdict>>) -> anyhow::Result<Verdict> {
    let id = catalogue::find(game)?.id;
    variants::visit(id, work).with_context(|| format!("{id} is not chess or one of its variants"))?
}

fn number_within(text: &str, least: f32, most: f32) -> Result<f32, String> {
    let number = text.parse().ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| format!("a number from {least} to {most} is needed"))
}

#[derive(clap::Args)]
struct Data {
    /// Files written by 'zeka datagen'
    #[arg(required = true, value_name = "GAMES")]
    files: Vec<PathBuf>,
    /// How much a game's result counts in the target, against the search's score
    #[arg(long, value_name = "SHARE", default_value_t = 0.02, value_parser = |text: &str| number_within(text, 0.0, 1.0))]
    result_weight: f32,
    /// How far ahead, on average, lie the scores that are blended into a position's own
    #[arg(long, value_name = "PLIES", default_value_t = 4.0, value_parser = |text: &str| number_within(text, 0.0, 1_000.0))]
    horizon: f32,
}

impl Data {
    fn load<V: Variant, S>(&self, sample: fn(&Position<V>, f32) -> S) -> anyhow::Result<Samples<S>> {
        let blend = Blend { result_weight: self.result_weight, horizon: self.horizon };
        let samples = samples::load(&self.files, blend, sample).map_err(anyhow::Error::msg)?;
        for Notice::Info(text) | Notice::Warning(text) | Notice::Error(text) in &samples.notices {
            progress::note(format_args!("warning: {text}"));
        }
        let (training, held_out) = (samples.training.len(), samples.held_out.len());
        writeln!(io::stdout(), "{} games: {training} positions to learn from, {held_out} held out", samples.games)?;
        Ok(samples)
    }
}

fn show_losses(epoch: usize, losses: Losses) -> io::Result<()> {
    writeln!(io::stdout(), "epoch {epoch} training {:.6} held-out {:.6}", losses.training, losses.held_out)
}

//! The commands that learn from self-play, and what they share.

pub mod datagen;
pub mod spsa;
pub mod train;
mod train_board;
mod train_chess;
pub mod tune;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure};

use super::progress;
use crate::catalogue;
use crate::learn::boards::LearnedGame;
use crate::learn::samples::{self, Extract, Samples};
use crate::learn::targets::Blend;
use crate::learn::trainer::Losses;

const BOARD_GAMES: &str = "Board games";
/// Suits short searches and few games, where a result is mostly noise.
const CHESS_BLEND: Blend = Blend { result_weight: 0.02, horizon: 4.0 };

/// The board game or the variant of data with this id, if it learns.
fn learned_game(id: &str) -> anyhow::Result<LearnedGame> {
    let game = catalogue::find(id)?;
    let full_size = game.full_size();
    LearnedGame::find(game).ok_or_else(|| match LearnedGame::find(full_size) {
        Some(_) => anyhow!("{id} has no learned evaluation: its full size, {}, has one", full_size.id),
        None => {
            anyhow!("{id} has no learned evaluation: chess, its variants and the 18 board games of the handout have, and othello")
        }
    })
}

fn number_within(text: &str, least: f32, most: f32) -> Result<f32, String> {
    match text.parse() {
        Ok(number) if (least..=most).contains(&number) => Ok(number),
        _ => Err(format!("a number from {least} to {most} is needed")),
    }
}

fn up_to_one(text: &str) -> Result<f32, String> {
    number_within(text, 0.0, 1.0)
}

fn up_to_a_thousand(text: &str) -> Result<f32, String> {
    number_within(text, 0.0, 1_000.0)
}

/// What `tune` and `train` learn from.
#[derive(clap::Args)]
struct DataArgs {
    /// Files written by 'zeka datagen'; without any, a board game plays its own games
    #[arg(value_name = "GAMES", required_unless_present = "game")]
    files: Vec<PathBuf>,
    /// How much a game's result counts in the target, against the search's score [default for chess: 0.02]
    #[arg(long, value_name = "SHARE", value_parser = up_to_one)]
    result_weight: Option<f32>,
    /// How far ahead, on average, lie the scores that are blended into a position's own [default for chess: 4]
    #[arg(long, value_name = "PLIES", value_parser = up_to_a_thousand)]
    horizon: Option<f32>,
}

impl DataArgs {
    fn blend(&self, default: Blend) -> Blend {
        Blend {
            result_weight: self.result_weight.unwrap_or(default.result_weight),
            horizon: self.horizon.unwrap_or(default.horizon),
        }
    }

    fn load<S>(&self, variant: &str, default: Blend, extract: &Extract<'_, S>) -> anyhow::Result<Samples<S>> {
        ensure!(!self.files.is_empty(), "{variant} learns from files of games: name some, which 'zeka datagen' writes");
        let (samples, warnings) = samples::load(&self.files, variant, self.blend(default), extract)?;
        for warning in warnings {
            progress::note(format_args!("warning: {warning}"));
        }
        show_counts(&samples)?;
        Ok(samples)
    }

    /// The files of games, and the network or weights to start from.
    fn inputs<'a>(&'a self, from: Option<&'a str>) -> Vec<&'a Path> {
        self.files.iter().map(PathBuf::as_path).chain(from.map(Path::new)).collect()
    }

    fn refuse_files(&self, game: &str) -> anyhow::Result<()> {
        ensure!(self.files.is_empty(), "{game} plays its own games, and takes no file of them");
        Ok(())
    }
}

fn show_counts<S>(samples: &Samples<S>) -> io::Result<()> {
    let training = samples.training.len();
    let held_out = samples.held_out.len();
    writeln!(io::stdout(), "{} games: {training} positions to learn from, {held_out} held out", samples.games)
}

/// `unit` is "epoch" or "round".
fn show_losses(unit: &str, number: usize, losses: Losses) -> io::Result<()> {
    writeln!(io::stdout(), "{unit} {number} training {:.6} held-out {:.6}", losses.training, losses.held_out)
}

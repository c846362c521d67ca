//! `zeka tune`.

use std::path::PathBuf;

use anyhow::bail;

use super::{BOARD_GAMES, CHESS_BLEND, DataArgs, show_counts, show_losses, up_to_a_thousand};
use crate::catalogue;
use crate::cli::{Verdict, kinds, progress};
use crate::engine::eval::{TERM_COUNT, Weights};
use crate::learn::boards::tuner::TuningGames;
use crate::learn::boards::{FITTED, FittedGame};
use crate::learn::samples::Samples;
use crate::learn::targets::Blend;
use crate::learn::tuner::{Tapered, TermCounts, Tuner};
use crate::learn::variants::ChessVariant;
use crate::support::files::Output;

const BOARD_BLEND: Blend = Blend { result_weight: 0.5, horizon: 0.0 };
const EXAMPLES: &str = "\
Examples:
  zeka tune games.zg --output weights.txt
  zeka tune --game mangala --games 3000 --output weights.txt";

/// Fit the weights of a hand-written evaluation to self-play games
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    data: DataArgs,
    /// The file for the weights: EvalFile loads those of chess, and a board game's are copied into its source
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Chess, a variant, or a board game with fitted weights
    #[arg(long, value_name = "ID", default_value = "chess")]
    game: String,
    /// Passes over the positions
    #[arg(long, value_name = "N", default_value_t = 12, value_parser = clap::value_parser!(u16).range(1..))]
    epochs: u16,
    /// How hard rare terms are pulled towards zero, or in a board game towards their present weights
    #[arg(long, default_value_t = 0.03, value_parser = up_to_a_thousand)]
    decay: f32,
    /// Games to play
    #[arg(long, value_name = "N", default_value_t = 2_000, conflicts_with = "files", help_heading = BOARD_GAMES)]
    games: u64,
    /// Nodes a move
    #[arg(long, value_name = "N", default_value_t = 1_500, conflicts_with = "files", help_heading = BOARD_GAMES)]
    nodes: u64,
    /// Chooses the openings
    #[arg(long, default_value_t = 1, conflicts_with = "files", help_heading = BOARD_GAMES)]
    seed: u64,
}

pub(crate) fn run(args: Args) -> anyhow::Result<Verdict> {
    let id = catalogue::find(&args.game)?.rules_id;
    if let Some(variant) = ChessVariant::find(id) {
        args.tune_chess(variant)?;
    } else if let Some(game) = FITTED.iter().find(|game| game.id == id) {
        args.tune_board_game(game)?;
    } else {
        let ids: Vec<_> = FITTED.iter().map(|game| game.id).collect();
        bail!("{id} has no weights to fit: the games with some are chess, its variants, {}", ids.join(", "));
    }
    Ok(Verdict::Done)
}

impl Args {
    fn tune_chess(&self, variant: ChessVariant) -> anyhow::Result<()> {
        let output = Output::claim(&self.output, kinds::WEIGHTS, &self.data.inputs(None))?;
        let samples = self.data.load(variant.id, CHESS_BLEND, &variant.term_counts)?;
        let embedded = Weights::embedded(variant.id);
        let start = (0..TERM_COUNT).map(|term| embedded.get(term).map(|weight| weight as f32)).collect();
        self.tune(&output, samples, start, &|tuned| {
            let mut weights = Weights::default();
            for (term, pair) in tuned.iter().enumerate() {
                weights.set(term, pair.map(|weight| weight.round() as i16));
            }
            weights.to_string()
        })
    }

    fn tune_board_game(&self, game: &FittedGame) -> anyhow::Result<()> {
        self.data.refuse_files(game.id)?;
        let output = Output::claim(&self.output, kinds::TERMS, &[])?;
        let blend = self.data.blend(BOARD_BLEND);
        let settings = TuningGames { games: self.games, nodes: self.nodes, seed: self.seed, blend };
        let bar = progress::bar(self.games);
        let samples = game.play_samples(&settings, &|| bar.inc(1))?;
        bar.finish_and_clear();
        show_counts(&samples)?;
        self.tune(&output, samples, game.no_changes(), &|changes| game.describe_weights(changes))
    }

    /// `describe` gives the file's text, which is written after each epoch.
    fn tune(
        &self,
        output: &Output,
        samples: Samples<TermCounts>,
        start: Vec<Tapered>,
        describe: &dyn Fn(&[Tapered]) -> String,
    ) -> anyhow::Result<()> {
        let epochs = usize::from(self.epochs);
        let mut tuner = Tuner::new(samples, start, epochs, self.decay);
        for epoch in 1..=epochs {
            show_losses("epoch", epoch, tuner.epoch())?;
            output.save(describe(tuner.weights()).as_bytes())?;
        }
        Ok(())
    }
}

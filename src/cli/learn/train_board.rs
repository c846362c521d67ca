//! `zeka train` for a board game.

use std::sync::Arc;

use anyhow::{Context, ensure};

use super::show_losses;
use super::train::Args;
use crate::boards::learned::{BoardWeights, Evaluator, Features};
use crate::cli::{kinds, progress};
use crate::learn::Model;
use crate::learn::boards::trainer::{BoardTrainer, RoundSettings, Rounds};
use crate::learn::boards::{BoardModel, LearnedGame};
use crate::learn::targets::Blend;
use crate::learn::trainer::TrainingSchedule;
use crate::support::files::Output;
use crate::support::nnue::{Network, Shape};

const FILE_SCHEDULE: TrainingSchedule = TrainingSchedule { epochs: 8, batch: 512, rate: 0.003, decay: 0.02, seed: 1 };
const ROUND_SCHEDULE: TrainingSchedule = TrainingSchedule { epochs: 1, ..FILE_SCHEDULE };
const BLEND: Blend = Blend { result_weight: 0.0, horizon: 5.0 };
const HIDDEN: usize = 32;
const BUCKETS: usize = 8;

impl Args {
    pub(super) fn train_board_game(&self, game: LearnedGame) -> anyhow::Result<()> {
        ensure!(self.king_buckets.is_none(), "--king-buckets is for chess and the lichess variants");
        ensure!(self.prior.is_none(), "--prior is for the lichess variants");
        let features = game.features;
        let output = Output::claim(&self.output, kinds::BOARD_EVALUATION, &self.data.inputs(self.from.as_deref()))?;
        let start =
            self.from.as_ref().map(|path| read(features, path).with_context(|| format!("cannot start from {path}")));
        let start = start.transpose()?;
        let trainer = BoardTrainer::new(self.first_board_model(features, start.as_ref())?, self.seed);
        if self.data.files.is_empty() {
            self.train_by_rounds(game, trainer, start, &output)
        } else {
            self.train_on_files(&game, trainer, &output)
        }
    }

    /// The weights of `start`, or none, in the parts and the shape that the flags ask for.
    fn first_board_model(&self, features: &'static Features, start: Option<&Evaluator>) -> anyhow::Result<BoardModel> {
        let embedded = match features.embedded {
            [] => BoardWeights { id: features.id.to_owned(), swing: 100, tables: Vec::new(), network: None },
            bytes => BoardWeights::from_bytes(bytes)?,
        };
        let usual = start.map_or(&embedded, |start| &start.weights);
        let has_tables = self.patterns.unwrap_or(!usual.tables.is_empty());
        ensure!(!has_tables || !(features.shapes)(features.grid).is_empty(), "{} has no patterns", features.id);
        let usual_shape = usual.network.as_ref().map(Network::shape);
        let shape = Shape {
            inputs: features.inputs(),
            hidden: self
                .hidden
                .unwrap_or(usual_shape.map_or(if has_tables { 0 } else { HIDDEN }, |shape| shape.hidden)),
            buckets: self.buckets.unwrap_or(usual_shape.map_or(BUCKETS, |shape| shape.buckets)),
        };
        ensure!(has_tables || shape.hidden > 0, "without patterns, --hidden 0 leaves nothing to learn");
        ensure!(
            shape.hidden == 0 || shape.is_valid(),
            "--hidden needs a multiple of 32 up to {}, and --buckets 1 to 32",
            Shape::MAX_HIDDEN
        );
        let network = match start.and_then(|start| start.weights.network.as_ref()) {
            _ if shape.hidden == 0 => None,
            None => Some(BoardModel::new_network(features, shape.hidden, shape.buckets, self.seed)),
            Some(old) => {
                let is_wider = shape.hidden >= old.shape().hidden && shape.buckets.is_multiple_of(old.shape().buckets);
                ensure!(
                    is_wider,
                    "--hidden cannot narrow the network of --from, and --buckets must be a multiple of its own"
                );
                Some(Model::from_network(old).widened(shape, &Some, self.seed))
            }
        };
        let nothing = BoardWeights { tables: Vec::new(), network: None, ..embedded.clone() };
        Ok(BoardModel::new(features, start.map_or(&nothing, |start| &start.weights), has_tables, network))
    }

    fn train_on_files(&self, game: &LearnedGame, mut trainer: BoardTrainer, output: &Output) -> anyhow::Result<()> {
        let samples = self.data.load(game.features.id, BLEND, &|played, blend| game.samples(played, blend))?;
        let mut training: Vec<_> = samples.training.iter().collect();
        let schedule = self.schedule(FILE_SCHEDULE);
        for epoch in 0..schedule.epochs {
            let losses = trainer.epoch(&mut training, &samples.held_out, &schedule, epoch);
            output.save(&trainer.model.to_weights().to_bytes())?;
            show_losses("epoch", epoch + 1, losses)?;
        }
        Ok(())
    }

    fn train_by_rounds(
        &self,
        game: LearnedGame,
        trainer: BoardTrainer,
        start: Option<Evaluator>,
        output: &Output,
    ) -> anyhow::Result<()> {
        let settings = RoundSettings {
            positions: self.positions as usize,
            nodes: self.nodes,
            blend: self.data.blend(BLEND),
            schedule: self.schedule(ROUND_SCHEDULE),
        };
        let pool = self.thread_pool()?;
        let mut rounds = Rounds::new(game, trainer, start.map(Arc::new), settings);
        let bar = progress::bar(u64::from(self.rounds) * u64::from(self.positions));
        for round in 1..=usize::from(self.rounds) {
            let losses = pool.install(|| rounds.round(&|positions| bar.inc(positions as u64)))?;
            output.save(&rounds.trainer.model.to_weights().to_bytes())?;
            bar.suspend(|| show_losses("round", round, losses))?;
        }
        bar.finish_and_clear();
        Ok(())
    }
}

fn read(features: &'static Features, path: &str) -> anyhow::Result<Evaluator> {
    BoardWeights::from_file(path).and_then(|weights| Evaluator::new(features, weights)).map_err(anyhow::Error::msg)
}

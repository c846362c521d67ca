//! Fitting a board game's model to samples, and the loop in which it plays its own.

use std::collections::VecDeque;
use std::sync::Arc;

use rayon::prelude::*;

use super::play::BoardPlayer;
use super::samples::BoardSample;
use super::{BoardModel, LearnedGame};
use crate::boards::learned::{Evaluator, View};
use crate::game::chance::sigmoid;
use crate::learn::adam::Adam;
use crate::learn::data::PlaySettings;
use crate::learn::datagen::SelfPlayer;
use crate::learn::samples::Samples;
use crate::learn::targets::Blend;
use crate::learn::trainer::{Losses, TrainingSchedule};
use crate::records::opening::game_hash;
use crate::solve::tables::Symmetries;
use crate::support::cpu::{Cpu, prefetch, with_best_cpu};

/// The tables learn by plain gradient descent, so that a rare entry stays near 0, at this many times the network's rate.
const TABLE_RATE: f32 = 20.0;
/// The share of close positions that a search moves by no more than the swing.
const WITHIN_SWING: f64 = 0.9;
/// In logits.
const CLOSE: f32 = 2.0;
/// A swing stops at this or at half a logit, whichever is more.
const LARGE_SWING: i32 = 250;
/// A round trains on its own games and those of the rounds before, so many in all.
const WINDOW: usize = 8;
/// The games that the threads share out at a time.
const GAMES_AT_ONCE: u64 = 256;

pub struct BoardTrainer {
    pub model: BoardModel,
    symmetries: Symmetries,
    adam: Adam,
    rng: fastrand::Rng,
}

impl BoardTrainer {
    pub fn new(model: BoardModel, seed: u64) -> BoardTrainer {
        let adam = Adam::new(model.network.as_ref().map_or(0, |network| network.weights.len()));
        let symmetries = (model.features.symmetries)(model.features.grid);
        BoardTrainer { model, symmetries, adam, rng: fastrand::Rng::with_seed(seed) }
    }

    /// The pass numbered `epoch`, from 0, over `training`. It sees each position under a random symmetry.
    pub fn epoch(
        &mut self,
        training: &mut [&BoardSample],
        held_out: &[BoardSample],
        schedule: &TrainingSchedule,
        epoch: usize,
    ) -> Losses {
        self.rng.shuffle(training);
        let mut gradient = vec![0.0; self.adam.means.len()];
        let mut activity = self.model.activity();
        let batches = training.len().div_ceil(schedule.batch);
        let mut total = 0.0;
        for (index, batch) in training.chunks(schedule.batch).enumerate() {
            let rate = schedule.rate_after(epoch as f32 + index as f32 / batches as f32);
            let table_rate = rate * TABLE_RATE;
            with_best_cpu!(cpu => cpu.run(#[inline(always)] || {
                for (place, &sample) in batch.iter().enumerate() {
                    if let Some(later) = batch.get(place + 2) {
                        prefetch(&later.view);
                        prefetch(&later.score);
                    }
                    let view = self.random_image(sample.view);
                    total += f64::from(self.model.learn(sample, &view, table_rate, &mut activity, &mut gradient));
                }
                if let Some(network) = &mut self.model.network {
                    self.adam.step(&mut network.weights, &mut gradient, rate, schedule.decay);
                    network.clip();
                }
            }));
        }
        Losses { training: (total / training.len() as f64) as f32, held_out: self.measure(held_out) }
    }

    /// Symmetric entries of the tables are one, so only the network needs it.
    #[inline(always)]
    fn random_image(&mut self, mut view: View) -> View {
        let map = if self.model.network.is_some() { self.rng.usize(..self.symmetries.count().max(1)) } else { 0 };
        if map > 0 {
            for plane in view.planes.as_flattened_mut() {
                *plane = self.symmetries.apply(map, *plane);
            }
            view.shared_plane = self.symmetries.apply(map, view.shared_plane);
        }
        view
    }

    /// The loss on `samples`. It also fits the swing to them.
    fn measure(&mut self, samples: &[BoardSample]) -> f32 {
        let mut activity = self.model.activity();
        let unit = self.model.features.logit as f32;
        let mut total = 0.0;
        let mut swings = Vec::new();
        for sample in samples {
            let logit = self.model.forward(&sample.view, &sample.listed, &mut activity);
            total += f64::from(sigmoid(logit) - sample.target).powi(2);
            swings.extend((logit.abs() < CLOSE).then(|| (sample.score - (logit * unit) as i32).abs()));
        }
        swings.sort_unstable();
        if let Some(&swing) = swings.get((swings.len() as f64 * WITHIN_SWING) as usize) {
            // Where many close positions are seen to be decided, the margins must still mean something.
            self.model.swing = swing.clamp(unit as i32 / 8, (unit as i32 / 2).max(LARGE_SWING));
        }
        (total / samples.len() as f64) as f32
    }
}

pub struct RoundSettings {
    /// New positions in each round.
    pub positions: usize,
    pub nodes: u32,
    pub blend: Blend,
    /// For the training in each round. Its seed chooses the games too.
    pub schedule: TrainingSchedule,
}

/// Reinforcement learning: each round plays games with the model, and then trains it on them.
pub struct Rounds {
    game: LearnedGame,
    settings: RoundSettings,
    pub trainer: BoardTrainer,
    /// What plays the next round: `None` is the hand-written evaluation.
    evaluator: Option<Arc<Evaluator>>,
    /// The positions of the last rounds, oldest first.
    window: VecDeque<Vec<BoardSample>>,
    games: u64,
}

impl Rounds {
    pub fn new(
        game: LearnedGame,
        trainer: BoardTrainer,
        evaluator: Option<Arc<Evaluator>>,
        settings: RoundSettings,
    ) -> Rounds {
        Rounds { game, settings, trainer, evaluator, window: VecDeque::new(), games: 0 }
    }

    /// Plays on the threads of the present rayon pool, and trains on one. `on_game` hears each game's positions.
    pub fn round(&mut self, on_game: &(dyn Fn(usize) + Sync)) -> anyhow::Result<Losses> {
        let fresh = self.play(on_game)?;
        if self.window.len() == WINDOW {
            self.window.pop_front();
        }
        self.window.push_back(fresh.training);
        let mut training: Vec<&BoardSample> = self.window.iter().flatten().collect();
        let schedule = &self.settings.schedule;
        let epochs =
            (0..schedule.epochs).map(|epoch| self.trainer.epoch(&mut training, &fresh.held_out, schedule, epoch));
        let losses = epochs.reduce(|_, last| last).expect("there is an epoch");
        let evaluator = Evaluator::new(self.game.features, self.trainer.model.to_weights());
        self.evaluator = Some(Arc::new(evaluator.map_err(anyhow::Error::msg)?));
        Ok(losses)
    }

    fn play(&mut self, on_game: &(dyn Fn(usize) + Sync)) -> anyhow::Result<Samples<BoardSample>> {
        let RoundSettings { positions, nodes, blend, schedule } = self.settings;
        let (game, evaluator) = (&self.game, &self.evaluator);
        let mut samples = Samples::new();
        while samples.training.len() < positions || !samples.has_both_parts() {
            let numbers = self.games..self.games + GAMES_AT_ONCE.min(positions as u64 / 16);
            self.games = numbers.end;
            let play = |player: &mut BoardPlayer, number| {
                let played = player.play(schedule.seed, number, PlaySettings { nodes, evaluator: 0 })?;
                let found = game.samples(&played, blend).unwrap_or_default();
                on_game(found.len());
                anyhow::Ok((number, found))
            };
            let played = numbers.into_par_iter().map_init(|| BoardPlayer::new(game, evaluator.clone()), play);
            for (number, found) in played.collect::<anyhow::Result<Vec<_>>>()? {
                samples.add_game(game_hash(schedule.seed, number), found);
            }
        }
        Ok(samples)
    }
}
